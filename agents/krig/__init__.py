"""Krig has one move, so its bots are all the same."""

from kortspill.agents.levels import LEVEL_NAMES
from kortspill.agents.rule_bot import any_move

BOTS = dict.fromkeys(("greedy", "expert", "expert-v1", *LEVEL_NAMES), any_move)
