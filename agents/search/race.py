"""Which moves to roll out next, and which to make.

Challengers race against the base bot's move, which is entrant 0. All are tried on the same redeals, so that the luck
of the cards cancels.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from kortspill.envs.jit.compiler import rule
from kortspill.envs.rulekit.rng import uniform
from kortspill.envs.spec import Floats, Game, Ints, Mask

# In standard errors of a move's gain: what it takes to be given up, to be told to a player, and to end a race early.
HOPELESS, CLEAR, DECIDED = 2.0, 1.5, 4.0
# With fewer redeals than this, a standard error means too little to act on.
FEWEST_REDEALS = 8
# The share of the budget after which only one challenger is left.
FINAL = 0.7
# What a move must gain for each unit that its logit is below the base move's. So the search takes a small step from
# the policy, which knows things that redeals leave out.
GAIN_PER_LOGIT = 0.002
# A move that the restraint rules out counts as so far below the best, and no other counts as further.
ABSURD_GAP = 25.0


class Role(IntEnum):
    """Of a move."""

    CHALLENGER = 0
    BY_HAND = 1  # it is left to people
    UNSEARCHABLE = 2  # where it is legal, the base bot's move stands


@dataclass
class Entrant:
    move: int
    is_absurd: int
    handicap: float
    score: float  # on the current redeal
    # Of its gains over the base move.
    total: float
    squares: float


@dataclass
class Race:
    count: int  # of the entrants that are left. It is open while there are two.
    entered: int
    redeals: int
    rollouts: int
    # What a challenger's mean gain must exceed, in standard errors and on top of its handicap.
    convincing: float


def roles_of(game: Game) -> Mask:
    roles = np.array([Role.CHALLENGER if move.searchable else Role.UNSEARCHABLE for move in game.typed_moves], np.int8)
    roles[game.by_hand_moves] = Role.BY_HAND
    return roles


@rule
def _gap(logits: Floats, allowed: Mask, highest: float, move: int) -> float:
    return min(highest - float(logits[move]), ABSURD_GAP) if allowed[move] else ABSURD_GAP


@rule
def set_entrant(entrant: Entrant, move: int, is_absurd: bool, handicap: float) -> None:
    entrant.move, entrant.is_absurd, entrant.handicap = move, is_absurd, handicap
    entrant.total = entrant.squares = 0.0


@rule
def enter(
    race: Race, entrants: Sequence[Entrant], base: int, legal: Mask, roles: Mask, allowed: Mask, logits: Floats
) -> None:
    """All the moves that may challenge `base`. A bot with no network has equal logits, and allows every legal move."""
    highest, is_searched = -math.inf, legal[base] != 0
    for move in range(len(legal)):
        highest = max(highest, float(logits[move])) if allowed[move] else highest
        is_searched &= not (legal[move] and roles[move] == Role.UNSEARCHABLE.value)
    set_entrant(entrants[0], base, False, 0.0)
    race.count, race.redeals, race.rollouts = 1, 0, 0
    for move in range(len(legal)):
        if is_searched and legal[move] and move != base and roles[move] == Role.CHALLENGER.value:
            gap = _gap(logits, allowed, highest, move) - _gap(logits, allowed, highest, base)
            set_entrant(entrants[race.count], move, not allowed[move], GAIN_PER_LOGIT * gap)
            race.count += 1
    race.entered = race.count - 1


@rule
def _drop(race: Race, entrants: Sequence[Entrant], index: int) -> None:
    race.count -= 1
    last, place = entrants[race.count], entrants[index]
    place.move, place.is_absurd, place.handicap = last.move, last.is_absurd, last.handicap
    place.total, place.squares = last.total, last.squares


@rule
def make_room(race: Race, entrants: Sequence[Entrant], room: int, rng: Ints) -> None:
    """Keep so many challengers: those with the least handicap, and by lot among equals."""
    while race.count - 1 > room:
        worst, most = 0, -math.inf
        for index in range(1, race.count):
            handicap = entrants[index].handicap + 1e-6 * (entrants[index].is_absurd + uniform(rng))
            worst, most = (index, handicap) if handicap > most else (worst, most)
        _drop(race, entrants, worst)
    race.entered = race.count - 1


@rule
def drop_absurd(race: Race, entrants: Sequence[Entrant]) -> None:
    for index in range(race.count - 1, 0, -1):
        if entrants[index].is_absurd:
            _drop(race, entrants, index)


@rule
def add_redeal(race: Race, entrants: Sequence[Entrant]) -> None:
    """Once each entrant has its `score`."""
    for index in range(1, race.count):
        gain = entrants[index].score - entrants[0].score
        entrants[index].total += gain
        entrants[index].squares += gain * gain
    race.redeals += 1
    race.rollouts += race.count


@rule
def lead(race: Race, entrant: Entrant, errors: float) -> float:
    """Its mean gain over the base move, less its handicap, and with so many standard errors added."""
    mean = entrant.total / race.redeals
    variance = max(entrant.squares / race.redeals - mean * mean, 0.0) / (race.redeals - 1)
    return mean - entrant.handicap + errors * math.sqrt(variance)


@rule
def thin(race: Race, entrants: Sequence[Entrant], spent: float) -> None:
    """Keep fewer of the best challengers as this share of the budget grows."""
    if race.redeals < FEWEST_REDEALS:
        return
    left = max(1 - spent / FINAL, 0.0)
    while race.count > 2 and race.count - 2 >= race.entered * left * left:
        worst = 1
        for index in range(2, race.count):
            worst = index if lead(race, entrants[index], 1.0) < lead(race, entrants[worst], 1.0) else worst
        _drop(race, entrants, worst)
    bar = 0.0
    for index in range(1, race.count):
        bar = max(bar, lead(race, entrants[index], -1.0))
    # Early on, the spread of a few redeals may be far too small.
    errors = HOPELESS * (1 + FEWEST_REDEALS / race.redeals)
    for index in range(race.count - 1, 0, -1):
        if lead(race, entrants[index], errors) < bar:
            _drop(race, entrants, index)


@rule
def is_open(race: Race, entrants: Sequence[Entrant]) -> bool:
    is_decided = race.count == 2 and race.redeals >= 4 * FEWEST_REDEALS and lead(race, entrants[1], -DECIDED) > 0
    return race.count > 1 and not is_decided


@rule
def winner(race: Race, entrants: Sequence[Entrant]) -> int:
    move, best = entrants[0].move, 1e-9
    for index in range(1, race.count if race.redeals >= FEWEST_REDEALS else 0):
        margin = lead(race, entrants[index], -race.convincing)
        move, best = (entrants[index].move, margin) if margin > best else (move, best)
    return move


@rule
def clear_gain(race: Race, entrants: Sequence[Entrant]) -> float:
    """That of a sole challenger, or 0 if it may well be luck."""
    is_clear = race.count == 2 and race.redeals >= FEWEST_REDEALS and lead(race, entrants[1], -CLEAR) > 0
    return lead(race, entrants[1], 0.0) if is_clear else 0.0
