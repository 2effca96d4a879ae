"""The legal moves of each phase, and what they do."""

from kortspill.envs.games.rummy import by_hand, events
from kortspill.envs.games.rummy.buying import apply_before_draw, legal_before_draw
from kortspill.envs.games.rummy.cards import BIT_OF, CARD_AT_BIT, KINDS_OF_CARD, WILD_CARDS, is_wild
from kortspill.envs.games.rummy.fitting import openings
from kortspill.envs.games.rummy.lay_down import hand_in_turn, has_a_card_to_spare, lay_down
from kortspill.envs.games.rummy.lay_off import best_run_to_exchange_in, exchange, lay_off, run_to_exchange_in
from kortspill.envs.games.rummy.melds import count_melds
from kortspill.envs.games.rummy.moves import DISCARD, EXCHANGE, LAY_DOWN, LAY_OFF, OPEN_SET, TAKE_BACK
from kortspill.envs.games.rummy.options import MOST_HELD
from kortspill.envs.games.rummy.piles import draw, part_with, put_on_pile, take
from kortspill.envs.games.rummy.rounds import end_turn
from kortspill.envs.games.rummy.solver import can_lay
from kortspill.envs.games.rummy.state import FULL, Phase, RummyState, cards_kept, contract_of
from kortspill.envs.rulekit import emit, fill, lowest_bit, rule, total, whole
from kortspill.envs.spec import NONE, Mask


@rule
def legal(s: RummyState, mask: Mask) -> None:
    if s.phase < Phase.PLAY:
        legal_before_draw(s, mask)
    elif s.phase == Phase.MELD:
        by_hand.legal_in_meld(s, mask)
    elif s.phase == Phase.PLACE:
        by_hand.legal_at_target(s, mask)
    else:
        if s.phase == Phase.PLAY:
            _legal_in_play(s, mask)
        if s.phase == Phase.OPEN or (s.mask == FULL and mask[LAY_DOWN]):
            by_hand.legal_openings(s, mask)
    # Play never leads here. A redeal for another seat can leave the mover without the cards to finish.
    if s.owed or s.phase > Phase.PLAY:
        mask[TAKE_BACK] = total(mask) == 0


@rule
def _legal_in_play(s: RummyState, mask: Mask) -> None:
    hand, counts = hand_in_turn(s), s.hands[s.turn]
    fits, joker_fits, frees = openings(s, count_melds(s.melds))
    if not s.owed:
        for card in range(KINDS_OF_CARD):
            mask[DISCARD + card] = counts[card] > 0
    if not s.down[s.turn]:
        mask[LAY_DOWN] = can_lay(hand, contract_of(s), whole(s.owed))
    elif has_a_card_to_spare(s):
        fitting = 0 if s.owed else fits & hand.once
        while fitting:
            mask[LAY_OFF + CARD_AT_BIT[lowest_bit(fitting)]] = 1
            fitting &= fitting - 1
        for card in WILD_CARDS:
            if counts[card] and is_wild(card, s.rules.wild_twos):
                mask[LAY_OFF + card] = joker_fits
    freeing = frees & hand.once
    while freeing:
        card = whole(CARD_AT_BIT[lowest_bit(freeing)])
        mask[EXCHANGE + card] = run_to_exchange_in(s, card) != NONE
        freeing &= freeing - 1
    if s.mask == FULL:
        by_hand.legal_targets(s, mask)


@rule
def apply(s: RummyState, move: int) -> None:
    if s.phase < Phase.PLAY:
        apply_before_draw(s, move)
        return
    if move >= OPEN_SET:
        by_hand.apply_by_hand(s, move)
    elif move >= DISCARD:
        _discard(s, move - DISCARD)
    elif move >= EXCHANGE:
        exchange(s, best_run_to_exchange_in(s, move - EXCHANGE), move - EXCHANGE)
    elif move >= LAY_OFF:
        lay_off(s, move - LAY_OFF)
    else:
        lay_down(s)
    if DISCARD <= move < OPEN_SET or (s.phase == Phase.PLAY and s.hand_sizes[s.turn] == 0):
        end_turn(s)


@rule
def _discard(s: RummyState, card: int) -> None:
    part_with(s, card)
    put_on_pile(s, card)
    emit(s, events.DISCARDED, s.turn, card=card)
    s.passed[s.turn] = True
    # A last card that could not have been laid off is not called.
    if s.rules.liverpool_call and cards_kept(s) <= s.hand_sizes[s.turn] < MOST_HELD - 2:
        fits, joker_fits, _ = openings(s, count_melds(s.melds))
        if joker_fits if is_wild(card, s.rules.wild_twos) else fits & BIT_OF[card] != 0:
            emit(s, events.CALLED, s.turn, card=card)
            take(s, whole(s.turn), 1, events.TOOK, events.BY_CALL)
            draw(s, whole(s.turn), 1, events.DREW, events.BY_CALL)
            # The card that shows again has had its chance to be bought.
            fill(s.passed[: s.players], 1)
