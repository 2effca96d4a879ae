"""The first good expert at contract rummy, frozen as the yardstick.

It keeps the cards that leave it the most live cards to draw, and buys when the solver sees a gain worth the
extra cards. As others get near to going out, it buys less and sheds its dear cards.
"""

from kortspill.envs import rulekit
from kortspill.envs.games.rummy import cards
from kortspill.envs.games.rummy.cards import BIT_OF, CARD_AT_BIT, PLACES, RANK_OF, Hand
from kortspill.envs.games.rummy.moves import BUY, DISCARD, EXCHANGE, LAY_DOWN, LAY_OFF, OPEN_SET, REFUSE, TAKE
from kortspill.envs.games.rummy.options import MOST_HELD
from kortspill.envs.games.rummy.solver import cards_short
from kortspill.envs.games.rummy.state import LAY_AGAIN, Phase, RummyKnowledge, contract_of, most_bought
from kortspill.envs.games.rummy.survey import survey
from kortspill.envs.rulekit import RANK_COUNT, best_scoring, rule, seat_after, suit_of, total, whole
from kortspill.envs.spec import Ints

ALWAYS = 1000.0
# From this turn on it discards ever more at random, to get out of a plan whose cards others hold.
PATIENCE, NOISE_PER_TURN = 120, 0.1

# What a card is worth keeping.
GAP = 20.0
OUT = 0.73
DISCARDED_OUT = 0.22
RUN_NEIGHBOUR = 0.55
SET_NEIGHBOUR = 0.33
FITS = 3.4
FREES = 12.0
NEAR_FIT = 0.96
FEEDS_NEXT = 0.87
FITS_NEXT = 4.7
POINT = 0.12
POINT_IN_DANGER = 0.2
POINT_WHEN_DOWN = 0.64

# What a purchase is worth.
GAIN = 10.0
JOKER_GAIN = 8.1
NEEDED_CARD = 2.0
BLIND_CARD = 0.37
EXTRA_CARD = 2.8
EXTRA_CARD_IN_DANGER = 2.2
EXTRA_CARD_IN_BIG_HAND = 0.12
LOST_DRAW = 1.7


@rule
def _danger(k: RummyKnowledge) -> float:
    """From 0 toward 1, as the others go down and run out of cards."""
    danger = 0.0
    for seat in range(k.players):
        if seat != k.seat and k.down[seat]:
            danger = max(danger, 2 / (1 + k.hand_sizes[seat]))
    return danger


@rule
def _live(k: RummyKnowledge, card: int) -> float:
    """The copies that may still come. A discarded one can, after a reshuffle."""
    discarded = k.discards[card]
    for depth in range(most_bought(k) + 1):
        discarded += k.pile[depth] == card
    hidden = k.packs - k.hand[card] - k.melded[card] - discarded
    for seat in range(k.players):
        hidden -= k.known_cards[seat, card] if seat != k.seat else 0
    return float(hidden + DISCARDED_OUT * discarded)


@rule
def _outs(k: RummyKnowledge, wanted: int) -> float:
    outs = 0.0
    while wanted:
        outs += _live(k, whole(CARD_AT_BIT[rulekit.lowest_bit(wanted)]))
        wanted &= wanted - 1
    return outs


@rule
def _neighbours(counts: Ints, card: int) -> float:
    """The cards one place from this one in its suit, and half of those two places away."""
    near, own = 0.0, RANK_OF[card] + 1
    for steps in (-2, -1, 1, 2):
        place = steps if own == RANK_COUNT and steps > 0 else own + steps
        if 0 <= place < PLACES and counts[cards.card_at(suit_of(card), place)]:
            near += 1 / abs(steps)
    return near


@rule
def _company(k: RummyKnowledge, counts: Ints, card: int, own: int) -> float:
    """How well the card goes with these cards under the round's contract. `own` is 1 if it is among them."""
    in_runs = RUN_NEIGHBOUR * _neighbours(counts, card) if k.runs and counts[card] == own else 0.0
    in_sets = SET_NEIGHBOUR * min(2, rulekit.count_rank(counts, whole(RANK_OF[card])) - own) if k.sets else 0.0
    return float(in_runs + in_sets)


@rule
def _value_of_keeping(k: RummyKnowledge, card: int) -> float:
    if cards.is_wild(card, k.rules.wild_twos):
        return 10 * GAP
    if k.rules.liverpool_call and k.fits[card]:
        return float(GAP * (1 + k.needed[card]))
    following, points = seat_after(k, k.seat, 1), k.points[RANK_OF[card]]
    if k.down[following]:
        value = FITS_NEXT * (k.fits[card] or k.frees[card])
    else:
        value = FEEDS_NEXT * _company(k, k.known_cards[following], card, 0)
    near_fit = NEAR_FIT * min(1.0, _neighbours(k.fits, card)) * (_neighbours(k.melded, card) > 0)
    if k.down[k.seat]:
        return float(value + near_fit - POINT_WHEN_DOWN * points)
    value += (FITS * k.fits[card] + FREES * k.frees[card] + near_fit * (not k.fits[card]) / 2) / (1 + k.short)
    value += _company(k, k.hand, card, 1) - (POINT + POINT_IN_DANGER * _danger(k)) * points
    if k.used[card]:
        hand, contract = cards.hand_of(k.hand, k.rules.wild_twos), contract_of(k)
        before = survey(hand, contract, whole(k.gaps))
        after = survey(cards.without(hand, whole(BIT_OF[card])), contract, whole(k.gaps) + 1)
        lost_outs = _outs(k, before.wanted) - _outs(k, after.wanted)
        value += GAP * (after.gaps - before.gaps) + OUT * (lost_outs if after.gaps == before.gaps else lost_outs / 4)
    return float(value)


@rule
def _with_card(k: RummyKnowledge, hand: Hand, card: int) -> Hand:
    if cards.is_wild(card, k.rules.wild_twos) or (k.exchange == LAY_AGAIN and k.frees[card]):
        return cards.with_jokers(hand, 1)
    bit = whole(BIT_OF[card])
    return Hand(hand.once | bit, hand.twice | hand.once & bit, hand.thrice | hand.twice & bit, hand.jokers)


@rule
def _value_of_taking(k: RummyKnowledge, count: int) -> float:
    """Against drawing from the stock in turn, or doing nothing out of turn."""
    in_turn = k.seat == k.turn
    if k.down[k.seat]:
        return 1.0 if k.fits[k.top] or k.frees[k.top] else -1.0
    before = hand = cards.hand_of(k.hand, k.rules.wild_twos)
    dead_weight = 0
    for depth in range(count):
        hand = _with_card(k, hand, whole(k.pile[depth]))
        dead_weight += 1 - k.fits[k.pile[depth]]
    contract = contract_of(k)
    gain = k.short - cards_short(hand, contract, survey(hand, contract, MOST_HELD))
    blind = count - whole(in_turn)
    needed = min(2 * blind, k.to_buy + k.to_buy % 2)
    if k.at_once and 2 * blind > needed:
        return -ALWAYS
    cost = EXTRA_CARD + EXTRA_CARD_IN_DANGER * _danger(k) + EXTRA_CARD_IN_BIG_HAND * (k.hand_sizes[k.seat] - 10)
    value = GAIN * gain + JOKER_GAIN * (hand.jokers - before.jokers) + BLIND_CARD * blind * k.short
    value += NEEDED_CARD * needed * (1 + k.turns / 20) - cost * (2 * blind - needed) / 2
    return float(value - cost * max(0, dead_weight - gain) / 2 - LOST_DRAW * (in_turn and blind == 0))


@rule
def _score(k: RummyKnowledge, move: int) -> float:
    if move >= OPEN_SET:
        return -2 * ALWAYS
    if move >= DISCARD:
        return -_value_of_keeping(k, move - DISCARD)
    if move >= EXCHANGE:
        return 2 * ALWAYS
    if move >= LAY_OFF:
        return (1 if cards.is_wild(move - LAY_OFF, k.rules.wild_twos) else 3) * ALWAYS
    if move == LAY_DOWN:
        return 3 * ALWAYS
    if move >= BUY or move == TAKE:
        return _value_of_taking(k, 1 if move == TAKE else move - BUY + 1)
    return _value_of_taking(k, total(k.request)) if move == REFUSE else 0.0


@rule
def _noise(k: RummyKnowledge) -> float:
    return min(2 * GAP, NOISE_PER_TURN * max(0, k.turns - PATIENCE)) if k.phase == Phase.PLAY else 0.0


expert_v1 = best_scoring(_score, _noise)
