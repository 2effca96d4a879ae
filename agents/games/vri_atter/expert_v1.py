"""The yardstick that strength is measured against. It is frozen: a better expert goes in a file of its own.

It scores each legal move by a few habits of good players. Their weights were tuned by play.
"""

from kortspill.envs.games.vri_atter.cards import ACCEPT, CARD_PLAYED, DRAW, PASS, SUIT_PLAYED, TWO, count_suit, is_eight
from kortspill.envs.games.vri_atter.seats import next_in_play
from kortspill.envs.games.vri_atter.state import Phase, VriAtterKnowledge
from kortspill.envs.rulekit import best_scoring, count_rank, rank_of, rule
from kortspill.envs.spec import NONE

# The suit left in force
OWN_CARD = 1.0  # for each card of it still in hand
CAN_FOLLOW = 3.1  # for holding any
NEXT_LACKS = 1.8  # the next player drew on it
NEXT_LEFT = 0.5  # the next player changed away from it
DISCARDED = 0.3  # for each card of it in the pile

# The card
RANK_GONE = 0.6  # for each card of its rank in the pile: the next player cannot answer with that one
KEEP_EIGHT = -8.7
DRAW_INSTEAD = -10.2
DRAW_AGAIN = -1.0  # for each card already drawn in this turn
DRAW_IN_DANGER = -5.6  # times how near the next player is to going out
KEEP_DRAWN = -1.2  # passing with a card that fits
EXTRA_CARD = 3.0  # with several_at_once, for each more of the rank that can go with it
TWO_HITS = 2.0  # with twos_draw_two, times how near the next player is to going out
WINS = 100.0


@rule
def _danger(k: VriAtterKnowledge) -> float:
    """How near the next player is to going out: 1 with one card."""
    return float(1 / max(k.hand_sizes[next_in_play(k, k.seat)], 1))


@rule
def _play_score(k: VriAtterKnowledge, card: int, suit: int) -> float:
    if k.hand_sizes[k.seat] == 1:
        return WINS
    opponent = next_in_play(k, k.seat)
    own = count_suit(k.hand, suit) - int(not is_eight(card))
    twins = count_rank(k.hand, rank_of(card)) - 1
    score = OWN_CARD * own + CAN_FOLLOW * (own > 0) + DISCARDED * count_suit(k.discards, suit)
    if k.drew_on[opponent, suit] != NONE:
        score += NEXT_LACKS / (1 + k.drew_on[opponent, suit])
    elif k.changed_from[opponent] == suit:
        score += NEXT_LEFT
    if is_eight(card):
        # An eight that may not be the last card has to go before that.
        stranded = not k.rules.finish_on_eight and k.hand_sizes[k.seat] <= twins + 2
        goes_out = k.rules.several_at_once and k.rules.finish_on_eight and k.hand_sizes[k.seat] == twins + 1
        return score + (-KEEP_EIGHT if stranded or goes_out else KEEP_EIGHT)
    if k.phase == Phase.MORE and twins > 0:
        # The last of the rank sets the suit, so the best suit waits.
        return -score
    score += EXTRA_CARD * twins * k.rules.several_at_once
    score += RANK_GONE * count_rank(k.discards, rank_of(card))
    return score + TWO_HITS * _danger(k) * (k.rules.twos_draw_two and rank_of(card) == TWO)


@rule
def _score(k: VriAtterKnowledge, move: int) -> float:
    if move == DRAW:
        return DRAW_INSTEAD + DRAW_AGAIN * k.draws + DRAW_IN_DANGER * _danger(k)
    if move == ACCEPT:
        return -WINS
    if move == PASS:
        if k.phase == Phase.MORE:
            return 0.0 if is_eight(k.top) else -WINS
        return KEEP_DRAWN + DRAW_IN_DANGER * _danger(k)
    return _play_score(k, CARD_PLAYED[move], SUIT_PLAYED[move])


expert_v1 = best_scoring(_score)
