"""The example game, installed as its author would and used only from outside."""

import json
import shutil
from itertools import permutations, product

import numpy as np
import onnxruntime
import pytest

from tests.support.playing import run_python
from tests.support.tools import ROOT

EXAMPLE = ROOT / "examples" / "kuhn_poker"
BETS = ("", "p", "b", "pb")


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kuhn")
    shutil.copytree(EXAMPLE, folder / "source")
    site = folder / "site"

    def run(*arguments):
        result = run_python(*arguments, cwd=folder, PYTHONPATH=str(site))
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    run("-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation", "--target", site, folder / "source")
    run.folder = folder
    return run


def chips(first, second):
    """What the first player wins on average. A strategy is the chance to bet, by the moves so far and the card."""

    def value(moves, cards):
        showdown = 1 if cards[0] > cards[1] else -1
        ends = {"pp": showdown, "bb": 2 * showdown, "pbb": 2 * showdown, "bp": 1, "pbp": -1}
        if moves in ends:
            return ends[moves]
        chance = (first, second)[len(moves) % 2][BETS.index(moves)][cards[len(moves) % 2]]
        return chance * value(moves + "b", cards) + (1 - chance) * value(moves + "p", cards)

    return np.mean([value("", cards) for cards in permutations(range(3), 2)])


def exploitability(strategy):
    """The chips a game that a best response wins, over both seats."""
    pure = [(one[:3], one[:3], one[3:], one[3:]) for one in product((0, 1), repeat=6)]
    return (max(chips(one, strategy) for one in pure) - min(chips(strategy, one) for one in pure)) / 2


def test_the_measure_knows_the_optimum_and_a_coin():
    optimum = [[0, 0, 0], [1 / 3, 0, 1], [0, 1 / 3, 1], [0, 1 / 3, 1]]
    assert (exploitability(optimum), chips(optimum, optimum)) == pytest.approx((0, -1 / 18))
    assert exploitability(np.full((4, 3), 0.5)) == pytest.approx(11 / 24)


def test_it_passes_the_conformance_suite(python):
    assert "passed" in python("-m", "pytest", "-q", "-p", "no:cacheprovider", "source/test_kuhn_poker.py")


def test_it_trains_to_near_the_optimum_and_plays_and_exports(python):
    assert json.loads(python("-m", "kortspill", "games", "--json"))[-1]["name"] == "kuhn"
    python("-m", "kortspill", "train", "source/kuhn.toml", "--out", "run")
    python("-m", "kortspill", "export", "run", "--out", "bot")
    assert json.loads(python("-m", "kortspill", "match", "kuhn", "bot", "random", "--json"))["payoff_ci"][0] > 0

    cup = json.loads(python("-m", "kortspill", "tournament", "kuhn", "bot", "run", "--games", 100, "--json"))
    assert cup["anchor"] == "expert"

    observations = [np.r_[np.eye(3)[card], np.eye(4)[bets]] for bets in range(4) for card in range(3)]
    inputs = {"observation": np.float32(observations), "mask": np.ones((12, 2), np.float32)}
    (chances,) = onnxruntime.InferenceSession(python.folder / "bot" / "model.onnx").run(["probabilities"], inputs)
    assert exploitability(chances[:, 1].reshape(4, 3)) < 0.03


def test_a_broken_or_misnamed_game_is_named_and_hides_no_other(tmp_path):
    (tmp_path / "bad-1.dist-info").mkdir()
    (tmp_path / "bad-1.dist-info" / "METADATA").write_text("Name: bad\nVersion: 1\n")
    (tmp_path / "bad-1.dist-info" / "entry_points.txt").write_text("[kortspill.games]\nbad = nowhere\nolsen = json\n")
    listed = run_python("-m", "kortspill", "games", PYTHONPATH=str(tmp_path))
    assert "kort-og-lang" in listed.stdout
    assert "'olsen' of json is left out" in listed.stderr
    refused = run_python("-m", "kortspill", "simulate", "bad", PYTHONPATH=str(tmp_path))
    assert (refused.returncode, "Cannot load the game bad from nowhere" in refused.stderr) == (2, True)
