"""The search for a way to be rid of a whole hand in this turn.

It gives each natural card in turn a place: in a meld of the contract, on the table, or as the one discard. Jokers then
fill the gaps, and those that are left over need room too.

The cards that fit no set on the table come first, suit by suit. Between two suits, the rest of those cards depend on
the earlier ones only through a `_summary` and the jokers that are needed. If the rest find no places, they are not
tried again with the same summary and as many jokers gone.
"""

from kortspill.envs.games.rummy import cards, drafts
from kortspill.envs.games.rummy.cards import ALL_CARDS, BIT_OF, LONGEST_RUN, PLACES, RANK_OF, Hand
from kortspill.envs.games.rummy.contract import NO_LIMIT, SET_LENGTH, Contract, naturals_needed, room_for_jokers
from kortspill.envs.games.rummy.drafts import BY_SUIT, GROUP, IS_SET, JOKERS, LAID, LAID_JOKERS, NATURALS, SHOWN, SPAN
from kortspill.envs.games.rummy.options import MOST_HELD
from kortspill.envs.rulekit import CARD_COUNT, RANK_COUNT, Scratch, count_bits, fill, rule, scratch, whole
from kortspill.envs.spec import NONE

# When jokers can be freed from the runs on the table.
NEVER, ONCE_DOWN, BEFOREHAND = range(3)
# The search gives up after so many placings, which only a huge hand with many jokers can need.
MOST_PLACINGS = 100_000
# For each card. Its CHOICE is twice a draft's number, plus 1 for an ace that goes low. The one after those discards it.
# Of this card and those after it: how many, a bit for each place in each suit, and four bits to count each rank.
CARD, CHOICE, LATER_CARDS, LATER_PLACES, LATER_RANKS = range(5)
# For the first card of a suit: the search as it came to it. The summary is NONE for any other card.
SUMMARY, NEEDED, PASSES = range(5, 8)
STEP_COLUMNS = 8
# A hash table of so many summaries, each with the fewest needed jokers that it has failed with.
DEAD_ENDS = 61
MOST_STEPS = MOST_HELD + 2
ACE = RANK_COUNT - 1
ALL_PLACES = (1 << PLACES) - 1


@rule
def find_way_out(rows: Scratch, count: int, hand: Hand, contract: Contract, owed: int, freeing: int) -> bool:
    """`rows` are so many fresh drafts. If there is a way, the contract's are left as they must be laid."""
    steps, dead_ends = scratch(MOST_STEPS, STEP_COLUMNS), scratch(2, DEAD_ENDS)
    (by_suit, depth), discard = _list_cards(rows, count, hand, steps), 2 * count
    # A pass is a time that all those first cards have found places.
    level, discards, placings, passes = 0, 0, 0, 0
    fill(dead_ends[0], NONE)
    while level >= 0 and placings < MOST_PLACINGS:
        if level == depth:
            if _works(rows, count, hand, contract, owed, freeing, discards):
                return True
            level -= 1
            continue
        card, choice = whole(steps[level, CARD]), whole(steps[level, CHOICE])
        if choice == discard:
            discards -= 1
        elif choice != NONE:
            _place(rows, choice, card, -1)
        # Equal cards take their places in rising order.
        choice = max(choice + 1, whole(steps[level - 1, CHOICE]) if level and steps[level - 1, CARD] == card else 0)
        while choice < discard and not _takes(rows, contract, choice, card, freeing):
            choice += 1
        if choice > discard or (choice == discard and discards):
            steps[level, CHOICE], summary = NONE, steps[level, SUMMARY]
            if summary != NONE and steps[level, PASSES] == passes:
                dead_ends[0, summary % DEAD_ENDS], dead_ends[1, summary % DEAD_ENDS] = summary, steps[level, NEEDED]
            level -= 1
            continue
        steps[level, CHOICE] = choice
        placings += 1
        if choice == discard:
            discards += 1
        else:
            _place(rows, choice, card, 1)
        following = steps[level + 1]
        needed = _jokers_needed(rows, count, contract, freeing, following)
        if needed > hand.jokers:
            continue
        if level + 1 < by_suit and following[CARD] // RANK_COUNT != card // RANK_COUNT:
            summary = _summary(rows, contract, level, discards)
            if dead_ends[0, summary % DEAD_ENDS] == summary and dead_ends[1, summary % DEAD_ENDS] <= needed:
                continue
            following[SUMMARY], following[NEEDED], following[PASSES] = summary, needed, passes
        level += 1
        passes += whole(level == by_suit)
    return False


@rule
def _summary(rows: Scratch, contract: Contract, level: int, discards: int) -> int:
    """A digit each for the level, the discard, whether each run of the contract is opened, and each set's cards."""
    summary = 2 * level + discards
    for index in range(contract.runs):
        summary = 2 * summary + whole(rows[index, NATURALS] != 0)
    for index in range(contract.runs, contract.runs + contract.sets):
        naturals = whole(rows[index, NATURALS])
        summary = (summary * 16 + naturals) * RANK_COUNT + (whole(rows[index, GROUP]) if naturals else 0)
    return summary


@rule
def _list_cards(rows: Scratch, count: int, hand: Hand, steps: Scratch) -> tuple[int, int]:
    """Return how many fit no set on the table, and how many there are. A way out most often fails on the former."""
    in_sets, depth = 0, 0
    for index in range(count):
        if rows[index, IS_SET] and rows[index, NATURALS] and rows[index, GROUP] != NONE:
            in_sets |= cards.rank_bits(rows[index, GROUP])
    for among in (hand.once & ~in_sets, hand.once & in_sets):
        for card in range(CARD_COUNT):
            for _ in range(cards.count_among(hand, whole(BIT_OF[card])) if among & BIT_OF[card] else 0):
                steps[depth, CARD], steps[depth, CHOICE], steps[depth, SUMMARY] = card, NONE, NONE
                depth += 1
    steps[depth, LATER_CARDS] = steps[depth, LATER_PLACES] = steps[depth, LATER_RANKS] = 0
    for level in range(depth - 1, -1, -1):
        suit, rank = divmod(whole(steps[level, CARD]), RANK_COUNT)
        places = 2 << rank | whole(rank == ACE)
        steps[level, LATER_CARDS] = depth - level
        steps[level, LATER_PLACES] = steps[level + 1, LATER_PLACES] | places << PLACES * suit
        steps[level, LATER_RANKS] = steps[level + 1, LATER_RANKS] + (1 << 4 * rank)
    return cards.count_among(hand, ALL_CARDS & ~in_sets), depth


@rule
def _takes(rows: Scratch, contract: Contract, choice: int, card: int, freeing: int) -> bool:
    index, rank, own = choice >> 1, whole(RANK_OF[card]), contract.runs + contract.sets
    if choice & 1 and (rank != ACE or rows[index, IS_SET]):
        return False
    # A set of the contract gets all the cards of its rank that go in any set.
    for other in range(contract.runs, own if rows[index, IS_SET] else 0):
        if rows[other, NATURALS] and rows[other, GROUP] == rank:
            return other == index
    if index < own and not rows[index, NATURALS]:
        return index == 0 or index == contract.runs or rows[index - 1, NATURALS] != 0
    if rows[index, IS_SET]:
        return bool(rows[index, GROUP] == rank)
    place, laid, naturals = 1 if choice & 1 else 2 << rank, whole(rows[index, LAID]), whole(rows[index, NATURALS])
    if rows[index, GROUP] != card // RANK_COUNT or place & naturals or (place & laid and freeing == NEVER):
        return False
    return count_bits(drafts.span_of(laid | naturals | place)) <= LONGEST_RUN


@rule
def _place(rows: Scratch, choice: int, card: int, sign: int) -> None:
    """With the sign -1, take the card back."""
    draft = rows[choice >> 1]
    suit, rank = divmod(card, RANK_COUNT)
    if draft[IS_SET]:
        draft[GROUP] = rank
        draft[NATURALS] += sign
        draft[BY_SUIT] += sign * (1 << 2 * suit)
    else:
        draft[GROUP] = suit
        draft[NATURALS] ^= 1 if choice & 1 else 2 << rank


@rule
def _jokers_needed(rows: Scratch, count: int, contract: Contract, freeing: int, later: Scratch) -> int:
    """At least so many from the hand, wherever the `later` cards go."""
    own, needed, unopened = contract.runs + contract.sets, 0, 0
    for index in range(count):
        draft = rows[index]
        group, naturals = whole(draft[GROUP]), whole(draft[NATURALS])
        if not naturals:
            unopened += 1
        elif not draft[IS_SET]:
            within_reach = whole(later[LATER_PLACES]) >> PLACES * group & ALL_PLACES
            filled = naturals | (within_reach & ~whole(draft[LAID]) if freeing == NEVER else within_reach)
            gaps = drafts.fewest_gaps(drafts.span_of(naturals | whole(draft[LAID])), contract.run_length, filled)
            has_too_few = count_bits(filled) < naturals_needed(contract, False, contract.run_length)
            if has_too_few or room_for_jokers(contract.joker_limit, count_bits(filled), gaps) < 0:
                return NO_LIMIT
            needed += gaps - whole(draft[LAID_JOKERS])
        elif index < own:
            naturals += whole(later[LATER_RANKS]) >> 4 * group & 15
            if naturals < naturals_needed(contract, True, SET_LENGTH):
                return NO_LIMIT
            needed += max(0, SET_LENGTH - naturals)
    # No meld has fewer than two natural cards.
    return NO_LIMIT if 2 * unopened > later[LATER_CARDS] else needed


@rule
def _works(rows: Scratch, count: int, hand: Hand, contract: Contract, owed: int, freeing: int, discards: int) -> bool:
    """With every natural card placed."""
    own, spare, room = contract.runs + contract.sets, hand.jokers, 1 - discards
    for index in range(count):
        draft = rows[index]
        if not (draft[NATURALS] and drafts.complete(draft, contract, index < own)):
            return False
        spare -= whole(draft[JOKERS] - draft[LAID_JOKERS])
        room += drafts.room_in(draft, contract.joker_limit)
    if not 0 <= spare <= room:
        return False
    laid = _cards_to_go_down(rows, contract, owed, NO_LIMIT if freeing == BEFOREHAND else hand.jokers, spare)
    return laid != NONE and laid + contract.kept <= cards.count_among(hand, ALL_CARDS) + hand.jokers


@rule
def _cards_to_go_down(rows: Scratch, contract: Contract, fewest: int, most: int, spare: int) -> int:
    """Make the contract's melds hold from `fewest` to `most` jokers as they are laid. Return their size, or NONE."""
    own, jokers, size = contract.runs + contract.sets, 0, 0
    for index in range(own):
        jokers += whole(rows[index, JOKERS])
    for index in range(own):
        draft = rows[index]
        while jokers < fewest and spare and drafts.room_in(draft, contract.joker_limit):
            drafts.add_joker(draft)
            jokers, spare = jokers + 1, spare - 1
        # The rest of such a run waits for jokers that are freed later.
        while jokers > most and not draft[IS_SET]:
            saved = drafts.shorten(draft, contract)
            if not saved:
                break
            jokers -= saved
        size += whole(draft[NATURALS] + draft[JOKERS]) if draft[IS_SET] else count_bits(draft[SPAN])
    for index in range(contract.runs):
        draft = rows[index]
        need = naturals_needed(contract, False, count_bits(draft[SPAN]))
        draft[SHOWN] = draft[NATURALS] & draft[SPAN]
        # An owed joker that is needed elsewhere stands in for a card in the hand, which then frees it.
        while jokers < fewest and count_bits(draft[SHOWN]) > need:
            draft[SHOWN] &= draft[SHOWN] - 1
            jokers += 1
    return size if fewest <= jokers <= most else NONE
