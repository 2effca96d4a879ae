"""The house rules and records of Vri åtter."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, ClassVar

from pydantic import Field

from kortspill.envs.games.shedding.state import MatchOptions, MatchState, MatchTable, SheddingKnowledge
from kortspill.envs.games.vri_atter.cards import CARDS
from kortspill.envs.rulekit import CARD_COUNT, SUITS
from kortspill.envs.spec import MAX_SEATS, Ints, Name, Number, Shown, Stored, Vocabulary


class VriAtterOptions(MatchOptions):
    hand_size: int = Field(5, ge=5, le=8)
    """Cards dealt to each player."""
    max_draws: int = Field(3, ge=1, le=CARD_COUNT)
    """Cards that a player may draw in one turn."""
    draw_when_able: bool = True
    """A player who could play may draw all the same."""
    several_at_once: bool = False
    """Several cards of one rank may be played in one turn."""
    eight_on_eight: bool = True
    """An eight may be played on an eight."""
    finish_on_eight: bool = True
    """The last card may be an eight."""
    twos_draw_two: bool = False
    """A two makes the next player draw two cards."""
    play_on: bool = False
    """The deal goes on until one player is left, which decides the lower places."""


class Phase(IntEnum):
    PLAY = 0
    MORE = 1  # add a card of the same rank or pass


class VriAtterTable(MatchTable):
    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {
        "cards": CARDS,
        "suits": SUITS,
        "phases": Vocabulary(phase.name.lower() for phase in Phase),
    }

    rules: VriAtterOptions
    phase: Annotated[int, Shown(Name(), "What the seat in turn must decide.", of="phases", default="play")]
    suit: Annotated[int, Shown(Name(), "The suit in force.", of="suits")]
    draws: Annotated[int, Shown(Number(CARD_COUNT), "Cards drawn in this turn.", default=0)]
    pending: Annotated[int, Shown(Number(8), "Cards that this turn's twos cost the next player.", default=0)]
    passes: Annotated[int, Shown(Number(MAX_SEATS), "Passes in a row with nothing to draw.", default=0)]
    gone_out: Annotated[
        Ints, Shown(Number(MAX_SEATS), "1 for the first out, 2 for the next, or 0.", by_seat=True, default=0)
    ]


class VriAtterState(VriAtterTable, MatchState):
    standing: Annotated[Ints, Stored((MAX_SEATS,))]


class VriAtterKnowledge(VriAtterTable, SheddingKnowledge):
    pass
