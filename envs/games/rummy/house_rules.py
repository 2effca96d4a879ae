"""Checking and preparing what depends on the players, and on the house rules that are flags, numbers or choices."""

from collections.abc import Callable

from kortspill.envs.games.rummy.cards import JOKER, LONGEST_RUN
from kortspill.envs.games.rummy.contract import SET_LENGTH
from kortspill.envs.games.rummy.options import AT_ONCE, DEALT, MOST_HELD, MOST_ROUNDS, RUN_LENGTH, RUNS, SETS
from kortspill.envs.games.rummy.state import HALF, RummyState
from kortspill.envs.rulekit import CARD_COUNT, SUIT_COUNT, fill, rule, whole
from kortspill.envs.spec import NONE, Ints

_NEEDS = "it needs {0} cards, and a player has {1} after drawing"
_OBSTACLES = (
    _NEEDS + ", and two players never get to buy each other's discards unless 'max_buy' is above 1",
    _NEEDS + ", and 'buy_limit' lets them buy only {2} more",
    f"it takes a hand of {{3}} cards, and the limit is {MOST_HELD}",
    "{players} hands of {4} leave too few cards to draw and buy",
    "a hand of {3} cards must be laid at once, and its melds hold at most {5}",
)
NOBODY_BUYS, TOO_FEW_BUYS, HAND_TOO_LARGE, STOCK_TOO_SMALL, MELDS_TOO_SMALL, OBSTACLE_COUNT = range(len(_OBSTACLES) + 1)
# One for each round, since a number cannot choose the contract that is quoted.
REFUSALS = tuple(
    f"Under these house rules the contract of round {index + 1}, {{contracts[{index}]}}, cannot be met: {obstacle}."
    for index in range(MOST_ROUNDS)
    for obstacle in _OBSTACLES
)


def with_packs(packs_for: Callable[[int], int]) -> tuple[Callable[..., int], Callable[..., None]]:
    """`check` and `prepare`, for a game in which this rule gives the packs for a number of players."""

    @rule
    def check(s: RummyState, numbers: Ints) -> int:
        for number in range(1, MOST_ROUNDS + 1):
            if s.schedule[number, DEALT]:
                obstacle = _obstacle(s, s.schedule[number], packs_for(whole(s.players)), numbers)
                if obstacle != NONE:
                    return (number - 1) * OBSTACLE_COUNT + obstacle
        return NONE

    @rule
    def prepare(s: RummyState) -> None:
        packs = packs_for(whole(s.players))
        fill(s.pack[:JOKER], packs)
        s.pack[JOKER] = _jokers(s, packs)
        for number in range(1, MOST_ROUNDS + 1):
            s.schedule[number, RUN_LENGTH] = _run_length(s, s.schedule[number])

    return check, prepare


@rule
def _jokers(s: RummyState, packs: int) -> int:
    return 2 * packs if s.pack[JOKER] == NONE else whole(s.pack[JOKER])


@rule
def _run_length(s: RummyState, terms: Ints) -> int:
    return whole(s.rules.run_length if terms[RUN_LENGTH] == NONE else terms[RUN_LENGTH])


@rule
def _obstacle(s: RummyState, terms: Ints, packs: int, numbers: Ints) -> int:
    sets, runs, dealt, jokers = whole(terms[SETS]), whole(terms[RUNS]), whole(terms[DEALT]), _jokers(s, packs)
    size = sets * SET_LENGTH + runs * _run_length(s, terms)
    # The most that one buy adds to a hand, which is always even.
    per_buy = 2 * (whole(s.rules.max_buy) - whole(s.players == 2))
    buyable = per_buy * whole(s.rules.buy_limit)
    to_buy = max(0, size - dealt - 1)
    to_buy += to_buy % 2
    held = dealt + 1 + to_buy
    of_a_rank = packs * SUIT_COUNT
    wilds = jokers + whole(s.rules.wild_twos) * of_a_rank
    if s.joker_limit == HALF:
        wilds = min(wilds, sets * of_a_rank)
    room = runs * LONGEST_RUN + sets * of_a_rank + (wilds if sets else 0)
    numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5] = size, dealt + 1, buyable, held, dealt, room
    if to_buy > buyable:
        return TOO_FEW_BUYS if per_buy else NOBODY_BUYS
    if held > MOST_HELD:
        return HAND_TOO_LARGE
    if packs * CARD_COUNT + jokers - whole(s.players) * dealt < to_buy + 2:
        return STOCK_TOO_SMALL
    return MELDS_TOO_SMALL if terms[AT_ONCE] and held > room else NONE
