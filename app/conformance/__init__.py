"""The tests that every game must pass. They need pytest and Hypothesis. In a test file of your own:

from kortspill.conformance import conformance_tests

TestMyGame = conformance_tests("my-game")
"""

from importlib import import_module

import pytest

from kortspill.envs.engine.registry import named_game
from kortspill.envs.spec.game import Game

__all__ = ["conformance_tests"]

_MODULES = [f"{__name__}.{name}" for name in ("rules", "information", "events", "house_rules", "adapters", "bots")]
pytest.register_assert_rewrite(*_MODULES)


def conformance_tests(*games: str) -> type:
    """A pytest class that runs the suite on these games, each given by its name or as `module:GAME`."""

    def game(request: pytest.FixtureRequest) -> Game:
        return named_game(request.param)

    modules = [vars(import_module(module)) for module in _MODULES]
    tests = {name: staticmethod(test) for names in modules for name, test in names.items() if name.startswith("test_")}
    fixture = pytest.fixture(staticmethod(game), scope="class", params=games)
    return type("TestConformance", (), {"game": fixture, **tests})
