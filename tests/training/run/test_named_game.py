"""Training a game that is not installed, and is named as module:GAME."""

import shutil
import sys

import pytest

import kortspill
from kortspill import KortspillError
from kortspill.envs.engine.registry import NAMED_GAMES
from kortspill.training.config.recipes import commented_recipe
from kortspill.training.config.resolve import resolve_config
from tests.support.toy_game import GUESS

GAME = "tests.support.toy_game:GUESS"
SMALL = {"ppo": {"games": 8, "steps": 16, "minibatches": 1}, "evaluation": {"games": 4, "times": 1}}


@pytest.fixture(autouse=True)
def forget(monkeypatch):
    """As a new process would."""
    monkeypatch.setenv(NAMED_GAMES, "")
    return lambda: monkeypatch.setenv(NAMED_GAMES, "")


def test_a_run_goes_on_only_once_the_user_names_the_module_again(tmp_path, forget, monkeypatch):
    run = kortspill.train(GAME, tmp_path / "run", decisions=1, settings=SMALL).folder
    forget()
    with pytest.raises(KortspillError, match="kortspill train module:GAME --out RUN --resume"):
        kortspill.train(run, resume=True)
    assert kortspill.train(GAME, run, resume=True, decisions=200).decisions >= 200

    (tmp_path / "planted.py").write_text("GAME = None")
    monkeypatch.syspath_prepend(tmp_path)
    config = shutil.copytree(run, tmp_path / "other") / "config.toml"
    config.write_text(config.read_text().replace('"guess"', '"planted:GAME"'))
    for source, out in ((config.parent, None), (config, config.parent), (GAME, config.parent)):
        with pytest.raises(KortspillError, match="planted:GAME"):
            kortspill.train(source, out, resume=True)
    assert "planted" not in sys.modules


def test_its_recipe_is_a_config_that_names_it(tmp_path, forget):
    resolve_config(GAME)
    (tmp_path / "mine.toml").write_text(commented_recipe(GUESS))
    forget()
    assert resolve_config(tmp_path / "mine.toml").game == "guess"


def test_two_workers_find_a_response_in_it(tmp_path):
    assert kortspill.exploit(GAME, "random", tmp_path, decisions=1, games=4, workers=2, settings=SMALL).decisions > 0


@pytest.mark.parametrize("players", [[2, 3], (2, 3), range(2, 4)])
def test_the_player_counts_may_be_any_sequence(tmp_path, players):
    settings = SMALL | {"rules.max_turns": 5}
    result = kortspill.train("uno", tmp_path, players=players, decisions=1, settings=settings)
    assert {match.players for match in result.strength} == {2, 3}
