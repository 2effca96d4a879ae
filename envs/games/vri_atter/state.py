"""The house rules and records of Vri åtter."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from kortspill.envs.games.shedding.state import MatchOptions, MatchState, MatchTable, SheddingKnowledge
from kortspill.envs.games.vri_atter.cards import CARDS
from kortspill.envs.rulekit import CARD_COUNT, SUIT_COUNT, SUITS
from kortspill.envs.spec import MAX_SEATS, Direction, Ints, Name, Number, Shown, Stored, Vocabulary, house_rule

# A record holds the rank plus one, so that a blank cell means none.
RankOrNone = Literal["none", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
MOST_PENDING = 8  # what all four twos cost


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
    stack_twos: bool = False
    """A two costs the next player two cards, unless they answer with a two and pass the sum on."""
    ace_all_draw: bool = False
    """An ace makes all the others draw one card."""
    skip_rank: RankOrNone = Field("none", examples=["J", "2", "8", "A"])
    """The rank that skips the next player."""
    reverse_rank: RankOrNone = Field("none", examples=["Q", "2", "8", "J"])
    """The rank that turns the direction of play."""
    eliminate_at: int = Field(0, ge=0, le=100_000)
    """Cards left count against their holder, who is out of the match at this total. With 0 nobody is."""

    @property
    def plays_for_points(self) -> bool:
        return self.target > 0 or self.eliminate_at > 0

    @property
    def has_penalty_points(self) -> bool:
        return self.eliminate_at > 0


class Phase(IntEnum):
    PLAY = 0
    MORE = 1  # add a card of the same rank or pass
    PENALTY = 2  # answer a two with a two, or accept the sum


class VriAtterTable(MatchTable):
    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {
        "cards": CARDS,
        "suits": SUITS,
        "phases": Vocabulary(phase.name.lower() for phase in Phase),
        "ranks": Vocabulary(get_args(RankOrNone)),
    }

    rules: VriAtterOptions
    skip_rank: Annotated[int, house_rule(Name(), of="ranks")]
    reverse_rank: Annotated[int, house_rule(Name(), of="ranks")]

    phase: Annotated[int, Shown(Name(), "What the seat in turn must decide.", of="phases", default="play")]
    suit: Annotated[int, Shown(Name(), "The suit in force.", of="suits")]
    draws: Annotated[int, Shown(Number(CARD_COUNT), "Cards drawn in this turn.", default=0)]
    pending: Annotated[int, Shown(Number(MOST_PENDING), "Cards that the twos just played will cost.", default=0)]
    passes: Annotated[int, Shown(Number(MAX_SEATS), "Passes in a row with nothing to draw.", default=0)]
    gone_out: Annotated[
        Ints, Shown(Number(MAX_SEATS), "1 for the first out, 2 for the next, or 0.", by_seat=True, default=0)
    ]
    direction: Annotated[int, Shown(Direction(), "1 when play goes left, -1 when it goes right.", default=1)]
    skips: Annotated[int, Shown(Number(SUIT_COUNT), "Players that this turn's cards will skip.", default=0)]
    eliminated: Annotated[
        Ints,
        Shown(Number(MAX_SEATS), "1 for the first out of the match, 2 for the next, or 0.", by_seat=True, default=0),
    ]


class VriAtterState(VriAtterTable, MatchState):
    standing: Annotated[Ints, Stored((MAX_SEATS,))]


class VriAtterKnowledge(VriAtterTable, SheddingKnowledge):
    pass
