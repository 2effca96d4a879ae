"""The melds on the table: a row of small numbers for each, in the order in which they were laid."""

from typing import Annotated, Any, NotRequired

import numpy as np
import pydantic
from typing_extensions import TypedDict

from kortspill.envs.games.rummy.cards import CARDS, LONGEST_RUN, PLACES, RANK_AT_PLACE, card_at, is_wild
from kortspill.envs.games.rummy.contract import MOST_MELDS
from kortspill.envs.rulekit import RANK_COUNT, RANKS, SUIT_COUNT, rule, whole
from kortspill.envs.spec import NONE, Ints, Kind, KortspillError, Vocabulary, one_of

MOST_PLAYERS = 6
MOST_ON_TABLE = MOST_PLAYERS * MOST_MELDS
LONGEST_MELD = 36

# START is a run's first place or a set's rank. The cards follow, a run's from low to high.
SHAPE, OWNER, SUIT, START, LENGTH, WILDS, FIRST_CARD = range(7)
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
def takes_a_joker(meld: Ints, end: int, half_natural: bool) -> bool:
    has_place = end == INSIDE if meld[SHAPE] == SET else end != INSIDE and card_beyond(meld, end, 1) != NONE
    return has_place and not (half_natural and 2 * meld[WILDS] >= meld[LENGTH])


@rule
def stands_for(meld: Ints, index: int, wild_twos: bool) -> int:
    """The card that frees the joker at this index of a run, or NONE."""
    if meld[SHAPE] != RUN or not is_wild(meld[FIRST_CARD + index], wild_twos):
        return NONE
    card = card_at(meld[SUIT], meld[START] + index)
    return NONE if is_wild(card, wild_twos) else card


class Melds(Kind):
    """Objects with the `seat` that laid a meld, its `cards`, and its rank as `set` or its first card as `run`."""

    label = "melds"
    cell = np.int8

    def length(self, vocabulary: Vocabulary) -> tuple[int, ...]:
        return MOST_ON_TABLE, FIRST_CARD + LONGEST_MELD

    def annotation(self, vocabulary: Vocabulary) -> Any:
        optional: Any = NotRequired
        typed_dict: Any = TypedDict
        fields = {
            "seat": Annotated[int, pydantic.Field(ge=0, lt=MOST_PLAYERS)],
            "set": optional[one_of(RANKS)],
            "run": optional[one_of(RUN_NAMES)],
            "cards": pydantic.conlist(one_of(vocabulary.names), max_length=LONGEST_MELD),
        }
        return pydantic.conlist(typed_dict("Meld", fields), max_length=MOST_ON_TABLE)

    def dump(self, cells: Any, vocabulary: Vocabulary) -> Any:
        return [
            {
                "seat": row[OWNER],
                **(
                    {"set": RANKS[row[START]]}
                    if row[SHAPE] == SET
                    else {"run": RUN_NAMES[RUN_STARTS * row[SUIT] + row[START]]}
                ),
                "cards": [vocabulary.names[card] for card in row[FIRST_CARD : FIRST_CARD + row[LENGTH]]],
            }
            for row in cells
            if row[SHAPE] != NO_MELD
        ]

    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        rows = np.zeros(self.length(vocabulary), self.cell)
        for row, meld in zip(rows, value, strict=False):
            row[SHAPE], row[OWNER], row[LENGTH] = UNSAID, meld["seat"], len(meld["cards"])
            row[FIRST_CARD : FIRST_CARD + row[LENGTH]] = [vocabulary.index[name] for name in meld["cards"]]
            if "set" in meld and "run" in meld:
                raise KortspillError("In the view's 'melds': a meld has a 'set' or a 'run', not both.")
            if "set" in meld:
                row[SHAPE], row[START] = SET, RANKS.index(meld["set"])
            if "run" in meld:
                row[SHAPE] = RUN
                row[SUIT], row[START] = divmod(RUN_NAMES.index(meld["run"]), RUN_STARTS)
        return rows
