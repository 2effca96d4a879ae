import dataclasses
import json
import pickle
from collections import Counter

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import save_file

import kortspill
from kortspill import KortspillError
from kortspill.agents.neural.checkpoint import LATEST, Checkpoint
from kortspill.envs.games import uno
from kortspill.envs.spec.features import Block, Form


@pytest.fixture
def rewritten(uno_run, tmp_path):
    def rewrite(weights=None, **changes):
        checkpoint = Checkpoint.load(uno_run / LATEST)
        card = json.dumps(checkpoint.metadata.model_dump(mode="json") | changes)
        save_file(checkpoint.weights | (weights or {}), tmp_path / "bot.safetensors", {"kortspill": card})
        return tmp_path / "bot.safetensors"

    return rewrite


def test_a_checkpoint_says_what_it_is(uno_run):
    with safe_open(uno_run / LATEST, "numpy") as file:
        card = json.loads(file.metadata()["kortspill"])
    assert (card["format_version"], card["game"], card["game_version"], card["players"]) == (3, "uno", 1, 2)
    assert (card["rules"]["stacking"], card["temperature"], card["layers"][-1]["name"]) == (True, 0, "value")


def test_a_trained_bot_brings_its_table_and_can_play_at_another(uno_run):
    home = kortspill.match("uno", "greedy", uno_run, games=2)
    away = kortspill.match("uno", uno_run, "greedy", games=5, players=5, rules={"Stacking": False})
    assert (home.players, home.rules["stacking"], away.players, away.rules["stacking"]) == (2, True, 5, False)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 4, "layers": "new"}, "newer format 4"),
        ({"game_version": 99}, "newer version 99"),
        ({"blocks": ["hand.v9"]}, "feature block 'hand.v9'"),
        ({"moves": ["draw"]}, "moves are not those of uno"),
        ({"layers": []}, "no logit for each move"),
        ({"temperature": -1}, "temperature is damaged"),
        ({"weights": {"value.bias": np.array([np.nan], np.float32)}}, "'value.bias' is damaged"),
        ({"weights": {"value.bias": np.zeros(2, np.float32)}}, "'value.bias' is damaged"),
    ],
)
def test_a_checkpoint_that_cannot_be_played_is_refused(rewritten, changes, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.load_bot(rewritten(**changes))


def test_other_files_are_refused(uno_run, tmp_path):
    for data in (b"", (uno_run / LATEST).read_bytes()[:-100], pickle.dumps({"weights": 1})):
        (tmp_path / "bot.pt").write_bytes(data)
        with pytest.raises(KortspillError, match="cut off, damaged or no checkpoint"):
            kortspill.load_bot(tmp_path / "bot.pt")
    with pytest.raises(KortspillError, match="a bot for uno, not for vri-atter"):
        kortspill.load_bot(uno_run, "olsen")


def test_an_old_bot_plays_the_same_after_the_observation_changes(uno_run, monkeypatch):
    before = kortspill.match("uno", uno_run, "random", games=200)
    old = uno.GAME.blocks
    new = (Block("hand.v2", "hand", Form.ONE_HOT, cap=2), *old[:3])
    monkeypatch.setattr(uno, "GAME", dataclasses.replace(uno.GAME, blocks=new, retired_blocks=old[3:]))
    assert kortspill.batch_env("uno", 1).observation_size != Checkpoint.load(uno_run / LATEST).metadata.layout.size
    assert kortspill.match("uno", uno_run, "random", games=200) == before


def test_temperature_draws_moves_by_their_probabilities(rewritten, uno_run):
    silent = {name: 0 * weight for name, weight in Checkpoint.load(uno_run / LATEST).weights.items()}
    silent["table_scores.bias"][0] = np.log(9)  # for "draw"
    view = {
        "game": "uno",
        "players": 2,
        "seat": 0,
        "hand": ["red-1"],
        "hand_sizes": [1, 5],
        "top": "red-2",
        "colour": "red",
    }
    for temperature, share in ((0, 1), (1, 0.9), (2, 0.75)):
        bot = kortspill.load_bot(rewritten(silent, temperature=temperature, restrained=False), seed=1)
        assert Counter(bot.act(view) for _ in range(600))["draw"] / 600 == pytest.approx(share, abs=0.05)


@pytest.mark.parametrize("algorithm", ["ppo", "maskable-ppo"])
def test_a_rummy_bot_keeps_to_the_assisted_moves_at_a_table_with_the_full_mask(train_briefly, algorithm):
    rules = {"rounds": [1], "max_turns": 30, "hand_size": 20}
    run = train_briefly("remi", 1, {"algorithm": algorithm, "teacher.weight": 0}, rules=rules)
    view = {"game": "remi", "players": 4, "rules": {"mask": "full"}, "seat": 0, "round_number": 1, "phase": "play"}
    view |= {"hand": ["7H", "7S", "7C", "9H", "9S", "9C"], "hand_sizes": [6, 9, 9, 9], "pile": []}
    assert kortspill.advise(view, run.folder).probabilities["set 7"] == 0
