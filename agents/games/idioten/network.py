"""The network for Idioten: the ranks share their weights, so what is learned of one power carries to any rank.

A small tower looks at all fourteen ranks, and a tower for the table sees it pooled over the pile and over the cards of
the viewer and the next seat. A third tower scores the moves of a rank. It runs only for the ranks at hand.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from kortspill.envs.games.idioten import spaces
from kortspill.envs.games.idioten.cards import JOKER_RANK, MOST_OF_RANK, RANKS
from kortspill.envs.games.idioten.moves import COUNT_OF, LAY_FACE_UP, PLAY, RANK_OF
from kortspill.envs.rulekit import RANK_COUNT
from kortspill.envs.spec import NONE, Block, Builder, Game, Layer, Sizes

# The tower for all ranks runs fourteen times a decision, so it is kept to this.
WIDEST_FOR_ALL_RANKS = 32
# A rank has a score for laying it face up, and one for each count.
SCORES = 1 + MOST_OF_RANK


class _Places:
    """Where each tower's inputs are, in the observation followed by the mask."""

    def __init__(self, game: Game) -> None:
        self._spans, mask = game.layout.spans, game.layout.size
        self.table_moves = [move for move in range(len(game.moves)) if RANK_OF[move] == NONE]
        self.table = [*self._all_of(spaces.OF_THE_TABLE), *(mask + move for move in self.table_moves)]
        self.ranks = [
            [*self._tallies(rank), *self._of_rank(spaces.BY_RANK, rank), *self._place_in_order(rank)]
            for rank in range(RANKS)
        ]
        self.at_hand = [
            [
                *own,
                *self._of_rank(spaces.BY_RANK_AT_HAND, rank),
                mask + int(PLAY[rank, 0]),
                mask + int(LAY_FACE_UP[rank]),
            ]
            for rank, own in enumerate(self.ranks)
        ]

    def gate(self, *names: str) -> list[list[int]]:
        """For each rank, its cell of these blocks. Of a block by seat, that is the viewer's."""
        tallies = {block.name: jokers.name for block, jokers in zip(spaces.TALLIES, spaces.JOKER_TALLIES, strict=True)}
        return [
            [
                self._spans[tallies[name]].start
                if rank == JOKER_RANK and name in tallies
                else self._spans[name].start + rank
                for name in names
            ]
            for rank in range(RANKS)
        ]

    def _all_of(self, blocks: Iterable[Block]) -> list[int]:
        return [at for block in blocks for at in range(self._spans[block.name].start, self._spans[block.name].stop)]

    def _tallies(self, rank: int) -> list[int]:
        return (
            self._all_of(spaces.JOKER_TALLIES) if rank == JOKER_RANK else self._all_of(spaces.TALLIES)[rank::RANK_COUNT]
        )

    def _of_rank(self, blocks: Iterable[Block], rank: int) -> list[int]:
        cells = [self._all_of([block]) for block in blocks]
        return [at for own in cells for at in own[rank * len(own) // RANKS : (rank + 1) * len(own) // RANKS]]

    def _place_in_order(self, rank: int) -> list[int]:
        """A one for each rank below it. No table has 0 players, so that cell gives the zeros."""
        one, zero = self._spans["one.v1"].start, self._spans["players.v2"].start
        return [one if lower < rank else zero for lower in range(RANK_COUNT - 1)]


def network(game: Game, rule_sets: Sequence[Mapping[str, Any]], sizes: Sizes) -> list[Layer] | None:
    """With a `rank_width` of 0 the ranks share nothing, and training builds a plain stack."""
    if not sizes.rank_width:
        return None
    net, places, all_width = Builder(), _Places(game), min(sizes.rank_width, WIDEST_FOR_ALL_RANKS)
    inputs = net.add("concat", "observation", "mask")

    def hidden(source: str, width: int) -> str:
        return net.add("relu", net.add("linear", source, width=width))

    def rows_where(source: str, index: list[list[int]], *blocks: str) -> str:
        return net.add("select", source, net.add("select", "observation", index=places.gate(*blocks)), index=index)

    ranks = hidden(net.add("select", inputs, index=places.ranks), all_width)
    whole_rows = [list(range(rank * all_width, (rank + 1) * all_width)) for rank in range(RANKS)]
    heaps = ("pile.v1",), ("face-up.v1",), ("next-face-up.v1", "next-known.v1")
    at_hand = hidden(rows_where(inputs, places.at_hand, "at-hand.v1"), sizes.rank_width)
    pooled = [
        net.add("mean", rows) for rows in (ranks, at_hand, *(rows_where(ranks, whole_rows, *one) for one in heaps))
    ]
    table = hidden(net.add("concat", net.add("select", inputs, index=[places.table]), *pooled), sizes.width)
    for _ in range(max(sizes.depth - 1, 1)):
        at_hand = net.with_context(at_hand, table, sizes.rank_width)
        table = hidden(net.add("concat", table, net.add("mean", at_hand)), sizes.width)

    heads = net.add("linear", at_hand, width=SCORES), net.add("linear", table, width=len(places.table_moves))
    order = [
        RANKS * SCORES + places.table_moves.index(move) if rank == NONE else int(rank * SCORES + count)
        for move, (rank, count) in enumerate(zip(RANK_OF, COUNT_OF, strict=True))
    ]
    net.add("select", net.add("concat", *heads), index=[order], name="logits")
    net.add("linear", table, width=1, name="value")
    return net.layers
