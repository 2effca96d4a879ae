"""A response to a bot that needs no training: a search whose rollouts play as that bot does."""

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.agents.naming import MASTER
from kortspill.agents.search.bot import SearchBot
from kortspill.agents.search.budget import MASTERS_BUDGET
from kortspill.envs.engine.variant import Variant
from kortspill.eval.runner import Runner, is_users, without_search

# A searched move takes about as long as training takes for so many decisions.
DECISIONS_A_SEARCH = 1500
SAMPLE_GAMES, FEWEST_GAMES = 16, 20


def search_against(target: Bot, seed: int) -> SearchBot:
    base = without_search(target)
    return SearchBot(f"{MASTER}:{base.name}", base, MASTERS_BUDGET, seed)


def games_in_same_time(variant: Variant, target: Bot, decisions: int) -> int:
    """How many the search plays in about the time of so much training. It is 0 for a bot whose pace is unknown."""
    base = without_search(target)
    if decisions < DECISIONS_A_SEARCH * FEWEST_GAMES or is_users(base) or not search_against(base, 0).searcher:
        return 0
    seating = np.zeros((SAMPLE_GAMES, variant.players), np.int8)
    moves = Runner(variant, [base], 0).play(seating, np.arange(SAMPLE_GAMES)).moves.sum() / seating.size
    games = int(decisions / DECISIONS_A_SEARCH / moves)
    return games if games >= FEWEST_GAMES else 0
