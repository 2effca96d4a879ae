"""The cards, moves, house rules and records of Glass."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, ClassVar

from kortspill.envs.games.uno import cards as uno
from kortspill.envs.games.uno.state import ColourKnowledge, ColourState, ColourTable
from kortspill.envs.rulekit import Silence
from kortspill.envs.spec import Flag, Moves, Number, Options, Shown, Vocabulary

# Uno's first cards and plays, under the same numbers.
CARDS = Vocabulary(uno.CARDS.names[: uno.SHUFFLE], uno.CARDS.groups[: uno.SHUFFLE])
PACK = uno.PACKS[uno.CLASSIC, : uno.SHUFFLE].copy()
DRAW, PASS, ACCEPT, DECLINE = range(uno.wild_move(uno.SHUFFLE, 0), uno.wild_move(uno.SHUFFLE, 0) + 4)
MOVES = Moves(uno.MOVES[move] for move in (*range(DRAW), uno.DRAW, uno.PASS, uno.ACCEPT, uno.DECLINE))


class GlassOptions(Options):
    four_on_four: bool = True
    """A +4 may be answered with a +4."""
    reverse_skips: bool = True
    """With two players, Reverse acts as Skip."""


class Phase(IntEnum):
    PLAY = 0
    DRAWN = 1  # play the drawn card, draw a second or pass
    PENALTY = 2  # add to the stack or accept it
    MORE = 3  # add a card of the same number or pass


class GlassTable(ColourTable, Silence):
    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {
        "cards": CARDS,
        "suits": uno.COLOURS,
        "phases": Vocabulary(phase.name.lower() for phase in Phase),
    }

    rules: GlassOptions
    draws: Annotated[int, Shown(Number(2), "Draws in this turn, penalties aside.", default=0)]
    laid: Annotated[int, Shown(Number(8), "In the phase `more`: cards played so far in this turn.", default=0)]
    stuck: Annotated[
        bool, Shown(Flag(), "Whether the seat in turn drew two for a last card that it could not play.", default=False)
    ]


class GlassState(GlassTable, ColourState):
    pass


class GlassKnowledge(GlassTable, ColourKnowledge):
    pass
