import sys
from types import SimpleNamespace

import pytest

from kortspill.envs.engine import registry
from tests.support.toy_game import GUESS, SIGNS


@pytest.fixture
def toy_games(monkeypatch):
    """Register the toy games, with no recipe and no bot but `random`."""
    for game in (GUESS, SIGNS):
        module = f"toy_{game.name}"
        monkeypatch.setitem(sys.modules, module, SimpleNamespace(GAME=game, BOTS={}))
        monkeypatch.setitem(registry._by_folded_name(), game.name, registry.Listing(game.name, module, module))
