"""The networks that training builds for a game from outside."""

from dataclasses import replace
from types import SimpleNamespace
from typing import ClassVar

import numpy as np
import pytest
import torch

from kortspill import KortspillError
from kortspill.agents.neural import architecture
from kortspill.agents.neural.mlp import Mlp
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import NONE, Block, Form, Knowledge, Move, Moves, Vocabulary
from kortspill.training.ppo.model import Model
from tests.support.tools import ROOT
from tests.support.toy_game import GUESS

CARDS = Vocabulary(["a1", "a2", "a3", "b1", "b2", "b3"], [0, 0, 0, 1, 1, 1])
PLAYS = [
    Move(f"{card}!", "shout", card=card, group=group) for card, group in zip(CARDS.names, CARDS.groups, strict=True)
]
HAND, PLAYERS = Block("mine.v3", "hand", Form.SCALED), Block("crowd.v1", "players", Form.ONE_HOT, 2)


class SuitedKnowledge(Knowledge):
    vocabularies: ClassVar = {"cards": CARDS}


@pytest.fixture
def layers_for(monkeypatch):
    def build(moves=PLAYS, blocks=(HAND,), rank_width=0, network=None):
        monkeypatch.setattr(architecture, "for_bots", lambda game, name: network)
        game = replace(GUESS, knowledge=SuitedKnowledge, moves=Moves(moves), blocks=blocks)
        sizes = SimpleNamespace(width=8, depth=2, rank_width=rank_width)
        return architecture.layers_for([Variant.of(game)], sizes), game

    return build


@pytest.mark.parametrize("rank_width", [0, 5])
@pytest.mark.parametrize("others", [[], [Move("wait", "wait")]])
@pytest.mark.parametrize("blocks", [(HAND,), (HAND, PLAYERS), (HAND, Block("pairs.v1", "hand", Form.ONE_HOT, 2))])
def test_swapping_the_suits_swaps_the_scores(layers_for, blocks, others, rank_width):
    layers, game = layers_for([*PLAYS, *others], blocks, rank_width)
    model = Model(layers, game.layout.size, len(game.moves), torch.Generator().manual_seed(0))
    groups, mask = np.array(game.layout.groups), torch.ones(1, len(game.moves))
    observation = torch.rand(1, len(groups), generator=torch.Generator().manual_seed(0))
    swapped = observation.clone()
    swapped[:, groups == 0], swapped[:, groups == 1] = observation[:, groups == 1], observation[:, groups == 0]
    logits, value = model(observation, mask)
    assert logits[0, :6].unique().numel() == 6
    torch.testing.assert_close(model(swapped, mask), (logits[:, [3, 4, 5, 0, 1, 2, 6][: len(game.moves)]], value))
    (logits.sum() + value.sum()).backward()
    assert all(parameter.grad is not None for parameter in model.parameters())
    assert any(layer.width == 5 for layer in layers) == bool(rank_width)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"moves": PLAYS[:-1]}, r"each of \[0, 1\] needs as many moves, but by group there are \{0: 3, 1: 2\}"),
        ({"moves": PLAYS[:3]}, "needs as many features and moves"),
        ({"moves": [replace(move, group=NONE) for move in PLAYS], "rank_width": 4}, "its moves have no groups"),
        ({"blocks": (PLAYERS,), "rank_width": 4}, "no feature block shows 'hand' as Form.SCALED"),
        ({"network": lambda *_: Mlp((4,), (4,), "relu").layers(6), "rank_width": 4}, "has no use for one"),
        ({"network": lambda *_: Mlp((4,), (4,), "relu").layers(5)}, "NETWORK of guess .* no logit for each move"),
        ({"network": lambda *_: Mlp((4,), (), "relu").layers(6)[:-1]}, "no layer is named 'value'"),
    ],
)
def test_what_cannot_be_built_is_explained(layers_for, arguments, message):
    with pytest.raises(KortspillError, match=message):
        layers_for(**arguments)


def test_a_games_own_network_gets_the_sizes_or_leaves_it_to_ours(layers_for):
    def network(game, rule_sets, sizes):
        return Mlp((sizes.width,), (sizes.rank_width + 1,), "relu").layers(len(game.moves))

    assert layers_for(network=network, rank_width=4)[0] == Mlp((8,), (5,), "relu").layers(6)
    assert layers_for(network=lambda *_: None, rank_width=4)[0] == layers_for(rank_width=4)[0]


def test_the_example_of_the_docs_is_a_network(layers_for):
    names = {}
    exec((ROOT / "docs" / "networks.md").read_text(encoding="utf-8").split("```")[1].removeprefix("python"), names)
    assert [layer.name for layer in layers_for(network=names["NETWORK"])[0][-2:]] == ["logits", "value"]
