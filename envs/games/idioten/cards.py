"""Idioten's cards: one or two standard packs, and jokers, which are a rank of their own."""

from kortspill.envs import rulekit
from kortspill.envs.rulekit import CARD_COUNT, RANK_COUNT, SUIT_COUNT, inlined, whole
from kortspill.envs.spec import Ints

CARD_NAMES = (*rulekit.CARD_NAMES, "joker")
RANK_NAMES = (*rulekit.RANKS, "joker")
JOKER, JOKER_RANK = CARD_COUNT, RANK_COUNT
CARDS, RANKS = len(CARD_NAMES), len(RANK_NAMES)

MOST_PACKS, MOST_JOKERS = 2, 4
MOST_OF_RANK = MOST_PACKS * SUIT_COUNT
MOST_CARDS = MOST_PACKS * CARD_COUNT + MOST_JOKERS


@inlined
def rank_of(card: int) -> int:
    return JOKER_RANK if card == JOKER else card % RANK_COUNT


@inlined
def count_rank(cards: Ints, rank: int) -> int:
    return whole(cards[JOKER]) if rank == JOKER_RANK else rulekit.count_rank(cards, rank)


@inlined
def tally(cards: Ints, sign: int, by_rank: Ints) -> None:
    """Add the cards to a count for each rank, or with a `sign` of -1 take them from it."""
    for rank in range(RANK_COUNT):
        count = 0
        for suit in range(SUIT_COUNT):
            count += whole(cards[suit * RANK_COUNT + rank])
        by_rank[rank] += sign * count
    by_rank[JOKER_RANK] += sign * whole(cards[JOKER])
