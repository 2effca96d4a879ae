"""The rules of Gris, as guide.md tells them. Seats choose one by one in secret, the dealer last."""

from kortspill.envs import rulekit
from kortspill.envs.games.gris import events
from kortspill.envs.games.gris.goal import cards_short
from kortspill.envs.games.gris.pack import is_in_pack, pack_size
from kortspill.envs.games.gris.rewards import reward_deal, reward_prospects
from kortspill.envs.games.gris.state import FULL_HAND, SIGN, Goal, GrisState
from kortspill.envs.rulekit import (
    CARD_COUNT,
    SUIT_COUNT,
    Slip,
    emit,
    emit_cards,
    fill,
    rank_of,
    rule,
    seat_after,
    suit_of,
    whole,
)
from kortspill.envs.spec import NONE, Ints, Mask

REFUSALS = (
    "The goal 'four-of-a-kind' deals all the cards, so 'hand_size' cannot be {hand_size} with it. Leave it out, or "
    "set it to 4 for a pack with one rank for each player.",
    "A 'hand_size' of 4 goes with four of a kind. Set 'goal' to 'four-of-a-kind' too.",
)
RANKS_NEED_FOUR, FOUR_NEEDS_RANKS = range(len(REFUSALS))


@rule
def check(s: GrisState, numbers: Ints) -> int:
    if s.rules.hand_size == SUIT_COUNT:
        return FOUR_NEEDS_RANKS if s.goal == Goal.SUIT else NONE
    return RANKS_NEED_FOUR if s.goal != Goal.SUIT and s.rules.hand_size != FULL_HAND else NONE


@rule
def deal(s: GrisState) -> None:
    rulekit.begin_deal(s)
    rulekit.shuffle_new_pack(s.rng, s.stock)
    deal_from_stock(s)


@rule
def deal_from_stock(s: GrisState) -> None:
    """Deal from the bottom of a full stock, so that what is left stays in place. A smaller pack is picked out."""
    for seat in range(s.players):
        fill(s.hands[seat], 0)
        fill(s.came_from_right[seat], 0)
        fill(s.passed_in[seat], NONE)
        fill(s.suits_received[seat], 0)
        fill(s.received_by_rank[seat], 0)
        s.hand_sizes[seat] = 0
        s.last_received[seat] = NONE
    fill(s.shown, NONE)
    dealt = s.rules.hand_size * s.players if s.goal == Goal.SUIT else pack_size(s)
    place = CARD_COUNT
    for index in range(dealt):
        place -= 1
        while not is_in_pack(s, s.stock[place]):
            place -= 1
        seat = seat_after(s, s.dealer, index + 1)
        s.hands[seat, s.stock[place]] = 1
        s.hand_sizes[seat] += 1
    s.stock_size = pack_size(s) - dealt
    if s.event_log:
        emit(s, events.SHUFFLE, count=pack_size(s))
        for steps in range(1, s.players + 1):
            seat = seat_after(s, s.dealer, steps)
            emit_cards(s, events.DEAL, seat, NONE, s.hands[seat], NONE)
    begin_turn(s)


@rule
def begin_turn(s: GrisState) -> None:
    fill(s.choices, NONE)
    s.false_signs = 0
    s.turn = s.actor = seat_after(s, s.dealer, 1)


@rule
def legal(s: GrisState, mask: Mask) -> None:
    if s.turns == 0 and cards_short(s, s.hands[s.actor]) == 0:
        mask[SIGN] = 1
    else:
        for card in range(CARD_COUNT):
            mask[card] = s.hands[s.actor, card]


@rule
def apply(s: GrisState, move: int) -> None:
    seat = s.turn
    s.choices[seat] = move
    if move != SIGN and rulekit.slips(s, seat, Slip.SIGN):
        s.false_signs |= 1 << seat
    if seat == s.dealer:
        resolve_turn(s)
    else:
        s.turn = s.actor = seat_after(s, seat, 1)


@rule
def complete_seats(s: GrisState) -> int:
    """A bit for each seat that has reached the goal."""
    seats = 0
    for seat in range(s.players):
        seats |= int(cards_short(s, s.hands[seat]) == 0) << seat
    return seats


@rule
def resolve_turn(s: GrisState) -> None:
    signs = complete_seats(s) if s.turns == 0 else 0
    reward_prospects(s, -1)
    if not signs and not s.false_signs:
        pass_cards(s)
        signs = complete_seats(s)
    elif s.event_log:
        for seat in range(s.players):
            if ((signs if signs else s.false_signs) >> seat) & 1:
                emit(s, events.SIGN_AS_DEALT if signs else events.FALSE_SIGN, seat)
    s.turns += 1
    if signs:
        loser = rulekit.slowest(s, signs)
        if loser != NONE:
            emit(s, events.SLOWEST, loser)
        end_deal(s, loser, signs, events.FOR_SLOWEST)
    elif s.false_signs:
        loser = by_lot(s, s.false_signs)
        end_deal(s, loser, ~(1 << loser), events.FOR_FALSE_SIGN)
    elif s.turns >= s.rules.max_turns:
        s.capped = True
        emit(s, events.CAPPED, cause=events.AT_MAX_TURNS)
        furthest = furthest_seats(s)
        end_deal(s, by_lot(s, furthest), ~furthest, events.FOR_FURTHEST)
    else:
        reward_prospects(s, 1)
        begin_turn(s)


@rule
def pass_cards(s: GrisState) -> None:
    if s.event_log:
        for steps in range(1, s.players + 1):
            seat = seat_after(s, s.dealer, steps)
            emit(s, events.PASS, seat, seat_after(s, seat, 1), s.choices[seat])
    for seat in range(s.players):
        s.hands[seat, s.choices[seat]] = s.came_from_right[seat, s.choices[seat]] = 0
        s.passed_in[seat, s.choices[seat]] = s.turns
    for steps in range(1, s.players + 1):
        seat = seat_after(s, s.dealer, steps)
        card = s.choices[seat_after(s, seat, -1)]
        s.hands[seat, card] = s.came_from_right[seat, card] = 1
        s.last_received[seat] = card
        s.suits_received[seat, suit_of(card)] += 1
        if s.goal != Goal.SUIT:
            s.received_by_rank[seat, rank_of(card)] += 1
        came_back = s.passed_in[seat, card] != NONE
        s.passed_in[seat, card] = NONE
        if came_back and s.goal == Goal.SUIT and cards_short(s, s.hands[seat]) > 0:
            card = replace(s, seat, card)
        if s.event_log and cards_short(s, s.hands[seat]) == 0:
            emit(s, events.SIGN, seat, card=card)


@rule
def replace(s: GrisState, seat: int, card: int) -> int:
    """Show a card, put it under the stock and take the top one, which is returned."""
    drawn = whole(s.stock[0])
    emit(s, events.COME_BACK, seat, card=card)
    emit(s, events.DRAW, seat, card=drawn, cause=events.FOR_COME_BACK)
    s.hands[seat, card] = s.came_from_right[seat, card] = 0
    s.hands[seat, drawn] = 1
    s.shown[drawn] = NONE
    for index in range(1, s.stock_size):
        s.stock[index - 1] = s.stock[index]
        if s.shown[s.stock[index]] != NONE:
            s.shown[s.stock[index]] -= 1
    s.stock[s.stock_size - 1] = card
    s.shown[card] = s.stock_size - 1
    for other in range(s.players):
        s.passed_in[other, card] = NONE
    return drawn


@rule
def furthest_seats(s: GrisState) -> int:
    seats, most = 0, 0
    for seat in range(s.players):
        short = cards_short(s, s.hands[seat])
        if short > most:
            seats, most = 0, short
        seats |= int(short == most) << seat
    return seats


@rule
def by_lot(s: GrisState, seats: int) -> int:
    chosen, count = NONE, 0
    for seat in range(s.players):
        if (seats >> seat) & 1:
            count += 1
            chosen = seat if rulekit.below(s.rng, count) == 0 else chosen
    return chosen


@rule
def end_deal(s: GrisState, loser: int, safe: int, cause: int) -> None:
    """`loser` is one of the seats whose bit in `safe` is not set, or NONE."""
    reward_deal(s, safe)
    if loser != NONE:
        s.letters[loser] += 1
        emit(s, events.LETTER, loser, count=1, cause=cause)
    lost = loser != NONE and s.letters[loser] >= s.rules.letters
    if lost or s.deals + 1 >= s.rules.max_deals:
        if not lost:
            s.capped = True
            emit(s, events.CAPPED, cause=events.AT_MAX_DEALS)
        begin_turn(s)
        rulekit.finish(s, s.letters, -1)
    else:
        s.deals += 1
        deal(s)
