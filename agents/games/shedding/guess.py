"""Make a redeal more like what play leads to, for search.

A seat that drew on a suit holds little of it, and one that changed to a suit holds more. Each unseen card of the others
is kept by its odds, and otherwise swapped with one from the stock.
"""

import math

from kortspill.envs.games.shedding.state import LARGEST_PACK, SheddingState
from kortspill.envs.rulekit import below, rule, scratch, uniform, whole
from kortspill.envs.spec import NONE, Ints

# Logarithms of odds, fitted by maximum likelihood to the hands of `hard` and `expert` in the three games.
DREW_ON, DREW_WITH_WILD = -2.9, -0.8  # times the share of the hand that the seat held when it drew
CHANGED_TO, CHANGED_FROM = 0.5, -0.6  # over the root of the unseen cards
TRIES = 12


@rule
def _held_then(s: SheddingState, holder: int, suit: int, unseen: int) -> float:
    since = whole(s.drew_on[holder, suit])
    return 0.0 if since == NONE else 1 - min(since, unseen) / unseen


@rule
def _logit(s: SheddingState, holder: int, suit: int, unseen: int) -> float:
    """A wild card has the suit NONE."""
    if suit == NONE:
        held_then = 0.0
        for other in range(len(s.drew_on[holder])):
            held_then = max(held_then, _held_then(s, holder, other, unseen))
        return DREW_WITH_WILD * held_then
    changed = CHANGED_TO * (s.changed_to[holder] == suit) + CHANGED_FROM * (s.changed_from[holder] == suit)
    return float(DREW_ON * _held_then(s, holder, suit, unseen) + changed / math.sqrt(unseen))


@rule
def guess_hand(s: SheddingState, holder: int, known: Ints, suits: Ints) -> None:
    """`known` counts the holder's cards that stay, and `suits` has each card's."""
    cards, unseen = scratch(1, LARGEST_PACK)[0], 0
    for card in range(len(known)):
        for _ in range(s.hands[holder, card] - known[card]):
            cards[unseen] = card
            unseen += 1
    for index in range(unseen if s.stock_size else 0):
        card, highest = cards[index], CHANGED_TO / math.sqrt(unseen) * (s.changed_to[holder] != NONE)
        s.hands[holder, card] -= 1
        for _ in range(TRIES):
            if uniform(s.rng) < math.exp(_logit(s, holder, suits[card], unseen) - highest):
                break
            place = below(s.rng, s.stock_size)
            card, s.stock[place] = whole(s.stock[place]), card
        s.hands[holder, card] += 1
