"""Krig has one move, so its bots are all the same."""

from kortspill.agents.heuristic.bot import any_move
from kortspill.agents.neural.levels import LEVEL_NAMES

BOTS = dict.fromkeys(("greedy", "expert", "expert-v1", *LEVEL_NAMES), any_move)
