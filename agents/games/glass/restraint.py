"""The moves that a player would call absurd in Glass."""

from kortspill.agents.games.uno.colour_restraint import name_held_colour, restrain_colours
from kortspill.agents.games.uno.traits import JUMP_IN, REVERSE_SKIPS, SEVERAL, STACKS, ZERO_ROTATES
from kortspill.envs.games.glass.state import NAME_COLOUR, GlassKnowledge, Phase
from kortspill.envs.rulekit import rule
from kortspill.envs.spec import Ints

TRAITS = SEVERAL | JUMP_IN | STACKS | ZERO_ROTATES


@rule
def restrain(k: GlassKnowledge, mask: Ints) -> None:
    if k.phase == Phase.COLOUR:
        name_held_colour(k, mask, NAME_COLOUR)
    else:
        restrain_colours(k, mask, TRAITS + REVERSE_SKIPS * k.rules.reverse_skips)
