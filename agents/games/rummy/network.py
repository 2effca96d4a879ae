"""The network for rummy: one small scorer shared by the cards, beside a tower for the whole table.

The scorer sees a card's own features and those of its neighbours in suit and rank. It runs only for the cards that
can be discarded, and a second one for the top discard, so a decision costs a few rows rather than 53. A third
scorer is shared by the numbers of discards that can be bought.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from kortspill.envs.games.rummy.cards import CARDS, JOKER, PLACES, RANK_OF, card_at
from kortspill.envs.games.rummy.moves import BOUGHT_BY, DISCARD, LARGEST_CAP, LAY_OFF, OPEN_SET, REFUSE, TAKE
from kortspill.envs.rulekit import CARD_COUNT, RANK_COUNT
from kortspill.envs.spec import Builder, Form, Game, Layer, Sizes

# The blocks that a card sees of its neighbours. Of one by seat, that is the next player's.
IN_SUIT = ("hand.v1", "used.v1", "wanted.v1", "fits.v1", "melded.v1", "discards.v1", "known-cards.v1")
IN_RANK = ("hand.v1", "melded.v1", "discards.v1", "known-cards.v1")
# The blocks that have a cell for each number of discards. The first is above 0 for those that the seat is asked about.
BY_DEPTH = ("cards-added.v1", "points-added.v1", "wilds-added.v1", "deadwood-added.v1", "nearer.v1", "outs-after.v1")
# The logit of the moves that are made by hand, and of the buys that would all but fill a hand. It is so low that they
# come up only when there is no other.
LAST_RESORT = -30.0


def _in_suit(card: int, steps: int) -> int | None:
    suit, rank = divmod(card, RANK_COUNT)
    place = steps if rank == RANK_COUNT - 1 and steps > 0 else rank + 1 + steps
    return card_at(suit, place) if card != JOKER and 0 <= place < PLACES else None


def _in_rank(card: int) -> list[int | None]:
    return [None if card == JOKER else (card + step) % CARD_COUNT for step in range(RANK_COUNT, CARD_COUNT, RANK_COUNT)]


class _Places:
    """Where in the observation each tower's inputs are."""

    def __init__(self, game: Game) -> None:
        layout = game.layout
        self._start = {name: span.start for name, span in layout.spans.items()}
        by_card = [block for block in layout.blocks if layout.field(block).shown.of == "cards"]
        spans = [layout.spans[block.name] for block in by_card if block.form != Form.REMEMBERED]
        own = [start for span in spans for start in range(span.start, span.stop, len(CARDS))]
        # No plan wants a joker, and there are always players.
        self.zero, above_zero = self._start["wanted.v1"] + JOKER, self._start["players.v1"]
        self.is_top = [[self._start["top.v1"] + card] for card in range(len(CARDS))]
        self.cards = [
            [
                *(start + card for start in own),
                self._start["points.v1"] + int(RANK_OF[card]),
                above_zero if card == JOKER else self.zero,
                *self._of(IN_SUIT, [_in_suit(card, steps) for steps in (-2, -1, 1, 2)]),
                *self._of(IN_RANK, _in_rank(card)),
            ]
            for card in range(len(CARDS))
        ]
        self.buys = [
            [*(self._start[name] + depth for name in BY_DEPTH), *self._one_fewer(depth)] for depth in range(LARGEST_CAP)
        ]
        spans += [slice(self._start[name] + 1, layout.spans[name].stop) for name in BY_DEPTH]
        self.table = [at for at in range(layout.size) if not any(span.start <= at < span.stop for span in spans)]

    def _one_fewer(self, depth: int) -> list[int]:
        """A buy is worth its last card only if it is better than the buy without it."""
        return [self._start[name] + depth - 1 if depth else self.zero for name in ("wilds-added.v1", "nearer.v1")]

    def _of(self, blocks: tuple[str, ...], cards: list[int | None]) -> list[int]:
        return [self.zero if card is None else self._start[name] + card for name in blocks for card in cards]


def network(game: Game, rule_sets: Sequence[Mapping[str, Any]], sizes: Sizes) -> list[Layer]:
    net, places, width = Builder(), _Places(game), sizes.width

    def cards_where(source: str, gate: list[list[int]]) -> str:
        return net.add("select", "observation", net.add("select", source, index=gate), index=places.cards)

    def first(count: int, source: str) -> str:
        return net.add("select", source, index=[list(range(count))])

    table = net.add("concat", net.add("select", "observation", index=[places.table]), first(LAY_OFF, "mask"))
    table = net.add("relu", net.add("linear", table, width=width))
    cards = net.with_context(cards_where("mask", [[DISCARD + card] for card in range(len(CARDS))]), table, width)
    top = net.with_context(cards_where("observation", places.is_top), table, width)
    table = net.add("concat", table, net.add("mean", top), net.add("mean", cards))
    for _ in range(sizes.depth - 1):
        table = net.add("relu", net.add("linear", table, width=width))
        cards = net.with_context(cards, table, width)

    others = net.add("linear", first(1, "mask"), width=len(game.moves) - OPEN_SET, first_bias=LAST_RESORT)
    # A card has a score for each thing that can be done with it. A joker cannot be exchanged.
    counts = len(CARDS), CARD_COUNT, len(CARDS)
    scores = net.add("concat", net.add("linear", cards, width=len(counts)))
    order = [card * len(counts) + use for use, count in enumerate(counts) for card in range(count)]
    by_card = net.add("select", scores, index=[order])
    by_table = net.add("linear", table, width=LAY_OFF)
    # A released bot is widened by the names of its layers, which count those before them. So new ones come last.
    by_table = net.add("add", by_table, _scores_of_buys(net, places, table, width))
    net.add("concat", by_table, by_card, others, name="logits")
    net.add("linear", table, width=1, name="value")
    return net.layers


def _scores_of_buys(net: Builder, places: _Places, table: str, width: int) -> str:
    """For the moves before LAY_OFF. To refuse consent is to buy, and the seat is then asked about one number only."""
    asked = net.add("select", "observation", index=[cells[:1] for cells in places.buys])
    buys = net.with_context(net.add("select", "observation", asked, index=places.buys), table, width)
    scores = net.add("linear", buys, width=1)
    cells = net.add("concat", net.add("select", "observation", index=[[places.zero]]), scores, net.add("mean", scores))
    depths = {TAKE: 1, REFUSE: LARGEST_CAP + 1}
    return net.add("select", cells, index=[[depths.get(move, int(BOUGHT_BY[move])) for move in range(LAY_OFF)]])
