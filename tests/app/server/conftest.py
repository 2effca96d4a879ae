import threading
from contextlib import contextmanager

import httpx
import pytest

from kortspill.envs.engine.registry import NAMED_GAMES
from kortspill.server.guard import Access
from kortspill.server.roster import Roster
from kortspill.server.running import address_of, listen, make_server
from tests.support.hosting import OUTSIDE_GAME


@contextmanager
def _serving(bots=(), port=0, **access):
    server = make_server(Roster(bots), Access.of("127.0.0.1", **access))
    with listen("127.0.0.1", port) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        client = httpx.Client(base_url=address_of(listener), timeout=600, trust_env=False)
        thread.start()
        try:
            yield client
        finally:
            client.close()
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def serving():
    """A context that runs a server on loopback, and gives a client of it."""
    return _serving


@pytest.fixture(scope="session")
def client(serving):
    with serving() as client:
        yield client


@pytest.fixture
def outside(serving, monkeypatch):
    """The client of a server that also has a game from outside."""
    monkeypatch.setenv(NAMED_GAMES, OUTSIDE_GAME)
    with serving() as client:
        yield client
