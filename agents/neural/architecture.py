"""The network that training builds: a small tower that the groups share, beside one for the whole table.

The groups are the suits or colours, and sharing their weights makes one deal teach all four. The ranks can share a
tower likewise, which adds to the score of each card. A game with no groups gets a plain stack of layers.
"""

from collections.abc import Sequence

from kortspill.common.errors import KortspillError
from kortspill.common.settings import blaming
from kortspill.envs.engine.registry import for_bots
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.features import Form, Layout
from kortspill.envs.spec.fields import NONE, members
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.network import INPUTS, Builder, Layer, Sizes


def layers_for(variants: Sequence[Variant], sizes: Sizes) -> list[Layer]:
    game = variants[0].game
    own = for_bots(game, "NETWORK")
    if sizes.rank_width and (own or max(game.moves.groups) == NONE):
        with blaming("network.rank_width"):
            raise KortspillError(f"The ranks of {game.name} cannot share a tower, so network.rank_width must be 0.")
    if own and (layers := own(game, [variant.rules for variant in variants], sizes)):
        return list(layers)
    if max(game.moves.groups) == NONE:
        return _plain_layers(len(game.moves), sizes)
    return _grouped_layers(game, game.layout, sizes)


def _plain_layers(moves: int, sizes: Sizes) -> list[Layer]:
    net = Builder()
    hidden = net.add("concat", *INPUTS)
    for _ in range(sizes.depth):
        hidden = net.add("relu", net.add("linear", hidden, width=sizes.width))
    net.add("linear", hidden, width=moves, name="logits")
    net.add("linear", hidden, width=1, name="value")
    return net.layers


def _grouped_layers(game: Game, layout: Layout, sizes: Sizes) -> list[Layer]:
    net, width = Builder(), sizes.width
    # The mask is an input too: which cards fit is something that the network would otherwise have to learn.
    inputs = net.add("concat", *INPUTS)
    grouped, ungrouped = members([*layout.groups, *game.moves.groups])
    group = net.add("select", inputs, index=grouped)
    table = net.add("select", inputs, index=[ungrouped])
    ranks = _Ranks(game, layout, grouped[0]) if sizes.rank_width else None
    for depth in range(sizes.depth):
        seen = [table, net.add("mean", group)]
        if ranks and depth == 0:
            held = ranks.first_layer(net, seen[1], sizes.rank_width)
            seen.append(net.add("mean", held))
        table = net.add("relu", net.add("linear", net.add("concat", *seen), width=width))
        group = net.with_context(group, table, width)
    summary = net.add("concat", table, net.add("mean", group))

    grouped, ungrouped = members(game.moves.groups)
    scores = net.add(
        "concat",
        net.add("linear", group, width=len(grouped[0]), name="group_scores"),
        net.add("linear", summary, width=len(ungrouped), name="table_scores"),
    )
    order = [move for moves in (*grouped, ungrouped) for move in moves]
    by_move = [[order.index(move) for move in range(len(order))]]
    if ranks:
        by_rank = net.add(
            "concat", net.add("linear", net.with_context(held, table, sizes.rank_width), width=1), ranks.zero
        )
        parts = net.add("select", scores, index=by_move), net.add("select", by_rank, index=[ranks.of_moves])
        net.add("add", *parts, name="logits")
    else:
        net.add("select", scores, index=by_move, name="logits")
    net.add("linear", summary, width=1, name="value")
    return net.layers


class _Ranks:
    """The inputs of the tower for the ranks in hand. Each sees its own cells of the groups' mean, and which it is."""

    def __init__(self, game: Game, layout: Layout, first_group: list[int]) -> None:
        cards = game.knowledge.vocabularies["cards"]
        suits, _ = members(cards.groups)
        rank_of = {cards.names[card]: rank for suit in suits for rank, card in enumerate(suit)}
        # A move with no card of a suit gets the place after the ranks.
        self.of_moves = [rank_of.get(move.card or "", len(suits[0])) for move in game.typed_moves]
        by_card = [block for block in layout.blocks if layout.field(block).shown.of == "cards"]
        spans = [layout.spans[block.name] for block in by_card if block.form in (Form.SCALED, Form.ONE_HOT)]
        hand = layout.spans["hand.v1"].start
        starts = [hand, *(at for span in spans for at in range(span.start, span.stop, len(cards)) if at != hand)]
        self._cells = [[first_group.index(start + card) for start in starts] for card in suits[0]]
        self._group_size = len(first_group)
        # No table has 0 players.
        self._always_zero = layout.spans["players.v1"].start

    def first_layer(self, net: Builder, mean: str, width: int) -> str:
        self.zero = net.add("select", "observation", index=[[self._always_zero]])
        rows = [
            [*cells, *(cells[0] if other is cells else self._group_size for other in self._cells)]
            for cells in self._cells
        ]
        gate = net.add("select", mean, index=[cells[:1] for cells in self._cells])
        seen = net.add("select", net.add("concat", mean, self.zero), gate, index=rows)
        return net.add("relu", net.add("linear", seen, width=width))
