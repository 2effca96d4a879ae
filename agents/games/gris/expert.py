"""The best rule-based bot. It collects a suit as `expert-v1` does, and plays like `greedy` once a deal drags on.

For four of a kind it keeps its best ranks, and chooses among the rest by habits whose weights were tuned by play.
"""

from kortspill.agents.games.gris.expert_v1 import expert_v1
from kortspill.agents.games.gris.greedy import greedy
from kortspill.agents.games.gris.patience import drags_on
from kortspill.envs.games.gris.goal import cards_short
from kortspill.envs.games.gris.state import SIGN, Goal, GrisKnowledge
from kortspill.envs.rulekit import CARD_COUNT, RANK_COUNT, SUIT_COUNT, best_scoring, count_rank, rank_of, rule
from kortspill.envs.spec import NONE, Ints, Mask

# How readily a card is passed
COLLECTED = -100.0  # no rank in hand has more cards
SECOND_COPY = 6.0  # another of its rank stays in hand, and still keeps everyone else from that four
FROM_RIGHT = -3.0  # the right does not want its rank, so more may come
JUST_CAME = -1.0
RANK_PASSED = -2.0  # the left has been given one of its rank already
RANK_KEPT = -1.0  # that card is overdue

# With hands of four and so many players, it pays better to keep rejecting one rank.
LARGE_TABLE = 5


@rule
def _rank_score(k: GrisKnowledge, move: int) -> float:
    if move == SIGN:
        return 0.0
    held = count_rank(k.hand, rank_of(move))
    score = COLLECTED * (held == SUIT_COUNT - cards_short(k, k.hand))
    oldest, just_passed = NONE, False
    for card in range(rank_of(move), CARD_COUNT, RANK_COUNT):
        oldest = max(oldest, k.passed[card])
        just_passed = just_passed or k.passed[card] == 0
    if k.rules.hand_size == SUIT_COUNT and k.players >= LARGE_TABLE:
        return float(score + just_passed)
    score += SECOND_COPY * (held > 1) + FROM_RIGHT * k.from_right[move] + JUST_CAME * (move == k.last_card)
    return float(score + RANK_PASSED * (oldest != NONE) + RANK_KEPT * (oldest >= k.players - 1))


_collect_rank = best_scoring(_rank_score)


@rule
def expert(k: GrisKnowledge, mask: Mask, rng: Ints) -> int:
    if drags_on(k):
        return greedy(k, mask, rng)
    return expert_v1(k, mask, rng) if k.goal == Goal.SUIT else _collect_rank(k, mask, rng)
