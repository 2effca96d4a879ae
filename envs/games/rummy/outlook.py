"""What a discard or a buy would do to a hand that is not yet down.

An *out* is a copy of a wanted card that the viewer has not seen.
"""

from kortspill.envs.games.rummy import cards
from kortspill.envs.games.rummy.cards import BIT_OF, CARD_AT_BIT, JOKER, KINDS_OF_CARD, RANK_OF, TWO, Hand, is_wild
from kortspill.envs.games.rummy.contract import Contract
from kortspill.envs.games.rummy.options import MOST_HELD
from kortspill.envs.games.rummy.solver import cards_short
from kortspill.envs.games.rummy.state import LAY_AGAIN, Phase, RummyKnowledge, most_bought
from kortspill.envs.games.rummy.survey import Survey, survey
from kortspill.envs.rulekit import (
    CARD_COUNT,
    RANK_COUNT,
    Scratch,
    count_bits,
    fill,
    lowest_bit,
    rule,
    scratch,
    total,
    whole,
)
from kortspill.envs.spec import NONE


@rule
def read_outlook(k: RummyKnowledge, hand: Hand, contract: Contract, best: Survey) -> None:
    """`best` is the hand's survey. It has no plan once the viewer is down."""
    unseen = scratch(1, KINDS_OF_CARD)[0]
    _count_unseen(k, unseen)
    k.outs, k.unseen_wilds = _outs(k, unseen, best.wanted), unseen[JOKER]
    for card in range(TWO, CARD_COUNT if k.rules.wild_twos else 0, RANK_COUNT):
        k.unseen_wilds += unseen[card]
    fill(k.outs_lost, NONE)
    for depth in range(len(k.nearer)):
        k.cards_added[depth] = k.points_added[depth] = k.wilds_added[depth] = NONE
        k.deadwood_added[depth] = k.nearer[depth] = k.outs_after[depth] = NONE
    if k.to_move and not k.down[k.seat]:
        if k.phase < Phase.PLAY:
            _read_buys(k, unseen, hand, contract, best)
        elif k.phase == Phase.PLAY and k.short:
            _read_discards(k, unseen, hand, contract, best)


@rule
def _count_unseen(k: RummyKnowledge, unseen: Scratch) -> None:
    for card in range(len(unseen)):
        unseen[card] = k.packs - k.hand[card] - k.melded[card] - k.discards[card]
    unseen[JOKER] += k.jokers_in_play - k.packs
    for seat in range(k.players):
        if seat != k.seat:
            for card in range(len(unseen)):
                unseen[card] -= k.known_cards[seat, card]
    for depth in range(most_bought(k) + 1):
        if k.pile[depth] != NONE:
            unseen[k.pile[depth]] -= 1
    # A view from an app's own engine may show more copies than the packs have.
    for card in range(len(unseen)):
        unseen[card] = max(unseen[card], 0)


@rule
def _outs(k: RummyKnowledge, unseen: Scratch, wanted: int) -> int:
    outs, left = 0, wanted & ~cards.rank_bits(TWO) if k.rules.wild_twos else wanted
    while left:
        outs += whole(unseen[CARD_AT_BIT[lowest_bit(left)]])
        left &= left - 1
    return outs


@rule
def _read_discards(k: RummyKnowledge, unseen: Scratch, hand: Hand, contract: Contract, best: Survey) -> None:
    left = best.used & best.spare
    while left:
        without = survey(cards.without(hand, left & -left), contract, best.gaps)
        k.outs_lost[CARD_AT_BIT[lowest_bit(left)]] = k.outs - _outs(k, unseen, without.wanted)
        left &= left - 1


@rule
def _read_buys(k: RummyKnowledge, unseen: Scratch, hand: Hand, contract: Contract, best: Survey) -> None:
    asked = whole(total(k.request)) if k.phase == Phase.CONSENT else 0
    short, outs, points, wilds, unfitting = whole(k.short), whole(k.outs), 0, 0, 0
    for depth in range(most_bought(k)):
        card = whole(k.pile[depth])
        if card == NONE or 0 < asked <= depth:
            break
        is_joker = is_wild(card, k.rules.wild_twos) or (k.exchange == LAY_AGAIN and k.frees[card] != 0)
        hand = cards.with_card(hand, JOKER if is_joker else card, False)
        # A survey is dear, and any other card can at most tie a new plan with the best.
        if depth == 0 or is_joker or best.wanted & BIT_OF[card]:
            best = survey(hand, contract, MOST_HELD)
            short, outs = cards_short(hand, contract, best), _outs(k, unseen, best.wanted)
        points, wilds = points + whole(k.points[RANK_OF[card]]), wilds + whole(is_joker)
        unfitting |= 0 if is_joker or k.fits[card] else whole(BIT_OF[card])
        if depth + 1 >= asked:
            k.cards_added[depth] = 2 * (depth + 1) - whole(k.seat == k.turn)
            k.points_added[depth], k.wilds_added[depth] = points, wilds
            k.deadwood_added[depth] = count_bits(unfitting & ~best.used)
            k.nearer[depth], k.outs_after[depth] = k.short - short, outs
