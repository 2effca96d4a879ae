"""Moving cards between the stock, the hands and the pile, and what the table remembers of it."""

import numpy as np

from kortspill.envs.games.shedding.state import SheddingState
from kortspill.envs.rulekit import SUIT_COUNT, below, fill, pop_stock, put_in_stock, rule, seat_after, shuffle, total
from kortspill.envs.spec import NONE, Ints


@rule
def shuffle_back(s: SheddingState, card: int) -> None:
    """Put a card at a random depth in the stock."""
    place = below(s.rng, s.stock_size + 1)
    for index in range(s.stock_size, place, -1):
        s.stock[index] = s.stock[index - 1]
    s.stock[place] = card
    s.stock_size += 1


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
        put_in_stock(s, card, pack[card])
    shuffle(s.rng, s.stock, s.stock_size)


@rule
def deal_round(s: SheddingState, dealer: int, cards: int) -> None:
    """Deal so many cards in all, one at a time, from the dealer's left."""
    for index in range(cards):
        seat = seat_after(s, dealer, index + 1)
        s.hands[seat, pop_stock(s)] += 1
        s.hand_sizes[seat] += 1


@rule
def can_draw(s: SheddingState) -> bool:
    return s.stock_size > 0 or total(s.discards) > 0


@rule
def draw_card(s: SheddingState, seat: int) -> int:
    """Return the card drawn, or NONE if neither the stock nor the pile has one to give."""
    if s.stock_size == 0:
        for card in range(len(s.discards)):
            put_in_stock(s, card, s.discards[card])
            s.discards[card] = s.made_up[card] = 0
        shuffle(s.rng, s.stock, s.stock_size)
    if s.stock_size == 0:
        return NONE
    card = pop_stock(s)
    s.hands[seat, card] += 1
    s.hand_sizes[seat] += 1
    for suit in range(SUIT_COUNT):
        if s.drew_on[seat, suit] != NONE:
            s.drew_on[seat, suit] += 1
    return card


@rule
def draw_cards(s: SheddingState, seat: int, count: int) -> None:
    for _ in range(count):
        if draw_card(s, seat) == NONE:
            break


@rule
def draw_on(s: SheddingState, seat: int, suit: int) -> int:
    """Draw in place of following `suit`."""
    card = draw_card(s, seat)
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
