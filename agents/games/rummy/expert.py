"""`expert-v1`, with what it lacks.

It goes out whenever it surely can, knows the house rules that are newer than `expert-v1`, and has a habit of the
trained bots: it buys on a prospect, before the solver sees a gain.
"""

from kortspill.agents.games.rummy.expert_v1 import (
    ALWAYS,
    GAIN,
    JOKER_GAIN,
    POINT,
    POINT_WHEN_DOWN,
    _neighbours,
    _noise,
)
from kortspill.agents.games.rummy.expert_v1 import _score as first_score
from kortspill.agents.games.rummy.going_out import move_to_go_out
from kortspill.agents.games.rummy.jokers import has_too_many_jokers
from kortspill.agents.games.rummy.stalls import holds_up_the_round
from kortspill.envs.games.rummy import cards
from kortspill.envs.games.rummy.cards import BIT_OF, RANK_OF, is_wild
from kortspill.envs.games.rummy.contract import contract_size
from kortspill.envs.games.rummy.moves import BOUGHT_BY, BUY, DISCARD, EXCHANGE, OPEN_SET, REFUSE, TAKE
from kortspill.envs.games.rummy.options import MOST_HELD
from kortspill.envs.games.rummy.solver import cards_short
from kortspill.envs.games.rummy.state import TO_HAND_ANY_TIME, RummyKnowledge, contract_of, most_bought
from kortspill.envs.games.rummy.survey import survey
from kortspill.envs.rulekit import best_scoring, rule, total, whole
from kortspill.envs.spec import NONE, Ints, Mask

# No gain shows at a smaller table, nor where several discards can be bought at once.
FROM_PLAYERS = 4
# What the top discard is worth besides. It saves points over a match, though it wins fewer of the rounds.
FAR_OFF = 2  # cards short of the contract
PER_SET = 2.2  # for each set in a contract that is far off: any two more cards may pair up
NEIGHBOUR = 4.5  # for each card next to it in suit
PROSPECT = -1.0
WANTED = 5.0  # taken in turn, when it fills a gap in a best plan
LONG_RUN = 5
# Where several discards can be bought in such a round: what each needless card costs, in a deep buy or a large hand.
HARD_TO_SHED = 8.0
LARGE_HAND = 6  # cards beyond the contract


@rule
def _is_hard_to_shed(k: RummyKnowledge) -> bool:
    """With one meld or with long runs, few of the cards that a buy adds can ever be laid."""
    return k.sets + k.runs == 1 or (k.runs > 0 and k.run_length >= LONG_RUN)


@rule
def _prospect(k: RummyKnowledge) -> float:
    if k.players < FROM_PLAYERS or most_bought(k) > 1 or _is_hard_to_shed(k):
        return 0.0
    in_runs = _neighbours(k.hand, k.top) if k.runs and not k.hand[k.top] else 0.0
    return float(PROSPECT + PER_SET * k.sets * (k.short >= FAR_OFF) + NEIGHBOUR * in_runs)


@rule
def _exchange_sets_back(k: RummyKnowledge, card: int) -> bool:
    """Under a limit on jokers, the contract may need the natural card more than the joker."""
    if k.down[k.seat] or k.exchange != TO_HAND_ANY_TIME:
        return False
    hand = cards.hand_of(k.hand, k.rules.wild_twos)
    after, contract = cards.with_jokers(cards.without(hand, whole(BIT_OF[card])), 1), contract_of(k)
    return cards_short(after, contract, survey(after, contract, MOST_HELD)) > k.short


@rule
def _score_of_taking(k: RummyKnowledge, move: int, count: int) -> float:
    is_free = count == 1 and k.seat == k.turn
    if k.down[k.seat]:
        return first_score(k, move) if is_free else -ALWAYS
    if is_wild(k.top, k.rules.wild_twos):
        return -ALWAYS if is_free and has_too_many_jokers(k, 1) else first_score(k, move)
    score = first_score(k, move)
    is_large = k.hand_sizes[k.seat] >= contract_size(contract_of(k)) + LARGE_HAND
    if _is_hard_to_shed(k) and (count > 1 or (is_large and most_bought(k) > 1)):
        score -= HARD_TO_SHED * max(0, 2 * (count - whole(k.seat == k.turn)) - k.to_buy - k.to_buy % 2)
    if k.exchange == TO_HAND_ANY_TIME and k.frees[k.top]:
        score += JOKER_GAIN + GAIN * (k.short > 0 and not k.wanted[k.top])
    return float(score + (WANTED * k.wanted[k.top] if move == TAKE else _prospect(k) if move == BUY else 0.0))


@rule
def _score(k: RummyKnowledge, move: int) -> float:
    if move in (TAKE, REFUSE) or BOUGHT_BY[move]:
        return _score_of_taking(k, move, whole(total(k.request)) if move == REFUSE else max(1, whole(BOUGHT_BY[move])))
    if DISCARD <= move < OPEN_SET and holds_up_the_round(k, move - DISCARD):
        return ALWAYS / 2
    if DISCARD <= move < OPEN_SET and is_wild(move - DISCARD, k.rules.wild_twos):
        if has_too_many_jokers(k, 0) and not (k.rules.liverpool_call and k.fits[move - DISCARD]):
            return float((POINT_WHEN_DOWN if k.down[k.seat] else POINT) * k.points[RANK_OF[move - DISCARD]])
    elif EXCHANGE <= move < DISCARD and _exchange_sets_back(k, move - EXCHANGE):
        return -ALWAYS
    return first_score(k, move)


_best_move = best_scoring(_score, _noise)


@rule
def expert(k: RummyKnowledge, mask: Mask, rng: Ints) -> int:
    move = move_to_go_out(k, mask)
    return _best_move(k, mask, rng) if move == NONE else move
