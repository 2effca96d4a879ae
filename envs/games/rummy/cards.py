"""Cards as numbers, as places in a run and as bits.

A run has 14 places, from the low ace to the high one. As a bit, a card is at 4 times its rank plus its suit,
so that one rank's cards lie together.
"""

from typing import NamedTuple

import numpy as np

from kortspill.envs.rulekit import CARD_COUNT, CARD_NAMES, RANK_COUNT, RANKS, SUIT_COUNT, count_bits, rule, whole
from kortspill.envs.spec import Ints, Vocabulary

JOKER = CARD_COUNT
KINDS_OF_CARD = CARD_COUNT + 1
CARDS = Vocabulary((*CARD_NAMES, "joker"))
RANKS_AND_JOKER = Vocabulary((*RANKS, "joker"))
TWO = 0
PLACES = RANK_COUNT + 1
LONGEST_RUN = RANK_COUNT

ONE_RANK = 0b1111
CLUBS = sum(1 << SUIT_COUNT * rank for rank in range(RANK_COUNT))
ALL_CARDS = CLUBS * ONE_RANK
BIT_OF = np.array([*(1 << SUIT_COUNT * rank + suit for suit in range(SUIT_COUNT) for rank in range(RANK_COUNT)), 0])
CARD_AT_BIT = np.array([RANK_COUNT * suit + rank for rank in range(RANK_COUNT) for suit in range(SUIT_COUNT)])
RANK_OF = np.array([*(card % RANK_COUNT for card in range(CARD_COUNT)), RANK_COUNT])
RANK_AT_PLACE = np.array([(place - 1) % RANK_COUNT for place in range(PLACES)])
# The bits of a run of clubs, by length and first place. Another suit's are shifted.
RUN_BITS = np.array(
    [
        [np.bitwise_or.reduce(BIT_OF[RANK_AT_PLACE[start : start + length]]) for start in range(PLACES + 1)]
        for length in range(LONGEST_RUN + 1)
    ]
)
# In the order in which the solver spends them.
WILD_CARDS = (JOKER, *range(TWO, CARD_COUNT, RANK_COUNT))


class Hand(NamedTuple):
    """The natural cards that are held at least once, twice and three times, and the number of wild ones."""

    once: int
    twice: int
    thrice: int
    jokers: int


@rule
def card_at(suit: int, place: int) -> int:
    return whole(RANK_COUNT * whole(suit) + RANK_AT_PLACE[place])


@rule
def run_bits(suit: int, start: int, length: int) -> int:
    return whole(RUN_BITS[length, start]) << whole(suit)


@rule
def rank_bits(rank: int) -> int:
    return ONE_RANK << SUIT_COUNT * whole(rank)


@rule
def is_wild(card: int, wild_twos: bool) -> bool:
    return card == JOKER or (wild_twos != 0 and RANK_OF[card] == TWO)


@rule
def hand_of(counts: Ints, wild_twos: bool) -> Hand:
    once = twice = thrice = 0
    for card in range(CARD_COUNT):
        once |= whole(BIT_OF[card]) * whole(counts[card] > 0)
        twice |= whole(BIT_OF[card]) * whole(counts[card] > 1)
        thrice |= whole(BIT_OF[card]) * whole(counts[card] > 2)
    hand = Hand(once, twice, thrice, whole(counts[JOKER]))
    wild = rank_bits(TWO) if wild_twos else 0
    return Hand(once & ~wild, twice & ~wild, thrice & ~wild, hand.jokers + count_among(hand, wild))


@rule
def count_among(hand: Hand, cards: int) -> int:
    return count_bits(hand.once & cards) + count_bits(hand.twice & cards) + count_bits(hand.thrice & cards)


@rule
def without(hand: Hand, cards: int) -> Hand:
    """The hand less one copy of each of these cards that it holds."""
    return Hand(hand.once & ~cards | hand.twice, hand.twice & ~cards | hand.thrice, hand.thrice & ~cards, hand.jokers)


@rule
def with_card(hand: Hand, card: int, wild_twos: bool) -> Hand:
    if is_wild(card, wild_twos):
        return with_jokers(hand, 1)
    bit = whole(BIT_OF[card])
    return Hand(hand.once | bit, hand.twice | hand.once & bit, hand.thrice | hand.twice & bit, hand.jokers)


@rule
def with_jokers(hand: Hand, more: int) -> Hand:
    return Hand(hand.once, hand.twice, hand.thrice, hand.jokers + more)
