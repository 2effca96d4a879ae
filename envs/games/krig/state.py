"""The house rules and records of Krig."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, ClassVar, Literal, get_args

import numpy as np

from kortspill.envs import spec
from kortspill.envs.rulekit import CARD_COUNT, CARD_NAMES
from kortspill.envs.spec import Ints, Name, Number, Shown, Stored, Vocabulary

MOST_PLAYERS = 4

ShortName = Literal["loses", "last-card"]
PickupName = Literal["shuffled", "winner-first"]
WarName = Literal["all", "tied"]


class Short(IntEnum):
    LOSES = 0
    LAST_CARD = 1


class Pickup(IntEnum):
    SHUFFLED = 0
    WINNER_FIRST = 1


class War(IntEnum):
    ALL = 0
    TIED = 1


class KrigOptions(spec.Options):
    max_turns: spec.TurnCap = 10_000
    """Battles after which the game is stopped, and the most cards win."""
    face_down: Literal[3, 1] = 3
    """Cards that each player lays face down in a war."""
    short: ShortName = "loses"
    """A player with too few cards for a war is out, or turns their last card."""
    pickup: PickupName = "shuffled"
    """The pot is shuffled, or goes under with the winner's cards first."""
    teams: bool = False
    """Four players play as two teams, with partners opposite."""
    war: WarName = "all"
    """Everyone fights a war, or only those who tied."""


class KrigTable(spec.Table):
    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {
        "cards": Vocabulary(CARD_NAMES),
        "shorts": Vocabulary(get_args(ShortName)),
        "pickups": Vocabulary(get_args(PickupName)),
        "fighters": Vocabulary(get_args(WarName)),
    }
    max_seats: ClassVar[int] = MOST_PLAYERS

    rules: KrigOptions
    short: Annotated[int, spec.house_rule(Name(), of="shorts")]
    pickup: Annotated[int, spec.house_rule(Name(), of="pickups")]
    war: Annotated[int, spec.house_rule(Name(), of="fighters")]
    turned: Annotated[
        Ints,
        Shown(
            Name(nullable=True),
            "The seat's card among those that decided the last battle, or null if it turned none of them.",
            of="cards",
            by_seat=True,
            default=None,
        ),
    ]
    wars: Annotated[int, Shown(Number(CARD_COUNT), "Wars in the last battle.", default=0)]
    out_in: Annotated[Ints, Shown(Number(), "The turn that put the seat out, from 1, or 0.", by_seat=True, default=0)]


class KrigState(KrigTable, spec.State):
    # Each pile is a ring of `hand_sizes` cards that starts at `tops`.
    piles: Annotated[Ints, Stored((MOST_PLAYERS, "cards"), np.int16)]
    tops: Annotated[Ints, Stored((MOST_PLAYERS,))]
    # What each seat has laid in this battle, in order.
    laid: Annotated[Ints, Stored((MOST_PLAYERS, "cards"), np.int16)]
    laid_sizes: Annotated[Ints, Stored((MOST_PLAYERS,))]
    # The odd card of three players, and a last pot that nobody won.
    aside: Annotated[Ints, Stored(("cards",), np.int16)]
    aside_size: int
    standing: Annotated[Ints, Stored((MOST_PLAYERS,))]


class KrigKnowledge(KrigTable, spec.Knowledge):
    pass
