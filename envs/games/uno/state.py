"""Uno's house rules and records. The `Colour` records are the part that games with Uno's deck share."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from kortspill.envs.games.shedding import state as shedding
from kortspill.envs.games.uno.cards import CARDS, COLOURS
from kortspill.envs.spec import MAX_SEATS, Cards, Direction, Ints, Name, Number, Shown, Stored, Vocabulary


class UnoOptions(shedding.MatchOptions):
    deck: Literal[112, 108] = 112
    """The 112 has Shuffle Hands and three blanks beside the classic 108."""
    swap_hands: bool = False
    """The 112 has Swap Hands in place of Shuffle Hands."""
    challenge: bool = True
    """A Draw Four may be a bluff, and may be challenged. Off: only an honest one is legal."""
    reverse_skips: bool = True
    """With two players, Reverse acts as Skip."""
    stacking: bool = False
    """Answer a Draw Two with a Draw Two, or a Draw Four with a Draw Four, and pass on the sum."""
    draw_until_playable: bool = False
    """A draw goes on until it brings a card that can be played."""
    jump_in: bool = False
    """Whoever holds the twin of a number card on top may play it out of turn."""
    seven_zero: bool = False
    """A 7 swaps hands with a chosen player, and a 0 moves every hand one seat on."""
    hand_size: int = Field(7, ge=3, le=15)
    """Cards dealt to each player, as far as the pack allows."""
    max_draws: int = Field(1, ge=1, le=5)
    """A draw takes up to so many cards, one at a time, and stops at one that can be played."""
    draw_when_able: bool = True
    """A player may draw in place of playing, and may keep a drawn card that fits. Off: whoever can play must."""
    several_at_once: bool = False
    """Several cards of one number may be played in a turn. The first must fit, and the last sets the colour."""
    finish_on_special: bool = True
    """The last card may be an action card or a wild."""
    four_on_two: bool = False
    """With `stacking`, a Draw Four also answers a Draw Two."""

    def remarks(self) -> Iterable[str]:
        if self.four_on_two and not self.stacking:
            yield "The house rule 'four_on_two' has no effect unless 'stacking' is on."


class Phase(IntEnum):
    """The first three are in every game with Uno's deck."""

    PLAY = 0
    DRAWN = 1  # play the drawn card or pass
    PENALTY = 2  # accept the pending cards, challenge or stack
    COLOUR = 3  # name the colour of a wild that starts the pile
    SWAP = 4  # choose whom to swap hands with
    MORE = 5  # add a card of the same number or pass


class ColourTable(shedding.SheddingTable):
    phase: Annotated[int, Shown(Name(), "What the seat in turn must decide.", of="phases", default="play")]
    colour: Annotated[
        int, Shown(Name(nullable=True), "The colour in force; null until a first wild has one.", of="suits")
    ]
    direction: Annotated[int, Shown(Direction(), "1 when play goes left, -1 when it goes right.", default=1)]
    pending: Annotated[int, Shown(Number(1000), "Cards that the seat in turn is about to draw.", default=0)]
    laid: Annotated[int, Shown(Number(8), "In the phase `more`: cards played so far in this turn.", default=0)]


class ColourState(ColourTable, shedding.SheddingState):
    drawn_card: int
    # [viewer, holder, card]: cards that a seat has seen and that are still in another's hand.
    seen: Annotated[Ints, Stored((MAX_SEATS, MAX_SEATS, "cards"), np.int8, bookkeeping=True)]


class ColourKnowledge(ColourTable, shedding.SheddingKnowledge):
    drawn: Annotated[
        int, Shown(Name(nullable=True), "The card that the viewer has just drawn.", of="cards", default=None)
    ]
    known_cards: Annotated[
        Ints, Shown(Cards(), "Cards that the viewer has seen in another's hand.", of="cards", by_seat=True, memory=True)
    ]


class UnoTable(ColourTable, shedding.MatchTable):
    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {
        "cards": CARDS,
        "suits": COLOURS,
        "phases": Vocabulary(phase.name.lower() for phase in Phase),
    }

    rules: UnoOptions
    colour_before: Annotated[
        int,
        Shown(
            Name(nullable=True),
            "While a Draw Four can be challenged: the colour that it was played on.",
            of="suits",
            default=None,
        ),
    ]


class UnoState(UnoTable, ColourState, shedding.MatchState):
    bluffed: bool


class UnoKnowledge(UnoTable, ColourKnowledge):
    pass
