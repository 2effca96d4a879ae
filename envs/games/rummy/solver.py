"""The exact solver: whether a hand meets a contract, how best, and how far off it is.

Going out is for `way_out`. Here the best of the plans that a hand can fill is decided by, in this order:

1. the fewest cards above the melds' least lengths;
2. the fewest jokers;
3. the fewest natural cards left once the sets have taken all of their ranks and then each run, in order, has
   grown upward and downward;
4. the fewest points in those cards;
5. its first meld, then its second and so on, with runs before sets, short before long, then by suit from
   clubs to spades, and low before high. A run starts at a card in the hand, or else ends at the high ace.

Where the whole hand must be laid at once, only the last applies.
"""

from kortspill.envs.games.rummy import cards, slots
from kortspill.envs.games.rummy.cards import ALL_CARDS, BIT_OF, CLUBS, LONGEST_RUN, PLACES, Hand
from kortspill.envs.games.rummy.contract import MOST_MELDS, Contract, contract_size, naturals_needed
from kortspill.envs.games.rummy.slots import BITS, COLUMNS, EXTRA, GAPS, IS_SET, LACK, LENGTH, MOST_SLOTS, START, SUIT
from kortspill.envs.games.rummy.survey import LEVELS, Survey, survey
from kortspill.envs.rulekit import RANK_COUNT, SUIT_COUNT, Scratch, copy, count_bits, rule, scratch, whole
from kortspill.envs.spec import Ints

NEVER = 1 << 40
# What the search keeps for each level: its range of slots, its next one, and the plan's sums before it.
FIRST, STOP, NEXT, SUM_EXTRA, SUM_GAPS, SUM_LACK, ROOM, COVERED, LATER_GAPS, LATER_LACK = range(10)
# Far enough apart that each criterion outweighs all after it.
PER_EXTRA, PER_JOKER, PER_CARD = 1 << 30, 1 << 24, 1 << 18


@rule
def cards_short(hand: Hand, contract: Contract, best: Survey) -> int:
    """The fewest cards, of any kind, that the hand must get to hold the contract's melds. `best` is its survey."""
    floor = max(0, best.gaps - hand.jokers)
    known = best.gaps - min(hand.jokers, best.room)
    if known == floor:
        return floor
    sets, runs, run_length, _, joker_limit, set_ranks, _ = contract
    melds_only = Contract(sets, runs, run_length, 0, joker_limit, set_ranks, 0)
    return search(hand, melds_only, scratch(MOST_MELDS, COLUMNS), False, 0, floor, known - 1, scratch(1, 1)[0, :0])


@rule
def can_lay(hand: Hand, contract: Contract, owed: int) -> bool:
    """Whether the contract can be laid, with at least `owed` of the jokers in it."""
    if contract.at_once and not contract.sets and _runs_to_hold_all(hand) > contract.runs:
        return False
    if contract.kept and cards.count_among(hand, ALL_CARDS) + hand.jokers <= contract_size(contract):
        return False
    best = survey(hand, contract, hand.jokers)
    if best.gaps > hand.jokers:
        return False
    if best.room == best.gaps and not (owed or contract.at_once):
        return True
    return can_finish(hand, contract, scratch(MOST_MELDS, COLUMNS), False, owed)


@rule
def can_finish(hand: Hand, contract: Contract, plan: Scratch, begun: bool, owed: int) -> bool:
    """As `can_lay`. If a meld is `begun`, the plan's first slot is what it still needs, beside the contract."""
    return search(hand, contract, plan, begun, owed, 0, 0, plan[0, :0]) == 0


@rule
def best_plan(hand: Hand, contract: Contract, owed: int, points: Ints, plan: Scratch) -> None:
    """Write the best plan of a hand that can lay the contract. `points` are by rank."""
    wide = scratch(1, RANK_COUNT)[0]
    copy(points[:RANK_COUNT], wide)
    search(hand, contract, plan, False, owed, 0, 0, wide[: 0 if contract.at_once else RANK_COUNT])


@rule
def _runs_to_hold_all(hand: Hand) -> int:
    runs = 0
    for suit in range(SUIT_COUNT):
        for bits in (hand.once, hand.twice, hand.thrice):
            runs += whole(bits & CLUBS << suit != 0)
    return runs


@rule
def _lack_by_suit(hand: Hand, contract: Contract) -> int:
    """The natural cards that the runs lack even with jokers to bridge any gap, since each has only one suit."""
    need, left, lack = naturals_needed(contract, False, contract.run_length), scratch(1, SUIT_COUNT)[0], 0
    for suit in range(SUIT_COUNT):
        left[suit] = cards.count_among(hand, CLUBS << suit)
    for _ in range(contract.runs):
        longest = 0
        for suit in range(SUIT_COUNT):
            longest = suit if left[suit] > left[longest] else longest
        lack += max(0, need - whole(left[longest]))
        left[longest] = max(0, left[longest] - need)
    return lack


@rule
def _may_hold(bits: int, extra: int, contract: Contract, melds: int) -> bool:
    """False if the contract's last `melds` surely cannot hold these cards and be `extra` longer than the least."""
    if melds == 0:
        return bits == 0 and extra == 0
    if melds <= contract.sets:
        return count_bits((bits | bits >> 1 | bits >> 2 | bits >> 3) & CLUBS) <= melds
    if contract.sets:
        return True
    return extra <= melds * (LONGEST_RUN - contract.run_length) and _runs_to_hold_all(Hand(bits, 0, 0, 0)) <= melds


@rule
def search(
    hand: Hand, contract: Contract, best: Scratch, begun: bool, owed: int, floor: int, most: int, points: Scratch
) -> int:
    """The fewest cards that any plan misses, or `most` + 1 if that is more. The plan is written to `best`.

    It stops at the first that misses only `floor`. Given `points`, it goes on and keeps the best of them.
    """
    listed, plan, levels = scratch(MOST_SLOTS, COLUMNS), scratch(MOST_MELDS, COLUMNS), scratch(LEVELS, 10)
    depth = _prepare(hand, contract, best, begun, owed > 0 or contract.at_once != 0, most, listed, levels)
    held = cards.count_among(hand, ALL_CARDS) + hand.jokers
    must_add = held - contract_size(contract) - (best[0, LENGTH] if begun else 0)
    floor = max(floor, _lack_by_suit(hand, contract))
    fewest, lowest, level = most + 1, NEVER, 0 if floor <= most else -1
    while level >= 0:
        now = levels[level]
        if level == depth:
            level -= 1
            left = must_add - now[SUM_EXTRA]
            if now[ROOM] >= owed and (left == 0 or not contract.at_once) and (left > 0 or not contract.kept):
                cost = whole(now[SUM_EXTRA] * PER_EXTRA + now[SUM_GAPS] * PER_JOKER)
                cost += _left_over(hand, plan, depth, points) if len(points) else 0
                if cost < lowest or not len(points):
                    fewest, lowest = whole(max(now[SUM_GAPS] - hand.jokers, now[SUM_LACK])), cost
                    for index in range(depth):
                        copy(plan[index], best[index])
                if not len(points):
                    most = fewest - 1 if fewest > floor else -1
                    level = level if most >= 0 else -1
            continue

        index = now[NEXT]
        now[NEXT] += 1
        if index >= now[STOP]:
            level -= 1
            continue
        slot, after = listed[index], levels[level + 1]
        extra, gaps, lack = now[SUM_EXTRA] + slot[EXTRA], now[SUM_GAPS] + slot[GAPS], now[SUM_LACK] + slot[LACK]
        if (contract.at_once and extra > must_add) or (len(points) and extra * PER_EXTRA > lowest):
            level -= 1
            continue
        if contract.at_once:
            uncovered = hand.once & ~whole(now[COVERED] | slot[BITS])
            if not _may_hold(uncovered, whole(must_add - extra), contract, depth - level - 1):
                continue
        if max(gaps + now[LATER_GAPS] - hand.jokers, lack + now[LATER_LACK]) > most:
            continue
        copy(slot, plan[level])
        if slot[BITS] & now[COVERED]:
            if _repeats_a_set(plan, level):
                continue
            with_this = slots.shortfall(hand, plan, level + 1, 1 << level)
            gaps, lack = max(gaps, with_this[0]), max(lack, with_this[1])
            if max(gaps + now[LATER_GAPS] - hand.jokers, lack + now[LATER_LACK]) > most:
                continue
        if len(points) and extra * PER_EXTRA + (gaps + now[LATER_GAPS]) * PER_JOKER > lowest:
            continue
        after[SUM_EXTRA], after[SUM_GAPS], after[SUM_LACK] = extra, gaps, lack
        after[ROOM], after[COVERED] = now[ROOM] + slot[LENGTH] - slot[slots.NEED], now[COVERED] | slot[BITS]
        after[NEXT] = max(index, after[FIRST])
        level += 1
    return fewest


@rule
def _prepare(
    hand: Hand,
    contract: Contract,
    given: Scratch,
    begun: bool,
    any_length: bool,
    most: int,
    listed: Scratch,
    levels: Scratch,
) -> int:
    """List the slots, and give each level its range and a bound on the levels after it. Return how many there are."""
    first_run = whole(begun)
    if begun:
        copy(given[0], listed[0])
    first_set = slots.list_runs(hand, contract, any_length, most, listed, first_run) if contract.runs else first_run
    end = slots.list_sets(hand, contract, any_length, most, listed, first_set) if contract.sets else first_set
    depth = first_run + contract.runs + contract.sets
    later_gaps = later_lack = 0
    levels[depth, FIRST] = 0
    for level in range(depth - 1, -1, -1):
        first, stop = (first_run, first_set) if level < first_run + contract.runs else (first_set, end)
        if level < first_run:
            first, stop = 0, 1
        levels[level, FIRST], levels[level, STOP] = first, stop
        levels[level, LATER_GAPS], levels[level, LATER_LACK] = later_gaps, later_lack
        gaps = lack = NEVER
        for index in range(first, stop):
            gaps, lack = min(gaps, whole(listed[index, GAPS])), min(lack, whole(listed[index, LACK]))
        later_gaps += gaps
        later_lack += lack
    for column in (NEXT, SUM_EXTRA, SUM_GAPS, SUM_LACK, ROOM, COVERED):
        levels[0, column] = 0
    return depth


@rule
def _repeats_a_set(plan: Scratch, last: int) -> bool:
    repeats = False
    for index in range(last):
        repeats |= plan[index, IS_SET] != 0 and plan[index, BITS] == plan[last, BITS]
    return repeats and plan[last, IS_SET] != 0


@rule
def _left_over(hand: Hand, plan: Scratch, depth: int, points: Scratch) -> int:
    """The natural cards that stay in the hand, and their points, as one cost."""
    for index in range(depth):
        for _ in range(3 if plan[index, IS_SET] else 1):
            hand = cards.without(hand, whole(plan[index, BITS]))
    for index in range(depth):
        if not plan[index, IS_SET]:
            suit, low, high = plan[index, SUIT], plan[index, START], plan[index, START] + plan[index, LENGTH]
            while high < PLACES and high - low < LONGEST_RUN and hand.once & BIT_OF[cards.card_at(suit, high)]:
                hand = cards.without(hand, whole(BIT_OF[cards.card_at(suit, high)]))
                high += 1
            while low > 0 and high - low < LONGEST_RUN and hand.once & BIT_OF[cards.card_at(suit, low - 1)]:
                hand = cards.without(hand, whole(BIT_OF[cards.card_at(suit, low - 1)]))
                low -= 1
    cost = 0
    for rank in range(RANK_COUNT):
        cost += (PER_CARD + whole(points[rank])) * cards.count_among(hand, cards.rank_bits(rank))
    return cost
