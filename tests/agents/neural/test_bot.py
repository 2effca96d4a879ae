"""What a trained bot plays with, and how a tournament knows it again."""

import copy
import sys

import pytest

import kortspill
from kortspill.agents.loading import load_checkpoint
from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.onnx_model import to_onnx
from kortspill.envs.engine.variant import Variant
from tests.support.networks import any_network, random_positions

# Of `hard` and `easy` in the first release. A half-finished tournament holds them.
DIGESTS = {
    "uno": ["691116b2462b9ee5", "d530a505c70158bf"],
    "vri-atter": ["fb628bf14bf6197d", "fb2c17b75a11207f"],
    "idioten": ["c69ee4303d1ba1be", "d59294fe8279fb9d"],
    "glass": ["a00f787c52c2a5f2", "ff9e8475b060b0fa"],
    "gris": ["9c12ebe32349db83", "1d268b5d6891e178"],
    "liverpool": ["f9a460b6ee9db6e8", "528877ac4110115d"],
    "remi": ["4fab41c2fd7843d2", "64d3638538b98d56"],
    "kort-og-lang": ["f4d513b7a7ea687e", "a6e15fb86fb8b453"],
}


@pytest.mark.parametrize("name", DIGESTS)
def test_a_shipped_bot_keeps_its_digest(name):
    assert [kortspill.load_bot(level, name).digest for level in ("hard-v1", "easy:hard-v1")] == DIGESTS[name]


@pytest.mark.parametrize("name", ["uno", "remi"])
def test_weights_play_without_onnxruntime_as_their_onnx_model_does_with_it(name, monkeypatch):
    checkpoint, positions = load_checkpoint("hard", Variant.of(name).game), random_positions(any_network(name))
    exported = TrainedBot("export", checkpoint.metadata, to_onnx(checkpoint))
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setitem(sys.modules, "kortspill.agents.neural.onnx_session", None)
    bot = copy.deepcopy(TrainedBot.of("checkpoint", checkpoint))
    assert bot.policy(*positions) == pytest.approx(exported.policy(*positions), abs=1e-4)
    assert bot.digest == exported.digest


def test_a_games_own_options_say_what_a_bot_has_to_learn():
    plain, full = Variant.of("remi"), Variant.of("remi", None, {"mask": "full", "max_turns": 50})
    by_hand = plain.game.by_hand_moves
    assert BotMetadata.new([plain], []).untrained(full) == []
    assert BotMetadata.new([plain], []).unlearned_moves == slice(by_hand.start, by_hand.stop)
    assert BotMetadata.new([plain, full], []).unlearned_moves == slice(0, 0)
