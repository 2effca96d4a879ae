"""Adding to the melds on the table, and freeing their jokers."""

from kortspill.envs.games.rummy import cards, events, melds
from kortspill.envs.games.rummy.cards import BIT_OF, LONGEST_RUN, is_wild
from kortspill.envs.games.rummy.fitting import fits_at, joker_for, openings
from kortspill.envs.games.rummy.going_out import can_go_out, goes_out_after_placing, run_to_go_out_from
from kortspill.envs.games.rummy.lay_down import hand_in_turn, has_a_card_to_spare, holds_natural, lay_card
from kortspill.envs.games.rummy.melds import FIRST_CARD, HIGH, INSIDE, LENGTH, LOW, WILDS
from kortspill.envs.games.rummy.piles import part_with, pick_up
from kortspill.envs.games.rummy.solver import can_lay
from kortspill.envs.games.rummy.state import LAY_AGAIN, NO_EXCHANGE, TO_HAND, RummyState, contract_of
from kortspill.envs.rulekit import emit, rule, scratch, whole
from kortspill.envs.spec import NONE

# How many further exchanges are looked at, in all their combinations, for a player who frees jokers to go down.
MOST_FURTHER_EXCHANGES = 6


@rule
def lay_off(s: RummyState, card: int) -> None:
    """First choice is a place from which the player can go out, then an end at which they can go on, then a set.

    Among equals it is the first meld, at its high end.
    """
    best, best_end, best_value = NONE, INSIDE, -1
    hand = hand_in_turn(s)
    has_way_out = can_go_out(s, hand)
    for index in range(melds.count_melds(s.melds)):
        meld = s.melds[index]
        for end in (INSIDE, HIGH, LOW):
            if fits_at(s, meld, card, end):
                value = 1 if end == INSIDE else 2 * whole(holds_natural(s, melds.card_beyond(meld, end, 2)))
                if value and end != INSIDE and is_wild(card, s.rules.wild_twos):
                    value -= 2 * whole(holds_natural(s, melds.card_beyond(meld, end, 1)))
                if has_way_out and goes_out_after_placing(s, hand, card, index, end):
                    value += 3
                if value > best_value:
                    best, best_end, best_value = index, end, value
    lay_off_at(s, best, card, best_end)


@rule
def lay_off_at(s: RummyState, index: int, card: int, end: int) -> None:
    lay_card(s, s.melds[index], card, end)
    emit(s, events.LAID_OFF, s.turn, card=card, cause=events.AT_END[end], detail=index)


@rule
def can_exchange(s: RummyState, index: int, card: int) -> bool:
    """For a card in the hand of the seat in turn."""
    meld = s.melds[index]
    if s.exchange == NO_EXCHANGE or joker_for(s, meld, card) == NONE:
        return False
    if s.exchange != LAY_AGAIN:
        return bool(s.down[s.turn] or s.exchange != TO_HAND)
    if not s.down[s.turn]:
        return _can_go_down_after(s, index, card)
    if s.owed or not has_a_card_to_spare(s):
        return False
    return bool(meld[LENGTH] < LONGEST_RUN or openings(s, melds.count_melds(s.melds))[1])


@rule
def _can_go_down_after(s: RummyState, exchanged_in: int, card: int) -> bool:
    hand = cards.with_jokers(cards.without(hand_in_turn(s), whole(BIT_OF[card])), 1)
    further, count = scratch(1, MOST_FURTHER_EXCHANGES)[0], 0
    for index in range(melds.count_melds(s.melds)):
        for place in range(s.melds[index, LENGTH]):
            other = melds.stands_for(s.melds[index], place, s.rules.wild_twos)
            if hand.once & BIT_OF[other] and (index, other) != (exchanged_in, card) and count < len(further):
                further[count] = BIT_OF[other]
                count += 1
    for subset in range(1 << count):
        after = hand
        for index in range(count):
            if subset >> index & 1 and after.once & further[index]:
                after = cards.with_jokers(cards.without(after, whole(further[index])), 1)
        if can_lay(after, contract_of(s), whole(s.owed) + 1 + after.jokers - hand.jokers):
            return True
    return False


@rule
def run_to_exchange_in(s: RummyState, card: int) -> int:
    for index in range(melds.count_melds(s.melds)):
        if can_exchange(s, index, card):
            return index
    return NONE


@rule
def best_run_to_exchange_in(s: RummyState, card: int) -> int:
    """The first from which the player can go out, or else the first."""
    index = run_to_go_out_from(s, hand_in_turn(s), card)
    return index if index != NONE and can_exchange(s, index, card) else run_to_exchange_in(s, card)


@rule
def exchange(s: RummyState, index: int, card: int) -> None:
    meld = s.melds[index]
    at = FIRST_CARD + joker_for(s, meld, card)
    part_with(s, card)
    pick_up(s, whole(s.turn), whole(meld[at]))
    emit(s, events.EXCHANGED, s.turn, card=card, detail=index)
    emit(s, events.FREED, s.turn, card=meld[at], detail=index)
    meld[at] = card
    meld[WILDS] -= 1
    s.owed += s.exchange == LAY_AGAIN
