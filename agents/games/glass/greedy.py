"""The beginner: a random playable card whenever there is one, and the colour it holds most."""

from kortspill.agents.games.uno.greedy import longest_colour, random_play
from kortspill.envs.games.glass.state import NAME_COLOUR, GlassKnowledge
from kortspill.envs.rulekit import any_move, rule
from kortspill.envs.spec import NONE, Ints, Mask


@rule
def greedy(k: GlassKnowledge, mask: Mask, rng: Ints) -> int:
    if mask[NAME_COLOUR]:
        move = NAME_COLOUR + longest_colour(k.hand, rng)
        return move if mask[move] else NAME_COLOUR
    move = random_play(k, mask, rng, NONE)
    return any_move(k, mask, rng) if move == NONE else move
