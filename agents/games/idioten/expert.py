"""`expert-v1`, with a habit of the trained bot: one who holds many cards anyway saves the best of them."""

from kortspill.agents.games.idioten.expert_v1 import _noise
from kortspill.agents.games.idioten.expert_v1 import _score as first_score
from kortspill.envs.games.idioten.rules import goes_on_anything
from kortspill.envs.games.idioten.state import ROW, TAKE, IdiotenKnowledge, Power
from kortspill.envs.rulekit import RANKS, SUIT_COUNT, best_scoring, count_rank, rule, total

SPENDS_RESET = -2.0  # with more cards than a refill gives
# From so many cards in hand, a small pile of good cards is better taken than beaten with a high one.
MANY_CARDS = 5
TAKE_PILE = -8.5
PILE_CARD = -1.0
POOR_CARD = -6.0  # on top of that, for each below a queen
QUEEN = RANKS.index("Q")


@rule
def _score(k: IdiotenKnowledge, move: int) -> float:
    score, held = first_score(k, move), k.hand_sizes[k.seat]
    if move < TAKE and held > ROW and k.powers[move // SUIT_COUNT] == Power.RESET:
        return score + SPENDS_RESET
    if move == TAKE and held >= MANY_CARDS:
        poor = 0
        for rank in range(QUEEN):
            poor += count_rank(k.pile, rank) * int(not goes_on_anything(k, rank))
        return max(score, TAKE_PILE + PILE_CARD * total(k.pile) + POOR_CARD * poor)
    return score


expert = best_scoring(_score, _noise)
