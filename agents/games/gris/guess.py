"""Make a redeal more like what play leads to, for search.

A plain redeal gives the others random hands and random passes. By now they have each collected a suit, and those to
the right hold little of what they passed on. Swapping unseen cards by the Metropolis method brings that about.
"""

import numpy as np

from kortspill.envs.games.gris.goal import count_suit
from kortspill.envs.games.gris.state import MOST_PLAYERS, SIGN, Goal, GrisState
from kortspill.envs.rulekit import CARD_COUNT, SUIT_COUNT, below, rule, scratch, seat_after, suit_of, uniform
from kortspill.envs.spec import NONE, Ints

SWAPS_PER_SEAT = 50
# Logarithms of odds, fitted to the hands that `greedy` holds.
COLLECTED = 0.3  # for each card of the longest suit, times the root of the turns
ODD_SUIT = 0.95  # against each suit that is held, times the same
PASSED_ON = 0.6  # against each card of a suit that came from the right, and less for each seat further off
IN_STOCK, HOLDERS = MOST_PLAYERS, MOST_PLAYERS + 1


@rule
def _likeliness(s: GrisState, seat: int, holder: int, counts: Ints) -> float:
    if holder == IN_STOCK:
        return 0.0
    longest, suits, passed_on = 0, 0, 0
    for suit in range(SUIT_COUNT):
        longest, suits = max(longest, counts[suit]), suits + int(counts[suit] > 0)
        passed_on += counts[suit] * min(s.suits_received[seat, suit], 2)
    if longest == s.rules.hand_size:
        return -np.inf
    steps = (seat - holder) % s.players
    return float(np.sqrt(s.turns) * (COLLECTED * longest - ODD_SUIT * suits) - PASSED_ON * passed_on / steps**2)


@rule
def _move(counts: Ints, card: int, source: int, target: int) -> None:
    counts[source, suit_of(card)] -= 1
    counts[target, suit_of(card)] += 1


@rule
def _swap_unseen(s: GrisState, seat: int, counts: Ints) -> None:
    cards, holders, places = scratch(1, CARD_COUNT)[0], scratch(1, CARD_COUNT)[0], scratch(1, CARD_COUNT)[0]
    held = 0
    for holder in range(s.players):
        for card in range(CARD_COUNT):
            if holder != seat and s.hands[holder, card] and s.passed_in[seat, card] == NONE:
                cards[held], holders[held], s.hands[holder, card] = card, holder, 0
                held += 1
    unseen = held
    for place in range(s.stock_size):
        if s.shown[s.stock[place]] == NONE:
            cards[unseen], holders[unseen], places[unseen] = s.stock[place], IN_STOCK, place
            unseen += 1
    for _ in range(SWAPS_PER_SEAT * (s.players - 1) * int(held > 0)):
        one, other = below(s.rng, held), below(s.rng, unseen)
        first, second = holders[one], holders[other]
        before = _likeliness(s, seat, first, counts[first]) + _likeliness(s, seat, second, counts[second])
        _move(counts, cards[one], first, second)
        _move(counts, cards[other], second, first)
        after = _likeliness(s, seat, first, counts[first]) + _likeliness(s, seat, second, counts[second])
        if after >= before or uniform(s.rng) < np.exp(after - before):
            cards[one], cards[other] = cards[other], cards[one]
        else:
            _move(counts, cards[one], second, first)
            _move(counts, cards[other], first, second)
    for index in range(unseen):
        if index < held:
            s.hands[holders[index], cards[index]] = 1
        else:
            s.stock[places[index]] = cards[index]


@rule
def _spare_card(hand: Ints, counts: Ints, rng: Ints) -> int:
    """One of the shortest suit."""
    chosen, fewest = NONE, float(CARD_COUNT)
    for card in range(CARD_COUNT):
        if hand[card]:
            count = counts[suit_of(card)] + uniform(rng)
            if count < fewest:
                chosen, fewest = card, count
    return chosen


@rule
def guess(s: GrisState, seat: int) -> None:
    if s.goal != Goal.SUIT:
        return
    counts = scratch(HOLDERS, SUIT_COUNT)
    for holder in range(HOLDERS):
        for suit in range(SUIT_COUNT):
            counts[holder, suit] = count_suit(s.hands[holder], suit) if holder < s.players else 0
    if s.turns > 0:
        _swap_unseen(s, seat, counts)
    for steps in range(1, s.players):
        other = seat_after(s, seat, steps)
        if s.choices[other] != NONE and s.choices[other] != SIGN:
            s.choices[other] = _spare_card(s.hands[other], counts[other], s.rng)
