"""The standard pack of 52 cards. A card's number is 13 times its suit plus its rank, and the ace is high."""

import numpy as np

from kortspill.envs.jit.compiler import rule
from kortspill.envs.rulekit.rng import shuffle
from kortspill.envs.spec import Ints, Vocabulary

# The suits of the standard pack, each in a group of its own.
SUITS = Vocabulary(("clubs", "diamonds", "hearts", "spades"), range(4))
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
# From "2C" to "AS". A card's number is 13 times its suit plus its rank.
CARD_NAMES = tuple(f"{rank}{suit[0].upper()}" for suit in SUITS.names for rank in RANKS)
RANK_COUNT, SUIT_COUNT, CARD_COUNT = len(RANKS), len(SUITS), len(CARD_NAMES)  # 13, 4 and 52
PACK = np.ones(CARD_COUNT, np.int64)  # how many copies of each card the pack has


@rule
def rank_of(card: int) -> int:
    """The card's index in `RANKS`."""
    return card % RANK_COUNT


@rule
def suit_of(card: int) -> int:
    """The card's index in `SUITS`."""
    return card // RANK_COUNT


@rule
def count_rank(cards: Ints, rank: int) -> int:
    """How many cards of this rank there are, given a count for each card."""
    count = 0
    for suit in range(SUIT_COUNT):
        count += cards[suit * RANK_COUNT + rank]
    return count


@rule
def shuffle_new_pack(rng: Ints, cards: Ints) -> None:
    """Write the 52 cards, shuffled, at the start of `cards`."""
    for card in range(CARD_COUNT):
        cards[card] = card
    shuffle(rng, cards, CARD_COUNT)
