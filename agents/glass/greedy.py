"""The beginner: a random playable card whenever there is one, and the colour it holds most."""

from kortspill.agents.rule_bot import any_move
from kortspill.agents.uno.greedy import random_play
from kortspill.envs.compiler import rule
from kortspill.envs.fields import NONE
from kortspill.envs.game import Mask
from kortspill.envs.glass.state import GlassKnowledge
from kortspill.envs.records import Ints


@rule
def greedy(k: GlassKnowledge, mask: Mask, dice: Ints) -> int:
    move = random_play(k, mask, dice, NONE)
    return any_move(k, mask, dice) if move == NONE else move
