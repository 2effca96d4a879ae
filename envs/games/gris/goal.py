"""How far a hand is from the goal."""

from kortspill.envs.games.gris.state import Goal, GrisTable
from kortspill.envs.rulekit import RANK_COUNT, SUIT_COUNT, count_rank, rank_of, rule, suit_of
from kortspill.envs.spec import Ints


@rule
def count_suit(hand: Ints, suit: int) -> int:
    count = 0
    for rank in range(RANK_COUNT):
        count += int(hand[suit * RANK_COUNT + rank])
    return count


@rule
def count_alike(t: GrisTable, hand: Ints, card: int) -> int:
    """How many cards of the hand have this card's suit, or for four of a kind its rank."""
    return count_suit(hand, suit_of(card)) if t.goal == Goal.SUIT else count_rank(hand, rank_of(card))


@rule
def cards_short(t: GrisTable, hand: Ints) -> int:
    """How many cards the hand is from the goal."""
    most = 0
    if t.goal == Goal.SUIT:
        for suit in range(SUIT_COUNT):
            most = max(most, count_suit(hand, suit))
        return t.rules.hand_size - most
    for rank in range(RANK_COUNT):
        most = max(most, count_rank(hand, rank))
    return SUIT_COUNT - most
