"""A slot is a meld without its cards: a rank or a stretch of one suit, a length, and the natural cards it needs.

A plan is an array with a slot in each row.
"""

from kortspill.envs.games.rummy import cards
from kortspill.envs.games.rummy.cards import BIT_OF, LONGEST_RUN, PLACES, Hand
from kortspill.envs.games.rummy.contract import ANY, HALF, SET_LENGTH, Contract, naturals_needed
from kortspill.envs.rulekit import RANK_COUNT, SUIT_COUNT, Scratch, count_bits, rule, whole

# START is a run's first place or a set's rank. EXTRA is its length above the least. GAPS and LACK are the
# places, and the needed natural cards, that the hand leaves open if this slot has it all to itself.
BITS, IS_SET, SUIT, START, LENGTH, NEED, EXTRA, GAPS, LACK = range(9)
COLUMNS = 9
# Each run, and each rank's sets of up to 36 cards.
MOST_SLOTS = 800


@rule
def set_slot(slot: Scratch, hand: Hand, is_set: bool, suit: int, start: int, length: int, need: int) -> None:
    bits = cards.rank_bits(start) if is_set else cards.run_bits(suit, start, length)
    held = cards.count_among(hand, bits) if is_set else count_bits(hand.once & bits)
    slot[BITS], slot[IS_SET], slot[SUIT], slot[START] = bits, is_set, suit, start
    slot[LENGTH], slot[NEED], slot[EXTRA] = length, need, 0
    slot[GAPS], slot[LACK] = max(0, length - held), max(0, need - held)


@rule
def missing_from(slot: Scratch, hand: Hand) -> int:
    return whole(max(slot[GAPS] - hand.jokers, slot[LACK]))


@rule
def shortfall(hand: Hand, plan: Scratch, count: int, first_subset: int) -> tuple[int, int]:
    """The plan's gaps, and the natural cards that it lacks, when contested cards go where they help most.

    By Hall's theorem, each is the most by which some subset of the slots asks for more than the hand can give it.
    """
    gaps = lack = 0
    for subset in range(first_subset, 1 << count):
        once = twice = thrice = length = need = 0
        for index in range(count):
            if subset >> index & 1:
                bits = whole(plan[index, BITS])
                every_copy = bits if plan[index, IS_SET] else 0
                thrice |= twice & bits | every_copy
                twice |= once & bits | every_copy
                once |= bits
                length += whole(plan[index, LENGTH])
                need += whole(plan[index, NEED])
        given = count_bits(hand.once & once) + count_bits(hand.twice & twice) + count_bits(hand.thrice & thrice)
        gaps, lack = max(gaps, length - given), max(lack, need - given)
    return gaps, lack


@rule
def _holds(hand: Hand, suit: int, place: int) -> bool:
    return hand.once & whole(BIT_OF[cards.card_at(suit, place)]) != 0


@rule
def list_runs(hand: Hand, contract: Contract, any_length: bool, most_missing: int, slots: Scratch, count: int) -> int:
    """Append the runs that are worth trying, by length, suit and place. Return the new count.

    Sliding a run up to its first held card loses nothing. A longer run than the least can only help where
    jokers bridge the way from one held card to another.
    """
    least = contract.run_length
    can_bridge = hand.jokers > least - naturals_needed(contract, False, least)
    can_bridge = can_bridge and (contract.joker_limit == ANY or (contract.joker_limit == HALF and least != 4))
    for length in range(least, 1 + (LONGEST_RUN if any_length or can_bridge else least)):
        need = naturals_needed(contract, False, length)
        for suit in range(SUIT_COUNT):
            for start in range(PLACES + 1 - length):
                if any_length or length == least:
                    is_useful = _holds(hand, suit, start) or start + length == PLACES
                else:
                    is_useful = _holds(hand, suit, start) and _holds(hand, suit, start + length - 1)
                if is_useful:
                    set_slot(slots[count], hand, False, suit, start, length, need)
                    slots[count, EXTRA] = length - least
                    count += whole(missing_from(slots[count], hand) <= most_missing)
    return count


@rule
def list_sets(hand: Hand, contract: Contract, any_length: bool, most_missing: int, slots: Scratch, count: int) -> int:
    """Append the sets, by length and rank. Return the new count."""
    longest = 3 * SUIT_COUNT + hand.jokers if any_length else SET_LENGTH
    for length in range(SET_LENGTH, longest + 1):
        need = naturals_needed(contract, True, length)
        for rank in range(RANK_COUNT):
            if contract.set_ranks & cards.rank_bits(rank):
                set_slot(slots[count], hand, True, 0, rank, length, need)
                slots[count, EXTRA] = length - SET_LENGTH
                count += whole(missing_from(slots[count], hand) <= most_missing)
    return count
