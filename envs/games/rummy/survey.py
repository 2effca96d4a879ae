"""The quick half of the solver: which plans for a contract hold the most of a hand's natural cards.

A plan names a rank for each set and the places of each run, all at their least length. Its gaps are the
places for which the hand has no natural card. The best plans are those with the fewest.
"""

from typing import NamedTuple

import numpy as np

from kortspill.envs.games.rummy.cards import CLUBS, LONGEST_RUN, ONE_RANK, PLACES, RUN_BITS, Hand, without
from kortspill.envs.games.rummy.contract import MOST_MELDS, SET_LENGTH, Contract, contract_size, naturals_needed
from kortspill.envs.rulekit import (
    RANK_COUNT,
    SUIT_COUNT,
    Scratch,
    count_bits,
    inlined,
    lowest_bit,
    rule,
    scratch,
    whole,
)

LEVELS = MOST_MELDS + 1
SIZES = LONGEST_RUN + 1
ACE = RANK_COUNT - 1
PAIRS, NIBBLES = CLUBS * 0b0101, CLUBS * 0b0011


class Survey(NamedTuple):
    gaps: int
    room: int  # so many of a best plan's gaps can be filled by jokers, at least
    used: int  # the cards that some best plan holds
    spare: int  # the cards of which some best plan leaves a copy over
    wanted: int  # the cards that would fill a gap of some best plan


@rule
def _by_rank(cards: int) -> int:
    pairs = cards - (cards >> 1 & PAIRS)
    return (pairs & NIBBLES) + (pairs >> 2 & NIBBLES)


@rule
def _ranks_held(hand: Hand, ranks: int) -> tuple[int, int, int, int]:
    """Those of the ranks that are held at least one, two, three and four times."""
    counts = _by_rank(hand.once) + _by_rank(hand.twice) + _by_rank(hand.thrice)
    four = (counts >> 2 | counts >> 3) & ranks
    two = counts >> 1 & ranks | four
    return counts & ranks | two, two, counts & counts >> 1 & ranks | four, four


@rule
def _held_in_sets(hand: Hand, contract: Contract) -> int:
    one, two, three, _ = _ranks_held(hand, contract.set_ranks)
    sets = contract.sets
    return min(sets, count_bits(one)) + min(sets, count_bits(two)) + min(sets, count_bits(three))


@rule
def _survey_sets(hand: Hand, contract: Contract) -> Survey:
    """The sets take the ranks that are held most often. Where several tie for the last set, each may be it."""
    if not contract.sets:
        return Survey(0, 0, 0, hand.once, 0)
    one, two, three, four = _ranks_held(hand, contract.set_ranks)
    possible, certain = three, 0
    for ranks in (two, one, contract.set_ranks):
        if count_bits(possible) < contract.sets:
            possible, certain = ranks, possible
    if count_bits(possible) == contract.sets:
        certain = possible
    return Survey(
        SET_LENGTH * contract.sets - _held_in_sets(hand, contract),
        max(0, contract.sets - count_bits(three)),
        hand.once & possible * ONE_RANK,
        hand.once & ~((certain & ~four) * ONE_RANK),
        (possible & ~three) * ONE_RANK,
    )


@rule
def _sort_windows(hand: Hand, length: int, by_gaps: Scratch) -> None:
    """For each number of gaps, the possible runs that have so many: a bit at 4 times the first place plus the suit."""
    held = hand.once << SUIT_COUNT | hand.once >> SUIT_COUNT * ACE
    by_gaps[0] = (1 << SUIT_COUNT * (PLACES + 1 - length)) - 1
    for place in range(length):
        # All runs at once: those that lack the card at this place move up by one gap.
        lacking, by_gaps[place + 1] = ~(held >> SUIT_COUNT * place), 0
        for gaps in range(place, -1, -1):
            by_gaps[gaps + 1] |= by_gaps[gaps] & lacking
            by_gaps[gaps] &= ~lacking


@rule
def survey(hand: Hand, contract: Contract, most_gaps: int) -> Survey:
    """The union over all best plans. If these have more than `most_gaps`, only that is reported."""
    if not contract.runs:
        return _survey_sets(hand, contract)
    length, by_gaps = contract.run_length, scratch(1, SIZES)[0]
    _sort_windows(hand, length, by_gaps)
    jokers_a_run = length - naturals_needed(contract, False, length)
    gaps_in_sets = SET_LENGTH * contract.sets - _held_in_sets(hand, contract)
    fewest, room, used, spare, wanted = min(most_gaps, contract_size(contract)), -1, 0, 0, 0

    # For each run so far: the hand that it is chosen from, the plan before it, and the runs that are still to try,
    # which are some of those with `least` gaps in the whole hand, and all with more.
    stack, level = scratch(LEVELS, 9), 0
    _push(stack[0], hand, Survey(0, 0, 0, 0, 0), 0, whole(by_gaps[0]))
    while level >= 0:
        row, later = stack[np.uint64(level)], contract.runs - level - 1
        left = Hand(whole(row[0]), whole(row[1]), whole(row[2]), hand.jokers)
        gaps_before, least, windows = whole(row[3]), whole(row[7]), whole(row[8])
        level -= 1
        while True:
            while not windows and least < length:
                least += 1
                windows = whole(by_gaps[np.uint64(least)])
            if not windows or gaps_before + (later + 1) * least + gaps_in_sets > fewest:
                break
            index, from_here, windows = lowest_bit(windows), windows, windows & windows - 1
            window = whole(RUN_BITS[length, index >> 2]) << (index & 3)
            own_gaps = count_bits(window & ~left.once)
            if gaps_before + own_gaps + later * least + gaps_in_sets > fewest:
                continue
            runs = Survey(
                gaps_before + own_gaps,
                whole(row[4]) + min(own_gaps, jokers_a_run),
                whole(row[5]) | window & left.once,
                0,
                whole(row[6]) | window & ~left.once,
            )
            if later:
                row[7], row[8] = least, windows
                level += 2
                _push(stack[np.uint64(level)], without(left, window), runs, least, from_here)
                break
            rest = without(left, window)
            gaps = runs.gaps + (SET_LENGTH * contract.sets - _held_in_sets(rest, contract) if contract.sets else 0)
            if gaps < fewest:
                fewest, room, used, spare, wanted = gaps, -1, 0, 0, 0
            if gaps == fewest:
                sets = _survey_sets(rest, contract)
                room = max(room, runs.room + sets.room)
                used |= runs.used | sets.used
                spare |= sets.spare
                wanted |= runs.wanted | sets.wanted
    return Survey(fewest + whole(room < 0), room, used, spare, wanted)


@inlined
def _push(row: Scratch, hand: Hand, plan: Survey, least: int, windows: int) -> None:
    row[0], row[1], row[2] = hand.once, hand.twice, hand.thrice
    row[3], row[4], row[5], row[6], row[7], row[8] = plan.gaps, plan.room, plan.used, plan.wanted, least, windows
