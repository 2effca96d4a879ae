"""The next move of a sure way to go out in this turn."""

from kortspill.envs.games.rummy import cards, going_out
from kortspill.envs.games.rummy.cards import KINDS_OF_CARD, Hand
from kortspill.envs.games.rummy.moves import DISCARD, EXCHANGE, LAY_DOWN, LAY_OFF, TAKE
from kortspill.envs.games.rummy.solver import can_lay
from kortspill.envs.games.rummy.state import Phase, RummyKnowledge, contract_of
from kortspill.envs.rulekit import CARD_COUNT, rule, total, whole
from kortspill.envs.spec import NONE, Mask


@rule
def move_to_go_out(k: RummyKnowledge, mask: Mask) -> int:
    """NONE if there is no sure way."""
    if k.phase == Phase.DRAW:
        return TAKE if mask[TAKE] and k.top != NONE and _goes_out_with_top(k) else NONE
    if k.phase != Phase.PLAY:
        return NONE
    hand = cards.hand_of(k.hand, k.rules.wild_twos)
    if k.down[k.seat]:
        if not going_out.can_go_out(k, hand):
            return NONE
        move = _card_to_part_with(k, hand, mask)
        if move != NONE:
            return move
    elif mask[LAY_DOWN] and (k.at_once or going_out.can_go_down_and_out(k, hand, whole(k.owed), False)):
        return LAY_DOWN
    for card in range(CARD_COUNT):
        if mask[EXCHANGE + card] and going_out.run_to_go_out_from(k, hand, card) != NONE:
            return EXCHANGE + card
    return NONE


@rule
def _goes_out_with_top(k: RummyKnowledge) -> bool:
    freeing = 0
    for card in range(CARD_COUNT):
        freeing += k.frees[card] * k.hand[card]
    if k.short > 1 + freeing:
        return False
    hand = cards.with_card(cards.hand_of(k.hand, k.rules.wild_twos), whole(k.top), k.rules.wild_twos)
    if k.at_once:
        return can_lay(hand, contract_of(k), 0)
    return going_out.can_go_out(k, hand) if k.down[k.seat] else going_out.can_go_down_and_out(k, hand, 0, True)


@rule
def _card_to_part_with(k: RummyKnowledge, hand: Hand, mask: Mask) -> int:
    for card in range(KINDS_OF_CARD):
        if mask[LAY_OFF + card] and going_out.goes_out_after_laying_off(k, hand, card):
            return LAY_OFF + card
        if mask[DISCARD + card] and total(k.hand) == 1:
            return DISCARD + card
    return NONE
