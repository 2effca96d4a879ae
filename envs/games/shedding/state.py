"""The records of a shedding game. The game supplies the vocabularies "cards" and "suits"."""

from typing import Annotated

import numpy as np
from pydantic import Field

from kortspill.envs import spec
from kortspill.envs.spec import Cards, Ints, Name, Number, NumberByName, Shown, Stored

LARGEST_PACK = 112


class MatchOptions(spec.Options):
    target: int = Field(0, ge=0, le=100_000)
    """Points that win a match of several deals. With 0 the game is one deal."""
    max_deals: spec.DealCap = 200
    """Deals after which a match is stopped, and the best total wins."""

    @property
    def plays_for_points(self) -> bool:
        return self.target > 0


class SheddingTable(spec.Table):
    top: Annotated[int, Shown(Name(), "The top card of the pile.", of="cards")]
    stock_size: Annotated[int, Shown(Number(LARGEST_PACK), "Cards in the stock.", memory=True)]
    discards: Annotated[Ints, Shown(Cards(), "The cards under the top card, in any order.", of="cards", memory=True)]
    drew_on: Annotated[
        Ints,
        Shown(
            NumberByName(),
            "For each suit or colour that the seat chose to draw on: the cards that it has taken since, less "
            "those of that suit that it has played. Each new draw on the suit resets the number to 0. Wild cards and "
            "cards played right after a draw are not subtracted. A play that takes the number below 0 removes the "
            "entry. Where hands change seats, this goes with the hand, and so do `changed_from` and `changed_to`.",
            of="suits",
            by_seat=True,
            memory=True,
        ),
    ]
    changed_from: Annotated[
        Ints,
        Shown(
            Name(nullable=True),
            "The suit or colour that the seat last changed away from.",
            of="suits",
            by_seat=True,
            memory=True,
        ),
    ]
    changed_to: Annotated[
        Ints,
        Shown(
            Name(nullable=True),
            "The suit or colour that the seat last named or changed to.",
            of="suits",
            by_seat=True,
            memory=True,
        ),
    ]


class MatchTable(SheddingTable):
    rules: MatchOptions
    scores: Annotated[Ints, Shown(Number(), "Points so far in a match.", by_seat=True, default=0)]


class SheddingState(SheddingTable, spec.State):
    hands: Annotated[Ints, Stored((spec.MAX_SEATS, "cards"), np.int16)]
    # The discards that were made up for a view that forgot them, and so are as unseen as the stock.
    made_up: Annotated[Ints, Stored(("cards",), np.int8, bookkeeping=True)]
    # The next card is the last of `stock_size`.
    stock: Annotated[Ints, Stored((LARGEST_PACK,), np.int16)]


class MatchState(MatchTable, SheddingState):
    pass


class SheddingKnowledge(SheddingTable, spec.Knowledge):
    pass
