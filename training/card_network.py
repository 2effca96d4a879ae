"""The network for rummy: one small scorer shared by the cards, beside a tower for the whole table.

The scorer sees a card's own features and those of its neighbours in suit and rank. It runs only for the cards that
can be played, and a second one for the top discard, so a decision costs a few rows rather than 53.
"""

from kortspill.agents.network import INPUTS, Builder, Layer
from kortspill.envs.game import Game
from kortspill.envs.pack import CARD_COUNT, RANK_COUNT
from kortspill.envs.rummy.cards import CARDS, JOKER, PLACES, RANK_OF, card_at
from kortspill.envs.tables import layout_of
from kortspill.training.config import NetworkConfig

# The blocks that a card sees of its neighbours. Of one by seat, that is the next player's.
IN_SUIT = ("hand.v1", "used.v1", "wanted.v1", "fits.v1", "melded.v1", "discards.v1", "known-cards.v1")
IN_RANK = ("hand.v1", "melded.v1", "discards.v1", "known-cards.v1")
# The logit of the moves that are made by hand. It is so low that they come up only when there is no other.
LAST_RESORT = -30.0


def _in_suit(card: int, steps: int) -> int | None:
    suit, rank = divmod(card, RANK_COUNT)
    place = steps if rank == RANK_COUNT - 1 and steps > 0 else rank + 1 + steps
    return card_at(suit, place) if card != JOKER and 0 <= place < PLACES else None


def _in_rank(card: int) -> list[int | None]:
    return [None if card == JOKER else (card + step) % CARD_COUNT for step in range(RANK_COUNT, CARD_COUNT, RANK_COUNT)]


class _Inputs:
    """Places in the observation with the mask after it."""

    def __init__(self, game: Game) -> None:
        layout = layout_of(game)
        self._start = {name: span.start for name, span in layout.spans.items()}
        by_card = [block.name for block in layout.blocks if layout.field(block).shown.of == "cards"]
        spans = [layout.spans[name] for name in by_card if not name.startswith("has-")]
        own = [start for span in spans for start in range(span.start, span.stop, len(CARDS))]
        # No plan wants a joker, and there are always players.
        self._zero, above_zero = self._start["wanted.v1"] + JOKER, self._start["players.v1"]

        self.card_moves = [[game.moves.index.get(f"{verb} {card}") for verb in game.card_moves] for card in CARDS.names]
        taken = {*game.by_hand_moves, *(move for moves in self.card_moves for move in moves)}
        self.table_moves = [move for move in range(len(game.moves)) if move not in taken]
        self.playable = [
            [self._zero if move is None else layout.size + move for move in row] for row in self.card_moves
        ]
        self.is_top = [[self._start["top.v1"] + card] for card in range(len(CARDS))]
        self.cards = [
            [
                *(start + card for start in own),
                self._start["points.v1"] + int(RANK_OF[card]),
                above_zero if card == JOKER else self._zero,
                *self.playable[card],
                *self._of(IN_SUIT, [_in_suit(card, steps) for steps in (-2, -1, 1, 2)]),
                *self._of(IN_RANK, _in_rank(card)),
            ]
            for card in range(len(CARDS))
        ]
        self.table = [at for at in range(layout.size) if not any(span.start <= at < span.stop for span in spans)]
        self.table += [layout.size + move for move in self.table_moves]

    def _of(self, blocks: tuple[str, ...], cards: list[int | None]) -> list[int]:
        return [self._zero if card is None else self._start[name] + card for name in blocks for card in cards]


def card_layers(game: Game, config: NetworkConfig) -> list[Layer]:
    net, places, width = Builder(), _Inputs(game), config.width
    inputs = net.add("concat", *INPUTS)

    def told_of(rows: str, table: str) -> str:
        joined = net.add("add", net.add("linear", rows, width=width), net.add("linear", table, width=width))
        return net.add("relu", joined)

    def cards_where(gate: list[list[int]]) -> str:
        return net.add("select", inputs, net.add("select", inputs, index=gate), index=places.cards)

    table = net.add("relu", net.add("linear", net.add("select", inputs, index=[places.table]), width=width))
    cards, top = told_of(cards_where(places.playable), table), told_of(cards_where(places.is_top), table)
    table = net.add("concat", table, net.add("mean", top), net.add("mean", cards))
    for _ in range(config.depth - 1):
        table = net.add("relu", net.add("linear", table, width=width))
        cards = told_of(cards, table)

    scores = net.add(
        "concat",
        net.add("linear", cards, width=len(game.card_moves), name="card_scores"),
        net.add("linear", table, width=len(places.table_moves), name="table_scores"),
        net.add("linear", table, width=1, name="by_hand_score", first_bias=LAST_RESORT),
    )
    order = [*(move for moves in places.card_moves for move in moves), *places.table_moves]
    index = [order.index(move) if move in order else len(order) for move in range(len(game.moves))]
    net.add("select", scores, index=[index], name="logits")
    net.add("linear", table, width=1, name="value")
    return net.layers
