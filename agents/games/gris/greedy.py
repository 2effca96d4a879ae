"""The beginner: it passes a card of the suit, or the rank, that it holds fewest of, unless it is giving way."""

from kortspill.agents.games.gris.patience import gives_way
from kortspill.envs.games.gris.goal import count_alike
from kortspill.envs.games.gris.state import SIGN, GrisKnowledge
from kortspill.envs.rulekit import best_scoring, rule


@rule
def plain_score(k: GrisKnowledge, move: int) -> float:
    if move == SIGN:
        return 0
    held = count_alike(k, k.hand, move)
    return held if gives_way(k) else -held


greedy = best_scoring(plain_score)
