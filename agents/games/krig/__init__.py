"""Krig has one move, so its bots are all the same."""

from kortspill.envs.rulekit import any_move

BOTS = dict.fromkeys(("greedy", "expert", "expert-v1", "beginner", "easy", "medium", "hard-v1", "hard"), any_move)
