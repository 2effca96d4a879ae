"""The beginner: it passes a card of the suit, or the rank, that it holds fewest of."""

from kortspill.envs.games.gris.goal import count_suit
from kortspill.envs.games.gris.state import SIGN, Goal, GrisKnowledge
from kortspill.envs.rulekit import best_scoring, count_rank, rank_of, rule, suit_of


@rule
def _score(k: GrisKnowledge, move: int) -> float:
    if move == SIGN:
        return 0
    return -count_suit(k.hand, suit_of(move)) if k.goal == Goal.SUIT else -count_rank(k.hand, rank_of(move))


greedy = best_scoring(_score)
