"""The records of Idioten."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, Any, ClassVar, get_args

import numpy as np

from kortspill.envs import spec
from kortspill.envs.games.idioten.cards import CARD_NAMES, MOST_CARDS, RANK_NAMES
from kortspill.envs.games.idioten.options import IdiotenOptions, PowerName
from kortspill.envs.spec import Cards, Direction, Ints, Name, NameByName, Number, Shown, Stored, Vocabulary

MOST_PLAYERS = 8
MOST_WITH_ONE_PACK = 5
ROW = 3  # cards face down, face up and in hand


class Phase(IntEnum):
    PLAY = 0
    SWAP = 1  # choose the face-up cards
    FOLLOW = 2  # with `play_drawn`: add a card just drawn, or pass


class Effect(IntEnum):
    """What playing all of a rank would do."""

    BURNS = 0
    PLAYS_AGAIN = 1  # it skips the only other player
    GOES_OUT = 2
    TAKEN_BACK = 3  # by `no_finish`


class IdiotenTable(spec.Table):
    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {
        "cards": Vocabulary(CARD_NAMES),
        "ranks": Vocabulary(RANK_NAMES),
        "phases": Vocabulary(phase.name.lower() for phase in Phase),
    }
    max_seats: ClassVar[int] = MOST_PLAYERS

    rules: IdiotenOptions
    powers: Annotated[Ints, spec.house_rule(NameByName(get_args(PowerName)), of="ranks")]
    no_finish: Annotated[Ints, spec.house_rule(Cards(), of="ranks")]

    phase: Annotated[int, Shown(Name(), "What the seat in turn must decide.", of="phases", default="play")]
    direction: Annotated[int, Shown(Direction(), "1 when play goes left, -1 when it goes right.", default=1)]
    face_up: Annotated[Ints, Shown(Cards(), "The seat's face-up cards.", of="cards", by_seat=True)]
    face_down: Annotated[Ints, Shown(Number(ROW), "How many face-down cards the seat has.", by_seat=True)]
    gone_out: Annotated[
        Ints, Shown(Number(MOST_PLAYERS), "1 for the first out, 2 for the next, or 0.", by_seat=True, default=0)
    ]
    stock_size: Annotated[int, Shown(Number(MOST_CARDS), "Cards in the stock.")]
    pile: Annotated[Ints, Shown(Cards(), "All cards of the pile, in any order.", of="cards")]
    top: Annotated[int, Shown(Name(nullable=True), "The pile's top card, or null.", of="cards")]
    to_beat: Annotated[
        int, Shown(Name(nullable=True), "The highest-lying rank that is not transparent, or null.", of="ranks")
    ]
    matching: Annotated[int, Shown(Number(2), "Cards of the top card's rank that lie right under it.", default=0)]
    burnt: Annotated[Ints, Shown(Cards(), "Cards that have left play.", of="cards", memory=True)]
    known_cards: Annotated[
        Ints,
        Shown(
            Cards(), "Cards that all saw go into the seat's hand, and not out.", of="cards", by_seat=True, memory=True
        ),
    ]


class IdiotenState(IdiotenTable, spec.State):
    hands: Annotated[Ints, Stored((MOST_PLAYERS, "cards"))]
    # The burnt cards that were made up for a view that forgot them, and so are as unseen as the stock.
    made_up: Annotated[Ints, Stored(("cards",), np.int8, bookkeeping=True)]
    # The next card of each is the last of `face_down` and of `stock_size`.
    blind_cards: Annotated[Ints, Stored((MOST_PLAYERS, ROW), np.int16)]
    stock: Annotated[Ints, Stored((MOST_CARDS,), np.int16)]
    # In the phase "follow": the cards that the seat in turn has just drawn.
    just_drawn: Annotated[Ints, Stored(("cards",), np.int8)]
    takes_by_choice: Annotated[Ints, Stored((MOST_PLAYERS,), bookkeeping=True)]


def _derived(kind: spec.Kind, doc: str, **details: Any) -> Shown:
    return Shown(kind, doc, derived=True, **details)


_PERCENT, _BY_RANK = Number(100), spec.NumberByName()
_EFFECTS = NameByName(tuple(effect.name.lower().replace("_", "-") for effect in Effect))
_KNOWN, _SEEN = ("known_cards",), ("known_cards", "burnt")


class IdiotenKnowledge(IdiotenTable, spec.Knowledge):
    drawn: Annotated[
        Ints, Shown(Cards(), "In the viewer's phase `follow`: the cards that it just drew.", of="cards", default=[])
    ]
    chosen_takes: Annotated[
        int, Shown(Number(), "How often the viewer has picked up the pile when it could have played.", memory=True)
    ]

    seats_in: Annotated[int, _derived(Number(), "How many seats have not gone out.")]
    cards_left: Annotated[Ints, _derived(Number(), "The seat's cards, in hand and on the table.", by_seat=True)]
    pile_size: Annotated[int, _derived(Number(), "Cards in the pile.")]
    unseen: Annotated[
        Ints, _derived(Cards(), "The ranks of the cards that the viewer cannot place.", of="ranks", recalls=_SEEN)
    ]
    fit_chance: Annotated[int, _derived(_PERCENT, "The percentage of `unseen` that fits the pile.", recalls=_SEEN)]

    next_hand_size: Annotated[int, _derived(Number(), "Of the next seat after the viewer that is still in.")]
    next_cards_left: Annotated[int, _derived(Number(), "Of that seat.")]
    next_face_up: Annotated[Ints, _derived(Cards(), "The ranks of that seat's face-up cards.", of="ranks")]
    next_known: Annotated[Ints, _derived(Cards(), "The ranks of that seat's known cards.", of="ranks", recalls=_KNOWN)]

    at_hand: Annotated[
        Ints, _derived(Cards(), "The ranks of the viewer's hand, or with no hand of its face-up cards.", of="ranks")
    ]
    effects: Annotated[Ints, _derived(_EFFECTS, "For a rank at hand: what playing all of it would do.", of="ranks")]
    own_answers: Annotated[
        Ints, _derived(_BY_RANK, "For a rank at hand: how many other cards at hand would go on it.", of="ranks")
    ]
    unseen_answers: Annotated[
        Ints,
        _derived(
            _BY_RANK, "For a rank at hand: the percentage of `unseen` that would go on it.", of="ranks", recalls=_SEEN
        ),
    ]
    stuck_chances: Annotated[
        Ints,
        _derived(
            _BY_RANK,
            "For a rank at hand: the chance, in per cent, that whoever came next could not play on it.",
            of="ranks",
            recalls=_SEEN,
        ),
    ]
