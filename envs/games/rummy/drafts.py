"""A draft is a meld as the search for a way out would leave it. A run's cards are bits, one for each of its places.

The drafts are an array with one in each row: first the contract's runs and its sets, and then the melds on the table.
"""

from kortspill.envs.games.rummy import melds
from kortspill.envs.games.rummy.cards import LONGEST_RUN, PLACES, is_wild
from kortspill.envs.games.rummy.contract import (
    MOST_MELDS,
    NO_LIMIT,
    SET_LENGTH,
    Contract,
    naturals_needed,
    room_for_jokers,
)
from kortspill.envs.games.rummy.state import RummyTable
from kortspill.envs.rulekit import Scratch, count_bits, fill, lowest_bit, rule, whole
from kortspill.envs.spec import NONE

# GROUP is a run's suit or a set's rank. LAID and LAID_JOKERS are the places and the jokers that are on the table.
# NATURALS are the places that get a natural card, or in a set how many. BY_SUIT has two bits for each suit of a set.
IS_SET, GROUP, LAID, LAID_JOKERS, NATURALS, BY_SUIT = range(6)
# What follows from those. For a meld of the contract: its places, its jokers, and the natural cards to lay it with.
SPAN, JOKERS, SHOWN = range(6, 9)
DRAFT_COLUMNS = 9
MOST_DRAFTS = MOST_MELDS + melds.MOST_ON_TABLE


@rule
def start_drafts(t: RummyTable, contract: Contract, drafts: Scratch) -> int:
    """Return how many there are. Of the table's sets of one rank, only the first takes natural cards."""
    own, ranks = contract.runs + contract.sets, 0
    count = own + melds.count_melds(t.melds)
    for index in range(count):
        draft = drafts[index]
        fill(draft, 0)
        if index < own:
            draft[IS_SET] = index >= contract.runs
            continue
        meld = t.melds[index - own]
        start, length = whole(meld[melds.START]), whole(meld[melds.LENGTH])
        draft[LAID_JOKERS] = meld[melds.WILDS]
        if meld[melds.SHAPE] == melds.SET:
            draft[IS_SET], draft[NATURALS] = 1, length - draft[LAID_JOKERS]
            draft[GROUP] = NONE if ranks >> start & 1 else start
            ranks |= 1 << start
        else:
            draft[GROUP], draft[LAID] = meld[melds.SUIT], _stretch(start, length)
            for place in range(length):
                is_natural = not is_wild(meld[melds.FIRST_CARD + place], t.rules.wild_twos)
                draft[NATURALS] |= whole(is_natural) << start + place
    return count


@rule
def _stretch(start: int, length: int) -> int:
    return (1 << length) - 1 << start


@rule
def span_of(places: int) -> int:
    """From the lowest of these to the highest."""
    below = places
    for shift in (1, 2, 4, 8):
        below |= below >> shift
    return below & -(places & -places)


@rule
def _lengthened(span: int, length: int) -> int:
    return _stretch(min(lowest_bit(span), PLACES - length), length) if count_bits(span) < length else span


@rule
def fewest_gaps(span: int, length: int, filled: int) -> int:
    """The places that are not `filled`, in a run that covers the span and has at least this length."""
    low, more = lowest_bit(span), max(0, length - count_bits(span))
    length, fewest = count_bits(span) + more, whole(PLACES)
    for start in range(max(0, low - more), min(low, PLACES - length) + 1):
        fewest = min(fewest, count_bits(_stretch(start, length) & ~filled))
    return fewest


@rule
def _can_grow(laid: int, span: int, naturals: int, joker_limit: int) -> bool:
    """Whether a run gets from `laid` to `span` one card at a time, at either end, and never has too many jokers."""
    first, length = lowest_bit(laid), count_bits(laid)
    downward = first - lowest_bit(span)
    upward = count_bits(span) - length - downward
    reached = 1  # a bit for each number of cards at the high end
    for low in range(downward + 1):
        for high in range(upward + 1):
            held = count_bits(_stretch(first - low, length + low + high) & naturals)
            if room_for_jokers(joker_limit, held, length + low + high - held) < 0:
                reached &= ~(1 << high)
            else:
                reached |= reached << 1 & 1 << high
    return reached >> upward & 1 != 0


@rule
def _naturals(draft: Scratch) -> int:
    return whole(draft[NATURALS]) if draft[IS_SET] else count_bits(draft[NATURALS])


@rule
def room_in(draft: Scratch, joker_limit: int) -> int:
    """For more jokers, once it is completed."""
    places = NO_LIMIT if draft[IS_SET] else LONGEST_RUN - count_bits(draft[SPAN])
    return max(0, min(places, room_for_jokers(joker_limit, _naturals(draft), whole(draft[JOKERS]))))


@rule
def complete(draft: Scratch, contract: Contract, is_new: bool) -> bool:
    """Fill its gaps with jokers, and return whether the rules allow that."""
    is_set, naturals = draft[IS_SET] != 0, _naturals(draft)
    if is_set:
        draft[JOKERS] = max(draft[LAID_JOKERS], SET_LENGTH - naturals)
    else:
        draft[SPAN] = _lengthened(span_of(whole(draft[LAID] | draft[NATURALS])), contract.run_length)
        draft[JOKERS] = count_bits(draft[SPAN]) - naturals
    if is_new:
        return naturals >= naturals_needed(contract, is_set, naturals + whole(draft[JOKERS]))
    return is_set or _can_grow(whole(draft[LAID]), whole(draft[SPAN]), whole(draft[NATURALS]), contract.joker_limit)


@rule
def add_joker(draft: Scratch) -> None:
    draft[JOKERS] += 1
    if not draft[IS_SET]:
        draft[SPAN] = _lengthened(whole(draft[SPAN]), count_bits(draft[SPAN]) + 1)


@rule
def shorten(draft: Scratch, contract: Contract) -> int:
    """Cut a new run down to its longest part that has fewer jokers and can grow back. Return the jokers saved."""
    naturals = whole(draft[NATURALS])
    span = span_of(naturals)
    for length in range(count_bits(span) - 1, contract.run_length - 1, -1):
        for start in range(lowest_bit(span), lowest_bit(span) + count_bits(span) - length + 1):
            part = _stretch(start, length)
            held = count_bits(part & naturals)
            saved = whole(draft[JOKERS]) - length + held
            is_meld = held >= naturals_needed(contract, False, length)
            if saved > 0 and is_meld and _can_grow(part, span, naturals, contract.joker_limit):
                draft[SPAN], draft[JOKERS] = part, length - held
                return saved
    return 0
