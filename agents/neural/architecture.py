"""The network that training builds: a small tower that the groups share, beside one for the whole table.

The groups are the suits or colours, and sharing their weights makes one deal teach all four. The ranks can share a
tower likewise, which adds to the score of each card. A game with no groups gets a plain stack of layers.
"""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import NoReturn

from kortspill.common.errors import KortspillError
from kortspill.common.settings import blaming
from kortspill.envs.engine.registry import for_bots
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import NONE, Form, Game, members
from kortspill.envs.spec.network import INPUTS, Builder, Layer, Sizes, leading_to, shapes_of

# A bias so low that the relu after it is always zero, and so never learns.
DEAD = -30.0


def layers_for(variants: Sequence[Variant], sizes: Sizes) -> list[Layer]:
    game = variants[0].game
    if layers := _own_layers(variants, sizes):
        without_ranks = SimpleNamespace(width=sizes.width, depth=sizes.depth, rank_width=0)
        if sizes.rank_width and layers == _own_layers(variants, without_ranks):
            _refuse_ranks(game, "its own network has no use for one")
        return layers
    if max(game.moves.groups) != NONE:
        return _grouped_layers(game, sizes)
    if sizes.rank_width:
        _refuse_ranks(game, "its moves have no groups")
    return _plain_layers(len(game.moves), sizes)


def _refuse_ranks(game: Game, reason: str) -> NoReturn:
    with blaming("network.rank_width"):
        raise KortspillError(
            f"The ranks of {game.name} cannot share a tower, since {reason}. Set network.rank_width to 0."
        )


def _own_layers(variants: Sequence[Variant], sizes: Sizes) -> list[Layer]:
    """Those of the game's NETWORK, if it has one and that gives any."""
    game = variants[0].game
    network = for_bots(game, "NETWORK")
    layers = list((network and network(game, [variant.rules for variant in variants], sizes)) or ())
    try:
        if layers and "value" not in shapes_of(layers, game.layout.size, len(game.moves)):
            raise ValueError("no layer is named 'value'")
    except ValueError as error:
        raise KortspillError(f"The NETWORK of {game.name} cannot be trained: {error}.") from None
    return leading_to(layers, ("logits", "value"))


def _alike(game: Game, what: str, groups: Sequence[int]) -> tuple[list[list[int]], list[int]]:
    """As `members`, for groups that are to share weights. A number that no group has is skipped."""
    grouped, ungrouped = members(groups)
    sizes = {number: len(group) for number, group in enumerate(grouped) if group}
    expected = sorted(set(game.moves.groups) - {NONE})
    if list(sizes) != expected or len(set(sizes.values())) > 1:
        raise KortspillError(
            f"The groups of {game.name} share their weights, so each of {expected} needs as many {what}, but by group "
            f"there are {sizes}. Give the group NONE to each name that has no twin in every other group."
        )
    return [grouped[number] for number in sizes], ungrouped


def _plain_layers(moves: int, sizes: Sizes) -> list[Layer]:
    net = Builder()
    hidden = net.add("concat", *INPUTS)
    for _ in range(sizes.depth):
        hidden = net.add("relu", net.add("linear", hidden, width=sizes.width))
    net.add("linear", hidden, width=moves, name="logits")
    net.add("linear", hidden, width=1, name="value")
    return net.layers


def _grouped_layers(game: Game, sizes: Sizes) -> list[Layer]:
    net, width = Builder(), sizes.width
    grouped_moves, other_moves = _alike(game, "moves", game.moves.groups)
    # The mask is an input too: which cards fit is something that the network would otherwise have to learn.
    inputs = net.add("concat", *INPUTS)
    grouped, ungrouped = _alike(game, "features and moves", [*game.layout.groups, *game.moves.groups])
    group = net.add("select", inputs, index=grouped)
    table = net.add("select", inputs, index=[ungrouped]) if ungrouped else ""
    ranks = _Ranks(game, grouped[0]) if sizes.rank_width else None
    for depth in range(sizes.depth):
        seen = [table, net.add("mean", group)]
        if ranks and depth == 0:
            held = ranks.first_layer(net, seen[1], sizes.rank_width)
            seen.append(net.add("mean", held))
        table = net.add("relu", net.add("linear", net.add("concat", *filter(None, seen)), width=width))
        group = net.with_context(group, table, width)
    summary = net.add("concat", table, net.add("mean", group))

    heads = [net.add("linear", group, width=len(grouped_moves[0]), name="group_scores")]
    if other_moves:
        heads.append(net.add("linear", summary, width=len(other_moves), name="table_scores"))
    scores = net.add("concat", *heads)
    order = [move for moves in (*grouped_moves, other_moves) for move in moves]
    by_move = [[order.index(move) for move in range(len(order))]]
    if ranks:
        rank_scores = net.add("linear", net.with_context(held, table, sizes.rank_width), width=1)
        by_rank = net.add("concat", rank_scores, ranks.zero)
        parts = net.add("select", scores, index=by_move), net.add("select", by_rank, index=[ranks.of_moves])
        net.add("add", *parts, name="logits")
    else:
        net.add("select", scores, index=by_move, name="logits")
    net.add("linear", summary, width=1, name="value")
    return net.layers


class _Ranks:
    """The inputs of the tower for the ranks in hand. Each sees its own cells of the groups' mean, and which it is."""

    def __init__(self, game: Game, first_group: list[int]) -> None:
        layout, cards = game.layout, game.cards
        if max(cards.groups) == NONE:
            _refuse_ranks(game, "its cards have no groups")
        suits, _ = _alike(game, "cards", cards.groups)
        rank_of = {cards.names[card]: rank for suit in suits for rank, card in enumerate(suit)}
        # A move with no card of a suit gets the place after the ranks.
        self.of_moves = [rank_of.get(move.card or "", len(suits[0])) for move in game.typed_moves]
        # The blocks that have one feature for each card.
        by_card = [
            block
            for block in layout.blocks
            if layout.field(block).shown.of == "cards"
            and block.form in (Form.SCALED, Form.ONE_HOT)
            and layout.groups[layout.spans[block.name]] == list(cards.groups) * len(block.seats)
        ]
        hands = [layout.spans[block.name].start for block in by_card if block.field == game.held_in[0]]
        if not hands:
            _refuse_ranks(game, f"no feature block shows {game.held_in[0]!r} as Form.SCALED")
        spans = [layout.spans[block.name] for block in by_card]
        starts = dict.fromkeys([hands[0], *(at for span in spans for at in range(span.start, span.stop, len(cards)))])
        self._cells = [[first_group.index(start + card) for start in starts] for card in suits[0]]
        self._group_size = len(first_group)
        # No table has 0 players.
        counts = [block for block in layout.blocks if (block.field, block.form) == ("players", Form.ONE_HOT)]
        self._always_zero = layout.spans[counts[0].name].start if counts and counts[0].cap else None

    def first_layer(self, net: Builder, mean: str, width: int) -> str:
        self.zero = net.add("select", "observation", index=[[self._always_zero or 0]])
        if self._always_zero is None:
            self.zero = net.add("relu", net.add("linear", self.zero, width=1, first_bias=DEAD))
        rows = [
            [*cells, *(cells[0] if other is cells else self._group_size for other in self._cells)]
            for cells in self._cells
        ]
        gate = net.add("select", mean, index=[cells[:1] for cells in self._cells])
        seen = net.add("select", net.add("concat", mean, self.zero), gate, index=rows)
        return net.add("relu", net.add("linear", seen, width=width))
