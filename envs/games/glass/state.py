"""The cards, moves, house rules and records of Glass."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, ClassVar, Literal, get_args

from kortspill.envs.games.uno import cards as uno
from kortspill.envs.games.uno.state import ColourKnowledge, ColourState, ColourTable
from kortspill.envs.rulekit import Silence
from kortspill.envs.spec import Flag, Moves, Name, Number, Options, Shown, Vocabulary, house_rule

# Uno's first cards and plays, under the same numbers.
CARDS = Vocabulary(uno.CARDS.names[: uno.SHUFFLE], uno.CARDS.groups[: uno.SHUFFLE])
PACK = uno.PACKS[uno.CLASSIC, : uno.SHUFFLE].copy()
DRAW, PASS, ACCEPT, DECLINE, NAME_COLOUR = range(uno.wild_move(uno.SHUFFLE, 0), uno.wild_move(uno.SHUFFLE, 0) + 5)
MOVES = Moves(
    uno.MOVES[move]
    for move in (*range(DRAW), uno.DRAW, uno.PASS, uno.ACCEPT, uno.DECLINE, *range(uno.NAME_COLOUR, uno.SWAP_WITH_NEXT))
)

FirstCard = Literal["number", "any"]
ANY_CARD = get_args(FirstCard).index("any")


class GlassOptions(Options):
    four_on_four: bool = True
    """A +4 may be answered with a +4."""
    reverse_skips: bool = True
    """With two players, Reverse acts as Skip."""
    first_card: FirstCard = "number"
    """What may start the pile: only a number, or any card, with its effect as in Uno."""


class Phase(IntEnum):
    PLAY = 0
    DRAWN = 1  # play the drawn card, draw a second or pass
    PENALTY = 2  # add to the stack or accept it
    MORE = 3  # add a card of the same number or pass
    COLOUR = 4  # name the colour of a wild that starts the pile


class GlassTable(ColourTable, Silence):
    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {
        "cards": CARDS,
        "suits": uno.COLOURS,
        "phases": Vocabulary(phase.name.lower() for phase in Phase),
        "first_cards": Vocabulary(get_args(FirstCard)),
    }

    rules: GlassOptions
    first_card: Annotated[int, house_rule(Name(), of="first_cards")]
    draws: Annotated[int, Shown(Number(2), "Draws in this turn, penalties aside.", default=0)]
    stuck: Annotated[
        bool, Shown(Flag(), "Whether the seat in turn drew two for a last card that it could not play.", default=False)
    ]


class GlassState(GlassTable, ColourState):
    pass


class GlassKnowledge(GlassTable, ColourKnowledge):
    pass
