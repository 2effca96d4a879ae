"""Krig has one move, so its bots are all the same."""

from kortspill.envs.rulekit import any_move

NAMES = "greedy", "expert", "expert-v1", "beginner", "easy", "medium", "hard-v1", "hard", "master"
BOTS = dict.fromkeys(NAMES, any_move)
