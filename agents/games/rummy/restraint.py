"""The moves that a player would call absurd, which trained bots never make."""

from kortspill.agents.games.rummy.expert_v1 import _neighbours
from kortspill.agents.games.rummy.going_out import move_to_go_out
from kortspill.agents.games.rummy.jokers import has_too_many_jokers
from kortspill.agents.games.rummy.stalls import card_to_let_go, holds_up_the_round, is_stuck
from kortspill.envs.games.rummy import cards
from kortspill.envs.games.rummy.cards import JOKER, KINDS_OF_CARD, RANK_OF, is_wild
from kortspill.envs.games.rummy.contract import contract_size
from kortspill.envs.games.rummy.moves import (
    BUYS,
    CONSENT,
    DECLINE,
    DISCARD,
    DRAW,
    EXCHANGE,
    LAY_DOWN,
    LAY_OFF,
    REFUSE,
    TAKE,
)
from kortspill.envs.games.rummy.solver import can_lay
from kortspill.envs.games.rummy.state import Phase, RummyKnowledge, contract_of, most_bought
from kortspill.envs.rulekit import count_rank, fill, rule, seat_after, total, whole
from kortspill.envs.spec import NONE, Mask

FEW_CARDS = 2  # in the hand of a player who is down and about to go out
NEAR = 2  # cards short of the contract
# How far buying may take a hand beyond the contract, and how far where all of it must be laid at once.
MOST_EXTRA, MOST_EXTRA_AT_ONCE = 13, 2
DISCARDS_FOR_A_GAIN = 4
# How bad a discard is. Only the least bad are left.
ENDS_A_STALL, FINE, WASTES_THE_TURN, BREAKS_THE_PLAN, GIVES_A_JOKER = range(5)


@rule
def restrain(k: RummyKnowledge, mask: Mask) -> None:
    move = move_to_go_out(k, mask)
    if move != NONE:
        fill(mask, 0)
        mask[move] = 1
    elif k.phase == Phase.PLAY:
        _restrain_discards(k, mask)
    elif k.phase < Phase.PLAY and k.top != NONE:
        _restrain_taking(k, mask)


@rule
def _is_about_to_end(k: RummyKnowledge) -> bool:
    is_near = False
    for seat in range(k.players):
        is_near |= seat != k.seat and k.down[seat] != 0 and k.hand_sizes[seat] <= FEW_CARDS
    return is_near


@rule
def _restrain_discards(k: RummyKnowledge, mask: Mask) -> None:
    """A turn does not end while there is something to lay."""
    can_meld = mask[LAY_DOWN] != 0 or (k.down[k.seat] != 0 and total(mask[LAY_OFF:DISCARD]) > 0)
    least = whole(GIVES_A_JOKER)
    for card in range(KINDS_OF_CARD):
        if mask[DISCARD + card]:
            least = min(least, _fault(k, mask, card))
    for card in range(KINDS_OF_CARD):
        if mask[DISCARD + card] and (can_meld or _fault(k, mask, card) > least):
            mask[DISCARD + card] = 0


@rule
def _fault(k: RummyKnowledge, mask: Mask, card: int) -> int:
    if holds_up_the_round(k, card) or card == card_to_let_go(k):
        return ENDS_A_STALL
    if is_wild(card, k.rules.wild_twos):
        saves_points = k.short >= NEAR and _is_about_to_end(k) and not k.down[seat_after(k, k.seat, 1)]
        if not (saves_points or has_too_many_jokers(k, 0)):
            return GIVES_A_JOKER
    elif k.needed[card] and 0 < k.short <= NEAR and not (is_stuck(k) or _is_about_to_end(k)):
        return BREAKS_THE_PLAN
    is_called = k.rules.liverpool_call and k.fits[card]
    return WASTES_THE_TURN if card == k.taken or is_called or (card != JOKER and mask[EXCHANGE + card]) else FINE


@rule
def _restrain_taking(k: RummyKnowledge, mask: Mask) -> None:
    if k.phase == Phase.CONSENT:
        if mask[CONSENT] and not _may_take(k, min(max(1, whole(total(k.request))), most_bought(k))):
            mask[REFUSE] = 0
        return
    may_buy = False
    for count in range(1, most_bought(k) + 1):
        if mask[BUYS[count - 1]]:
            mask[BUYS[count - 1]] = _may_take(k, count)
            may_buy |= mask[BUYS[count - 1]] != 0
    if may_buy and k.to_buy and is_stuck(k):
        mask[DRAW] = mask[TAKE] = mask[DECLINE] = 0
    elif mask[TAKE] and _must_take(k):
        mask[DRAW] = 0
    elif mask[DRAW] and not _may_take(k, 1):
        mask[TAKE] = 0


@rule
def _must_take(k: RummyKnowledge) -> bool:
    if k.down[k.seat]:
        return bool(k.fits[k.top])
    if is_wild(k.top, k.rules.wild_twos) and not (has_too_many_jokers(k, 1) or _is_about_to_end(k)):
        return True
    if k.short != 1:
        return False
    hand = cards.hand_of(k.hand, k.rules.wild_twos)
    return can_lay(cards.with_card(hand, whole(k.top), k.rules.wild_twos), contract_of(k), 0)


@rule
def _may_take(k: RummyKnowledge, count: int) -> bool:
    """So many discards, with the penalty cards that they cost this seat."""
    added = 2 * (count - whole(k.seat == k.turn))
    if not added:
        return _has_use_for_top(k)
    if k.down[k.seat]:
        all_fit = k.seat == k.turn
        for depth in range(count):
            all_fit &= k.pile[depth] != NONE and k.fits[k.pile[depth]] != 0
        return bool(all_fit)
    if added <= k.to_buy + k.to_buy % 2:
        return not _leaves_too_few_buys(k, added)
    gains, extra = k.gains[count - 1], k.hand_sizes[k.seat] + 1 + added - contract_size(contract_of(k))
    if extra > (MOST_EXTRA_AT_ONCE if k.at_once else MOST_EXTRA):
        return False
    if gains <= 0 and (k.at_once or k.short == 0 or _is_about_to_end(k)):
        return False
    return bool(added // 2 <= 2 + DISCARDS_FOR_A_GAIN * gains)


@rule
def _leaves_too_few_buys(k: RummyKnowledge, added: int) -> bool:
    """Whether the hand could never grow to the contract's size after this buy, as it could after a deeper one."""
    most = 2 * most_bought(k)
    later = most * (k.rules.buy_limit - k.buys[k.seat] - 1)
    return bool(added + later < k.to_buy <= most + later)


@rule
def _has_use_for_top(k: RummyKnowledge) -> bool:
    top = whole(k.top)
    if is_wild(top, k.rules.wild_twos):
        return not has_too_many_jokers(k, 1)
    if k.wanted[top] or k.frees[top]:
        return True
    if is_stuck(k):
        return bool(k.down[k.seat] and k.fits[top])
    if k.fits[top] or ((k.down[k.seat] or _is_about_to_end(k)) and _holds_a_dearer_card(k, top)):
        return True
    in_sets = k.sets > 0 and count_rank(k.hand, whole(RANK_OF[top])) > 0
    return bool(not k.down[k.seat] and (in_sets or (k.runs > 0 and _neighbours(k.hand, top) > 0)))


@rule
def _holds_a_dearer_card(k: RummyKnowledge, than: int) -> bool:
    holds = False
    for card in range(KINDS_OF_CARD):
        holds |= k.hand[card] > 0 and k.points[RANK_OF[card]] > k.points[RANK_OF[than]]
    return holds
