"""The moves, house rules and records of Gris."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, ClassVar, Literal, get_args

import numpy as np
from pydantic import Field

from kortspill.envs import spec
from kortspill.envs.rulekit import CARD_COUNT, CARD_NAMES, RANKS, SUITS, suit_of
from kortspill.envs.spec import Cards, Ints, Name, Number, NumberByName, Shown, Stored, Vocabulary

MOST_PLAYERS = 8
MOST_LETTERS = 10
FULL_HAND = 6

CARDS = Vocabulary(CARD_NAMES, map(suit_of, range(CARD_COUNT)))
# The move that passes a card has the card's number.
_PASSES = (
    spec.Move(f"pass {card}", "pass", card=card, group=suit, needs=(card,))
    for card, suit in zip(CARD_NAMES, CARDS.groups, strict=True)
)
MOVES = spec.Moves([*_PASSES, spec.Move("sign", "sign")])
SIGN = CARD_COUNT

GoalName = Literal["suit", "four-of-a-kind"]


class Goal(IntEnum):
    SUIT = 0
    FOUR_OF_A_KIND = 1


class GrisOptions(spec.Options):
    hand_size: Literal[6, 5, 4] = 6
    """Cards in a hand: 6 or 5 for a suit. 4 goes with four of a kind, and leaves one rank for each player."""
    goal: GoalName = "suit"
    """What to collect. For four of a kind the whole pack is dealt, and no card is replaced."""
    letters: int = Field(4, ge=1, le=MOST_LETTERS)
    """Letters that lose the game."""
    max_deals: spec.DealCap = 200
    """Deals after which the game is stopped, and the most letters lose."""


class GrisTable(spec.Table):
    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {
        "cards": CARDS,
        "suits": SUITS,
        "ranks": Vocabulary(RANKS),
        "goals": Vocabulary(get_args(GoalName)),
    }
    max_seats: ClassVar[int] = MOST_PLAYERS

    rules: GrisOptions
    goal: Annotated[int, spec.house_rule(Name(), of="goals")]
    letters: Annotated[Ints, Shown(Number(MOST_LETTERS), "The seat's letters so far.", by_seat=True, default=0)]
    shown: Annotated[
        Ints,
        Shown(
            NumberByName(),
            "For each card that was shown and is still in the stock: how many cards lie above it.",
            of="cards",
            memory=True,
        ),
    ]


class GrisState(GrisTable, spec.State):
    hands: Annotated[Ints, Stored((MOST_PLAYERS, "cards"), np.int8)]
    # The next card is the first of `stock_size`.
    stock: Annotated[Ints, Stored(("cards",), np.int8)]
    stock_size: int
    # The secret moves of this turn, or NONE, and a bit for each seat that makes a false sign in it.
    choices: Annotated[Ints, Stored((MOST_PLAYERS,))]
    false_signs: int
    # The turn in which the seat passed a card that has not come back since, or NONE.
    passed_in: Annotated[Ints, Stored((MOST_PLAYERS, "cards"))]
    came_from_right: Annotated[Ints, Stored((MOST_PLAYERS, "cards"), np.int8)]
    suits_received: Annotated[Ints, Stored((MOST_PLAYERS, "suits"))]
    last_received: Annotated[Ints, Stored((MOST_PLAYERS,))]
    # Counted only for four of a kind.
    received_by_rank: Annotated[Ints, Stored((MOST_PLAYERS, "ranks"))]


def _by_rank(what: str, *, derived: bool = False) -> Shown:
    doc = f"For four of a kind: how many cards of each rank {what}, if any."
    return Shown(NumberByName(), doc, of="ranks", memory=not derived, derived=derived)


class GrisKnowledge(GrisTable, spec.Knowledge):
    chosen: Annotated[
        int, Shown(Name(nullable=True), "The card that the viewer has chosen in this turn.", of="cards", default=None)
    ]
    passed: Annotated[
        Ints,
        Shown(
            NumberByName(),
            "For each card that the viewer has passed and that is still going round: the turns since, from 0.",
            of="cards",
            memory=True,
        ),
    ]
    received: Annotated[
        Ints,
        Shown(
            NumberByName(),
            "How many cards of each suit have come from the right in this deal.",
            of="suits",
            memory=True,
        ),
    ]
    from_right: Annotated[Ints, Shown(Cards(), "The cards in hand that came from the right.", of="cards", memory=True)]
    last_card: Annotated[
        int, Shown(Name(nullable=True), "The last card that came from the right.", of="cards", memory=True)
    ]
    ranks_passed: Annotated[Ints, _by_rank("are in `passed`")]
    ranks_received: Annotated[Ints, _by_rank("have come from the right in this deal")]
    ranks_held: Annotated[Ints, _by_rank("are in `hand`", derived=True)]
    cards_short: Annotated[int, Shown(Number(), "How many cards the hand is from the goal.", derived=True)]
