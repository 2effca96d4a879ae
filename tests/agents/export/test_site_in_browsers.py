"""A site as people use it: from a folder of a plain file server, across reloads, offline and after a new export."""

import os
import shutil
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kortspill.envs.engine.registry import NAMED_GAMES, find_game
from tests.support import browsers
from tests.support.hosting import OUTSIDE_GAME
from tests.support.player import Player, expert_move
from tests.support.sites import export_site, site_of

pytestmark = pytest.mark.slow

FOLDER = "games/our table"
PLAYERS = ".sizes [aria-pressed=true]"
KEPT = "async () => (await navigator.serviceWorker.ready).active.state === 'activated'"
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  while (!registration.installing) await registration.update();
  const { installing } = registration;
  while (installing.state === "installing") await new Promise((resolve) => setTimeout(resolve, 20));
  return installing.state;
}"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def hosted(root):
    """Gives the site's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=root)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{FOLDER}/"
        finally:
            server.shutdown()


def upload(site, root, days_ago=0):
    """A browser takes a file that has long been unchanged from its own cache, without asking the host."""
    then = time.time() - days_ago * 24 * 60 * 60
    for path in shutil.copytree(site, root / FOLDER, dirs_exist_ok=True).rglob("*"):
        os.utime(path, (then, then))


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def new_tab(request):
    with getattr(browsers, request.param)() as new_tab:
        yield new_tab


@pytest.fixture
def tab(new_tab):
    with new_tab() as tab:
        yield tab
        assert tab.gather_errors() == []


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    table = {"game": "uno", "players": 2, "rules": {"hand_size": 4}}
    return export_site("master", tmp_path_factory.mktemp("export"), **table)


def reload(tab):
    """Firefox's remote control has only the forced reload, which goes past the service worker."""
    address = tab.run("() => location.href")
    tab.open("about:blank")
    tab.open(address)


def begin(tab, address):
    """A player who has made one move, and is to make the next."""
    player = Player(tab, address)
    player.deal(seed=1)
    player.play(until=["move"])
    before = player.log
    player.make(find_game("uno"), expert_move(player.view))
    tab.wait("count => document.querySelectorAll('[role=log] li').length > count", len(before))
    player.play(until=["move"])
    return player


def seen(player):
    player.play(until=["move"])
    return player.log, player.hand, player.view


def test_a_game_goes_on_after_a_reload_and_offline(tab, site, tmp_path):
    upload(site, tmp_path)
    with hosted(tmp_path) as address:
        player = begin(tab, address)
        assert (player.session["setup"]["opponents"], player.view["rules"]["hand_size"]) == (["master"], 4)
        before = seen(player)
        reload(tab)
        assert seen(player) == before
        tab.wait(KEPT)
    # As when an installed app is closed and started again.
    tab.run("() => sessionStorage.clear()")
    tab.open(address)
    tab.press("Back to your game")
    assert seen(player) == before
    # She draws and keeps the card when she could play, so that the review has something to find.
    player.play(lambda view: next((move for move in ("draw", "pass") if move in view["legal"]), expert_move(view)))
    tab.press("Review my moves")
    tab.wait_for(".findings")


def test_a_new_export_replaces_the_old_and_the_game_goes_on(tab, site, tmp_path):
    upload(site, tmp_path, days_ago=30)
    with hosted(tmp_path) as address:
        tab.open(address)
        tab.wait(KEPT)
        player = begin(tab, address)
        before = seen(player)
        old = tab.run("() => caches.keys()")
        upload(site_of("uno"), tmp_path)
        # One who is playing is not interrupted.
        tab.run("() => { window.isSamePage = true; navigator.serviceWorker.ready.then((one) => one.update()) }")
        tab.wait("async (old) => !(await caches.keys()).includes(old)", old[-1])
        assert tab.run("() => window.isSamePage")
    reload(tab)
    assert seen(player) == before
    tab.open(f"{address}#games")
    player.deal()
    assert player.session["setup"]["opponents"] == ["expert"] * 3


def test_a_visitor_who_has_not_begun_gets_the_new_export_once_it_is_whole(tab, site, tmp_path):
    upload(site, tmp_path, days_ago=30)
    with hosted(tmp_path) as address:
        Player(tab, address)
        tab.wait(KEPT)
        assert tab.texts(PLAYERS) == ["2"]
        shutil.copy(site_of("uno") / "service-worker.js", tmp_path / FOLDER)
        assert tab.run(UPDATE) == "redundant"
        upload(site_of("uno"), tmp_path)
        tab.run("() => { setTimeout(() => location.reload()) }")
        deadline, shown = time.monotonic() + browsers.PATIENCE, []
        while shown != ["4"]:
            assert time.monotonic() < deadline
            time.sleep(0.1)
            # The page then reloads itself, and a script that is under way fails.
            with suppress(Exception):
                shown = tab.texts(PLAYERS)


def test_a_game_from_outside_is_played_to_its_end(tab, tmp_path, monkeypatch):
    monkeypatch.setenv(NAMED_GAMES, OUTSIDE_GAME)
    upload(site_of(OUTSIDE_GAME, "random"), tmp_path)
    with hosted(tmp_path) as address:
        player = Player(tab, address)
        player.deal()
        player.play(choose=lambda view: view["legal"][0])
        assert tab.run("() => document.title").startswith("Bidding")
