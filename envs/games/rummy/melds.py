"""The melds on the table: a row of small numbers for each, in the order in which they were laid."""

import numpy as np

from kortspill.envs.games.rummy.cards import CARDS, LONGEST_RUN, PLACES, RANK_AT_PLACE, RANK_OF, card_at, is_wild
from kortspill.envs.games.rummy.contract import MOST_MELDS, room_for_jokers
from kortspill.envs.rulekit import RANK_COUNT, RANKS, SUIT_COUNT, rule, whole
from kortspill.envs.spec import NONE, Ints, Member, Objects

MOST_PLAYERS = 6
MOST_ON_TABLE = MOST_PLAYERS * MOST_MELDS
LONGEST_MELD = 36

# START is a run's first place or a set's rank. The cards follow, a run's from low to high.
SHAPE, OWNER, SUIT, START, LENGTH, WILDS, FIRST_CARD = range(7)
MELD_CELLS = FIRST_CARD + LONGEST_MELD
# A view from outside may leave the shape unsaid.
NO_MELD, SET, RUN, UNSAID = range(4)
# Where a card goes: into a set or in a joker's place, or at an end of a run.
INSIDE, LOW, HIGH = range(3)

RUN_STARTS = 12  # from the ace to the queen
RUN_NAMES = tuple(
    CARDS.names[RANK_COUNT * suit + RANK_AT_PLACE[place]] for suit in range(SUIT_COUNT) for place in range(RUN_STARTS)
)


@rule
def count_melds(melds: Ints) -> int:
    count = 0
    while count < MOST_ON_TABLE and melds[count, SHAPE] != NO_MELD:
        count += 1
    return count


@rule
def count_melded(melds: Ints, counts: Ints) -> None:
    """Add the melds' cards to the counts."""
    for meld in range(count_melds(melds)):
        for place in range(melds[meld, LENGTH]):
            counts[melds[meld, FIRST_CARD + place]] += 1


@rule
def open_meld(melds: Ints, owner: int, is_set: bool, suit: int, start: int) -> int:
    index = count_melds(melds)
    meld = melds[index]
    meld[SHAPE], meld[OWNER], meld[SUIT], meld[START] = SET if is_set else RUN, owner, suit, start
    return index


@rule
def add_card(meld: Ints, card: int, end: int, wild_twos: bool) -> None:
    at = whole(meld[LENGTH])
    if end == LOW:
        meld[START] -= 1
        for index in range(FIRST_CARD + at, FIRST_CARD, -1):
            meld[index] = meld[index - 1]
        at = 0
    meld[FIRST_CARD + at] = card
    meld[LENGTH] += 1
    meld[WILDS] += whole(is_wild(card, wild_twos))


@rule
def card_beyond(meld: Ints, end: int, steps: int) -> int:
    """The card that is so many steps past an end of a run, or NONE where the run cannot grow that far."""
    place = whole(meld[START]) + (-steps if end == LOW else whole(meld[LENGTH]) - 1 + steps)
    return card_at(meld[SUIT], place) if 0 <= place < PLACES and meld[LENGTH] + steps <= LONGEST_RUN else NONE


@rule
def takes_a_joker(meld: Ints, end: int, joker_limit: int) -> bool:
    has_place = end == INSIDE if meld[SHAPE] == SET else end != INSIDE and card_beyond(meld, end, 1) != NONE
    return has_place and room_for_jokers(whole(joker_limit), whole(meld[LENGTH] - meld[WILDS]), whole(meld[WILDS])) > 0


@rule
def stands_for(meld: Ints, index: int, wild_twos: bool) -> int:
    """The card that frees the joker at this index of a run, or NONE."""
    if meld[SHAPE] != RUN or not is_wild(meld[FIRST_CARD + index], wild_twos):
        return NONE
    card = card_at(meld[SUIT], meld[START] + index)
    return NONE if is_wild(card, wild_twos) else card


@rule
def complete(meld: Ints, wild_twos: bool) -> None:
    """Work out what a view leaves out. Two natural cards of a rank begin a set. Otherwise the first places a run."""
    first, at, second, meld[WILDS] = NONE, 0, NONE, 0
    for place in range(meld[LENGTH] - 1, -1, -1):
        card = whole(meld[FIRST_CARD + place])
        if is_wild(card, wild_twos):
            meld[WILDS] += 1
        else:
            first, at, second = card, place, first
    if meld[SHAPE] == UNSAID:
        rank = whole(RANK_OF[max(first, 0)])
        if second == NONE or RANK_OF[second] == rank:
            meld[SHAPE], meld[START] = SET, rank
        else:
            meld[SHAPE], meld[SUIT], meld[START] = RUN, first // RANK_COUNT, (rank + 1) % RANK_COUNT - at


class Melds(Objects):
    label = "melds"
    cell = np.int8


_MEMBERS = (
    Member("seat", OWNER, high=MOST_PLAYERS - 1),
    Member("set", START, tuple(RANKS), tag=SET),
    Member("run", START, RUN_NAMES, tag=RUN, quotient_at=SUIT, base=RUN_STARTS),
    Member("cards", FIRST_CARD, CARDS.names, length_at=LENGTH),
)
MELDS = Melds("Meld", MOST_ON_TABLE, MELD_CELLS, _MEMBERS, untagged=UNSAID)
