"""Checking and preparing the house rules, and all that the compiled rules can refuse."""

from collections.abc import Callable

import numpy as np

from kortspill.envs.games.rummy.cards import JOKER, LONGEST_RUN
from kortspill.envs.games.rummy.contract import HALF, ONE, SET_LENGTH
from kortspill.envs.games.rummy.notation import TERMS
from kortspill.envs.games.rummy.options import AT_ONCE, MOST_HELD, MOST_ROUNDS, RUN_LENGTH, RUNS, SETS, Round
from kortspill.envs.games.rummy.state import RummyState, most_bought
from kortspill.envs.rulekit import CARD_COUNT, SUIT_COUNT, fill, rule, whole
from kortspill.envs.spec import NO_NUMBER, NONE, Ints

_OTHERS = (
    f"The house rule 'contracts' must list from 1 to {MOST_ROUNDS} rounds, not 0.",
    "The house rule 'rounds' must list numbers from 1 to {0} in rising order, not {rounds}. "
    "To change the order, give 'contracts'.",
    "The house rule 'hand_size' lists {1} rounds, but there are {0}.",
    "The house rule 'contracts' has no contract for the view's 'round_number', {0}.",
    f"The view's 'hand' must be a list of up to {MOST_HELD} cards.",
    "In the view's 'melds', the one at index {0} is no meld of a seat at this table.",
    "The view's 'hand' does not hold this round's contract.",
)
NO_ROUNDS, WRONG_ROUNDS, WRONG_SIZES, NO_ROUND, HAND_OVER_LIMIT, NO_MELD, NO_CONTRACT, UNMET = range(len(_OTHERS) + 1)
_OBSTACLES = (
    "it needs {0} cards, and a player has {1} after drawing, and 'buy_limit' lets them buy only {2} more",
    f"it takes a hand of {{3}} cards, and the limit is {MOST_HELD}",
    "{players} hands of {4} leave too few cards to draw and buy",
    "a hand of {3} cards must be laid at once, and its melds hold at most {5}",
)
TOO_FEW_BUYS, HAND_TOO_LARGE, STOCK_TOO_SMALL, MELDS_TOO_SMALL, OBSTACLE_COUNT = range(len(_OBSTACLES) + 1)
# One for each round, since a number cannot choose the contract that is quoted.
REFUSALS = _OTHERS + tuple(
    f"Under these house rules the contract of round {index + 1}, {{contracts[{index}]}}, cannot be met: {obstacle}."
    for index in range(MOST_ROUNDS)
    for obstacle in _OBSTACLES
)


def check_and_prepare(
    packs_for: Callable[[int], int], hand_size: int | list[int]
) -> tuple[Callable[..., int], Callable[..., None]]:
    """For a game in which this rule gives the packs for a number of players, and which has this default hand size."""
    usual_sizes = np.array(hand_size, ndmin=1)

    @rule
    def check(s: RummyState, numbers: Ints) -> int:
        refusal = _check_lists(s, usual_sizes, numbers)
        if refusal != NONE:
            return refusal
        for number in range(1, MOST_ROUNDS + 1):
            if _is_played(s, number):
                obstacle = _obstacle(s, terms_of(s, number), packs_for(whole(s.players)), numbers)
                if obstacle != NONE:
                    return UNMET + (number - 1) * OBSTACLE_COUNT + obstacle
        return NONE

    @rule
    def prepare(s: RummyState) -> None:
        packs = packs_for(whole(s.players))
        fill(s.pack[:JOKER], packs)
        s.pack[JOKER] = _jokers(s, packs)
        for number in range(1, MOST_ROUNDS + 1):
            if _is_played(s, number):
                for column, term in enumerate(terms_of(s, number)):
                    s.schedule[number, column] = term

    return check, prepare


@rule
def _length(cells: Ints, empty: int) -> int:
    count = 0
    while count < len(cells) and cells[count] != empty:
        count += 1
    return count


@rule
def round_count(s: RummyState) -> int:
    return _length(s.contracts, NONE)


@rule
def _is_played(s: RummyState, number: int) -> bool:
    is_listed = s.rounds[0] == NO_NUMBER
    for listed in s.rounds:
        is_listed |= listed == number
    return bool(is_listed) and number <= round_count(s)


@rule
def terms_of(s: RummyState, number: int) -> Round:
    terms, dealt = TERMS[s.contracts[number - 1]], s.hand_size[min(number, _length(s.hand_size, NO_NUMBER)) - 1]
    length = s.rules.run_length if terms[RUN_LENGTH] == NONE else terms[RUN_LENGTH]
    stated = Round(whole(terms[SETS]), whole(terms[RUNS]), whole(length), whole(terms[AT_ONCE]), whole(dealt))
    if _added_by_a_buy(s):
        return stated
    enough = max(stated.dealt, _cards_needed(s, stated) - 1)
    return Round(stated.sets, stated.runs, stated.run_length, stated.at_once, enough)


@rule
def _added_by_a_buy(s: RummyState) -> int:
    """The most that one buy adds to a hand, which is always even. Two players can buy only in turn."""
    return 2 * (most_bought(s) - whole(s.players == 2))


@rule
def _cards_needed(s: RummyState, terms: Round) -> int:
    last_discard = whole(s.rules.last_discard != 0 and terms.at_once == 0)
    return terms.sets * SET_LENGTH + terms.runs * terms.run_length + last_discard


@rule
def _check_lists(s: RummyState, usual_sizes: Ints, numbers: Ints) -> int:
    numbers[0] = count = round_count(s)
    numbers[1] = sizes = _length(s.hand_size, NO_NUMBER)
    if count == 0:
        return NO_ROUNDS
    for index in range(_length(s.rounds, NO_NUMBER)):
        if s.rounds[index] > count or (index and s.rounds[index] <= s.rounds[index - 1]):
            return WRONG_ROUNDS
    # The default list serves any contracts.
    is_usual = sizes == len(usual_sizes)
    for index in range(min(sizes, len(usual_sizes))):
        is_usual &= s.hand_size[index] == usual_sizes[index]
    return NONE if is_usual or 1 <= sizes <= count else WRONG_SIZES


@rule
def _jokers(s: RummyState, packs: int) -> int:
    return 2 * packs if s.jokers == NONE else whole(s.jokers)


@rule
def _obstacle(s: RummyState, terms: Round, packs: int, numbers: Ints) -> int:
    sets, runs, dealt, jokers = terms.sets, terms.runs, terms.dealt, _jokers(s, packs)
    size, buyable = _cards_needed(s, terms), _added_by_a_buy(s) * whole(s.rules.buy_limit)
    to_buy = max(0, size - dealt - 1)
    to_buy += to_buy % 2
    held = dealt + 1 + to_buy
    of_a_rank = packs * SUIT_COUNT
    wilds = jokers + whole(s.rules.wild_twos) * of_a_rank
    if s.joker_limit == HALF:
        wilds = min(wilds, sets * of_a_rank)
    elif s.joker_limit == ONE:
        wilds = min(wilds, sets)
    room = runs * LONGEST_RUN + sets * of_a_rank + (wilds if sets else 0)
    numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5] = size, dealt + 1, buyable, held, dealt, room
    if to_buy > buyable:
        return TOO_FEW_BUYS
    if held > MOST_HELD:
        return HAND_TOO_LARGE
    if packs * CARD_COUNT + jokers - whole(s.players) * dealt < to_buy + 2:
        return STOCK_TOO_SMALL
    return MELDS_TOO_SMALL if terms.at_once and held > room else NONE
