"""The quick half of the solver: which plans for a contract hold the most of a hand's natural cards.

A plan names a rank for each set and the places of each run, all at their least length. Its gaps are the
places for which the hand has no natural card. The best plans are those with the fewest.
"""

from typing import NamedTuple

from kortspill.envs.games.rummy.cards import CLUBS, LONGEST_RUN, ONE_RANK, PLACES, RUN_BITS, Hand, without
from kortspill.envs.games.rummy.contract import MOST_MELDS, SET_LENGTH, Contract, contract_size, naturals_needed
from kortspill.envs.rulekit import SUIT_COUNT, Scratch, count_bits, lowest_bit, rule, scratch, whole

MOST_WINDOWS = SUIT_COUNT * 12
LEVELS = MOST_MELDS + 1
SIZES = LONGEST_RUN + 1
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
def _list_windows(hand: Hand, length: int, windows: Scratch) -> int:
    """Write the bits of each possible run and how many of them are held, the fullest first."""
    by_size = scratch(1, SIZES)[0]
    for size in range(length + 1):
        by_size[size] = 0
    count = SUIT_COUNT * (PLACES + 1 - length)
    for index in range(count):
        by_size[count_bits(hand.once & RUN_BITS[length, index >> 2] << (index & 3))] |= 1 << index
    listed = 0
    for size in range(length, -1, -1):
        indexes = whole(by_size[size])
        while indexes:
            index = lowest_bit(indexes)
            windows[listed, 0], windows[listed, 1] = RUN_BITS[length, index >> 2] << (index & 3), size
            indexes &= indexes - 1
            listed += 1
    return count


@rule
def survey(hand: Hand, contract: Contract, most_gaps: int) -> Survey:
    """The union over all best plans. If these have more than `most_gaps`, only that is reported."""
    if not contract.runs:
        return _survey_sets(hand, contract)
    length, windows = contract.run_length, scratch(MOST_WINDOWS, 2)
    count = _list_windows(hand, length, windows)
    jokers_a_run = length - naturals_needed(contract, False, length)
    gaps_in_sets = SET_LENGTH * contract.sets - _held_in_sets(hand, contract)
    fewest, room, used, spare, wanted = min(most_gaps, contract_size(contract)), -1, 0, 0, 0

    # For each run so far: the hand that it is chosen from, the plan before it, and the next window to try.
    stack, level = scratch(LEVELS, 8), 0
    _push(stack[0], hand, Survey(0, 0, 0, 0, 0), 0)
    while level >= 0:
        row, later = stack[level], contract.runs - level - 1
        left = Hand(whole(row[0]), whole(row[1]), whole(row[2]), hand.jokers)
        gaps_before, first = whole(row[3]), whole(row[7])
        level -= 1
        for index in range(first, count):
            window, least = whole(windows[index, 0]), length - whole(windows[index, 1])
            if gaps_before + (later + 1) * least + gaps_in_sets > fewest:
                break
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
                row[7] = index + 1
                level += 2
                _push(stack[level], without(left, window), runs, index)
                break
            sets = _survey_sets(without(left, window), contract)
            if runs.gaps + sets.gaps < fewest:
                fewest, room, used, spare, wanted = runs.gaps + sets.gaps, -1, 0, 0, 0
            if runs.gaps + sets.gaps == fewest:
                room = max(room, runs.room + sets.room)
                used |= runs.used | sets.used
                spare |= sets.spare
                wanted |= runs.wanted | sets.wanted
    return Survey(fewest + whole(room < 0), room, used, spare, wanted)


@rule
def _push(row: Scratch, hand: Hand, plan: Survey, first_window: int) -> None:
    row[0], row[1], row[2] = hand.once, hand.twice, hand.thrice
    row[3], row[4], row[5], row[6], row[7] = plan.gaps, plan.room, plan.used, plan.wanted, first_window
