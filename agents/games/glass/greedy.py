"""The beginner: a random playable card whenever there is one, and the colour it holds most."""

from kortspill.agents.games.uno.greedy import random_play
from kortspill.agents.heuristic.bot import any_move
from kortspill.envs.games.glass.state import GlassKnowledge
from kortspill.envs.jit.compiler import rule
from kortspill.envs.spec.fields import NONE
from kortspill.envs.spec.game import Mask
from kortspill.envs.spec.records import Ints


@rule
def greedy(k: GlassKnowledge, mask: Mask, rng: Ints) -> int:
    move = random_play(k, mask, rng, NONE)
    return any_move(k, mask, rng) if move == NONE else move
