"""Moving cards between the stock, the hands and the pile, and what the table remembers of it."""

import numpy as np

from kortspill.envs import rulekit
from kortspill.envs.games.shedding import events
from kortspill.envs.games.shedding.state import SheddingState
from kortspill.envs.rulekit import SUIT_COUNT, Slip, emit, emit_cards, fill, rule, seat_after, total
from kortspill.envs.spec import NONE, Ints


@rule
def turn_up(s: SheddingState) -> None:
    s.top = rulekit.pop_stock(s)
    emit(s, events.TURN_UP, card=s.top)


@rule
def turn_up_another(s: SheddingState) -> None:
    """Put the first card of the pile back, at a random depth in the stock, and turn up the next."""
    emit(s, events.PUT_BACK, card=s.top)
    place = rulekit.below(s.rng, s.stock_size + 1)
    for index in range(s.stock_size, place, -1):
        s.stock[index] = s.stock[index - 1]
    s.stock[place] = s.top
    s.stock_size += 1
    turn_up(s)


@rule
def forget_hand(s: SheddingState, seat: int) -> None:
    """The table knows nothing of the seat's new hand."""
    fill(s.drew_on[seat], NONE)
    s.changed_from[seat] = NONE
    s.changed_to[seat] = NONE


@rule
def shuffle_pack(s: SheddingState, pack: Ints) -> None:
    """Clear the table, and make a stock with `pack[card]` of each card."""
    for seat in range(s.players):
        fill(s.hands[seat], 0)
        s.hand_sizes[seat] = 0
        forget_hand(s, seat)
    fill(s.discards, 0)
    fill(s.made_up, 0)
    s.stock_size = 0
    for card in range(len(pack)):
        rulekit.put_in_stock(s, card, pack[card])
    rulekit.shuffle(s.rng, s.stock, s.stock_size)


@rule
def deal_round(s: SheddingState, dealer: int, cards: int) -> None:
    """Deal so many cards in all, one at a time, to empty hands from the dealer's left."""
    for index in range(cards):
        seat = seat_after(s, dealer, index + 1)
        s.hands[seat, rulekit.pop_stock(s)] += 1
        s.hand_sizes[seat] += 1
    if s.event_log:
        for index in range(s.players):
            seat = seat_after(s, dealer, index + 1)
            emit_cards(s, events.DEAL, seat, NONE, s.hands[seat], NONE)


@rule
def deal_hands(s: SheddingState, hand_size: int) -> None:
    """Deal from a newly shuffled pack, and start the pile."""
    emit(s, events.SHUFFLE, count=s.stock_size)
    deal_round(s, s.dealer, hand_size * s.players)
    turn_up(s)


@rule
def can_draw(s: SheddingState) -> bool:
    return s.stock_size > 0 or total(s.discards) > 0


@rule
def draw_card(s: SheddingState, seat: int, cause: int) -> int:
    """Return the card drawn, or NONE if neither the stock nor the pile has one to give."""
    if s.stock_size == 0:
        for card in range(len(s.discards)):
            rulekit.put_in_stock(s, card, s.discards[card])
            s.discards[card] = s.made_up[card] = 0
        if s.stock_size == 0:
            emit(s, events.NOTHING_TO_DRAW, seat, cause=cause)
            return NONE
        rulekit.shuffle(s.rng, s.stock, s.stock_size)
        emit(s, events.RESHUFFLE, count=s.stock_size, cause=events.FOR_EMPTY_STOCK)
    card = rulekit.pop_stock(s)
    emit(s, events.DRAW, seat, card=card, cause=cause)
    s.hands[seat, card] += 1
    s.hand_sizes[seat] += 1
    for suit in range(SUIT_COUNT):
        if s.drew_on[seat, suit] != NONE:
            s.drew_on[seat, suit] += 1
    return card


@rule
def draw_cards(s: SheddingState, seat: int, count: int, cause: int) -> None:
    for _ in range(count):
        if draw_card(s, seat, cause) == NONE:
            break


@rule
def penalise(s: SheddingState, seat: int, cards: int) -> None:
    draw_cards(s, seat, cards, events.FOR_SLIP)


@rule
def call(s: SheddingState, seat: int, slip: Slip, cards: int, kind: int) -> int:
    """The seat must call now: log an event of this `kind` if it does. Return the cards that it owes at once if not."""
    owed = rulekit.penalty_for_call(s, seat, slip, cards)
    if owed == 0 and s.unnoticed[seat, slip.value] == 0:
        emit(s, kind, seat, detail=slip.value)
    return owed


@rule
def draw_on(s: SheddingState, seat: int, suit: int, cause: int) -> int:
    """Draw in place of following `suit`."""
    card = draw_card(s, seat, cause)
    s.drew_on[seat, suit] = 0
    return card


@rule
def discard(s: SheddingState, seat: int, card: int) -> None:
    s.hands[seat, card] -= 1
    s.hand_sizes[seat] -= 1
    s.discards[s.top] += 1
    s.top = card


@rule
def note_play(s: SheddingState, seat: int, before: int, after: int, wild: bool, just_drawn: bool) -> None:
    """Remember a play that took the suit in force from `before` to `after`."""
    if not wild and not just_drawn and s.drew_on[seat, after] != NONE:
        s.drew_on[seat, after] -= 1
    if wild or after != before:
        s.changed_to[seat] = after
    if after != before:
        s.changed_from[seat] = before


def count_cards(s: SheddingState) -> Ints:
    lying = np.bincount([s.top, *s.stock[: s.stock_size]], minlength=len(s.discards))
    counts: Ints = s.hands.sum(axis=0) + s.discards + lying
    return counts
