"""The moves, house rules and records of Idioten."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Annotated, Any, ClassVar, Literal, get_args

import numpy as np
from pydantic import Field, field_validator

from kortspill.envs import spec
from kortspill.envs.rulekit import CARD_COUNT, CARD_NAMES, RANK_COUNT, RANKS, SUIT_COUNT
from kortspill.envs.spec import Cards, Direction, Ints, Name, NameByName, Number, Shown, Stored, Vocabulary

MOST_PLAYERS = 5
ROW = 3  # cards face down, face up and in hand

# A play's number is 4 times its rank, plus one less than its count.
_OF_RANK = {rank: CARD_NAMES[number::RANK_COUNT] for number, rank in enumerate(RANKS)}
MOVES = spec.Moves(
    [
        *(
            spec.Move(f"play {rank}{times}", "play", rank=rank, count=count, needs=cards)
            for rank, cards in _OF_RANK.items()
            for count, times in enumerate(("", " x2", " x3", " x4"), 1)
        ),
        *(spec.Move(name, name) for name in ("take", "chance", "blind")),
        *(spec.Move(f"face-up {rank}", "face-up", rank=rank, needs=cards) for rank, cards in _OF_RANK.items()),
    ]
)
TAKE, CHANCE, BLIND, LAY_FACE_UP = range(RANK_COUNT * SUIT_COUNT, RANK_COUNT * SUIT_COUNT + 4)

Rank = Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
PowerName = Literal["reset", "burn", "transparent", "lower", "skip", "reverse"]
USUAL_POWERS: dict[Rank, PowerName] = {"2": "reset", "10": "burn"}


class Power(IntEnum):
    """The first three go on anything."""

    RESET = 0
    BURN = 1
    TRANSPARENT = 2
    LOWER = 3
    SKIP = 4
    REVERSE = 5


class IdiotenOptions(spec.Options):
    swap: bool = True
    """Players may swap hand and face-up cards before play starts."""
    chance: bool = True
    """A player may chance the top card of the stock."""
    powers: dict[Rank, PowerName] = Field(
        USUAL_POWERS,
        examples=[{"2": "reset", "3": "transparent", "7": "lower", "8": "skip", "10": "burn", "J": "reverse"}, {}],
    )
    """The special cards. What you give replaces the default whole, so a rank that you leave out has no power."""
    no_finish: list[Rank] = Field([], examples=[["2", "10", "A"]])
    """Ranks that a player cannot go out on."""

    @field_validator("powers", "no_finish", mode="before")
    @classmethod
    def _read_ranks(cls, value: Any) -> Any:
        """A rank may be typed as 10 or as j."""
        if isinstance(value, Mapping):
            return {str(rank).upper(): str(power).lower() for rank, power in value.items()}
        return list(dict.fromkeys(str(rank).upper() for rank in value)) if isinstance(value, list | tuple) else value

    def remarks(self) -> Iterator[str]:
        if self.powers == USUAL_POWERS:
            return
        named = ", ".join(f"{rank} = {self.powers[rank]}" for rank in get_args(Rank) if rank in self.powers)
        remark = f"The only cards with powers are: {named}." if named else "No card has a power."
        if lost := [rank for rank in USUAL_POWERS if rank not in self.powers]:
            ranks, usual = " and the ".join(lost), ", ".join(f"{rank} = {USUAL_POWERS[rank]}" for rank in lost)
            remark += (
                f" The house rule 'powers' replaces the default, which leaves the {ranks} without a power."
                f" If that is not meant, add {usual}."
            )
        yield remark


class Phase(IntEnum):
    PLAY = 0
    SWAP = 1  # choose the face-up cards


class IdiotenTable(spec.Table):
    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {
        "cards": Vocabulary(CARD_NAMES),
        "ranks": Vocabulary(RANKS),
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
    stock_size: Annotated[int, Shown(Number(CARD_COUNT), "Cards in the stock.")]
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
    stock: Annotated[Ints, Stored(("cards",), np.int16)]


class IdiotenKnowledge(IdiotenTable, spec.Knowledge):
    pass
