"""The network that training builds: one small tower shared by the groups, beside one for the whole table.

The groups are the suits or colours. Sharing their weights makes one deal teach all four. A game with no
groups, in which no two cards are alike, gets a plain stack of layers.
"""

from collections.abc import Sequence

from kortspill.agents.network import INPUTS, Builder, Layer
from kortspill.envs.fields import NONE
from kortspill.envs.game import Game
from kortspill.envs.rummy import moves as rummy
from kortspill.envs.tables import layout_of
from kortspill.training.config import NetworkConfig
from kortspill.training.rummy_network import rummy_layers


def layers_for(game: Game, config: NetworkConfig) -> list[Layer]:
    if game.moves is rummy.MOVES:
        return rummy_layers(game, config)
    return build_layers(layout_of(game).groups, game.moves.groups, config)


def _members(groups: Sequence[int]) -> tuple[list[list[int]], list[int]]:
    """The positions in each group, and those in none."""
    positions = [[at for at, group in enumerate(groups) if group == wanted] for wanted in range(NONE, max(groups) + 1)]
    return positions[1:], positions[0]


def build_layers(feature_groups: Sequence[int], move_groups: Sequence[int], config: NetworkConfig) -> list[Layer]:
    net, width = Builder(), config.width
    # The mask is an input too: which cards fit is something that the network would otherwise have to learn.
    inputs = net.add("concat", *INPUTS)
    if max(move_groups) == NONE:
        return _plain_layers(net, inputs, len(move_groups), config)
    grouped, ungrouped = _members([*feature_groups, *move_groups])
    group = net.add("select", inputs, index=grouped)
    table = net.add("select", inputs, index=[ungrouped])
    for _ in range(config.depth):
        table = net.add("relu", net.add("linear", net.add("concat", table, net.add("mean", group)), width=width))
        group = net.add(
            "relu", net.add("add", net.add("linear", group, width=width), net.add("linear", table, width=width))
        )
    summary = net.add("concat", table, net.add("mean", group))

    grouped, ungrouped = _members(move_groups)
    scores = net.add(
        "concat",
        net.add("linear", group, width=len(grouped[0]), name="group_scores"),
        net.add("linear", summary, width=len(ungrouped), name="table_scores"),
    )
    order = [move for moves in (*grouped, ungrouped) for move in moves]
    net.add("select", scores, index=[[order.index(move) for move in range(len(order))]], name="logits")
    net.add("linear", summary, width=1, name="value")
    return net.layers


def _plain_layers(net: Builder, hidden: str, moves: int, config: NetworkConfig) -> list[Layer]:
    for _ in range(config.depth):
        hidden = net.add("relu", net.add("linear", hidden, width=config.width))
    net.add("linear", hidden, width=moves, name="logits")
    net.add("linear", hidden, width=1, name="value")
    return net.layers
