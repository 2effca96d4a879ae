"""Table manners: calls, signs, silence and races.

For a bot the engine draws what happens from the seat's `slip` and `reaction`. For a person a frontend
reports it. A slip costs cards only once it is noticed, which a bot at the table does at once.
"""

import math
from enum import IntEnum

from kortspill.envs.compiler import rule
from kortspill.envs.dice import uniform
from kortspill.envs.table import SLIP_KINDS, State

# The standard deviation of the logarithm of a bot's reaction time.
REACTION_SPREAD = 0.25


class Slip(IntEnum):
    LAST_CARD = 0  # no "Uno" or "Ett kort igjen"
    JUMP_IN = 1  # no "Inkast"


@rule
def is_person(s: State, seat: int) -> bool:
    return (s.people >> seat) & 1 == 1


@rule
def slips(s: State, seat: int, slip: Slip) -> bool:
    """Whether the seat slips on this occasion."""
    if is_person(s, seat):
        return bool(s.reported[seat, slip.value])
    return bool(s.slip[seat] > 0 and uniform(s.dice) < s.slip[seat])


@rule
def penalty_for_call(s: State, seat: int, slip: Slip, cards: int) -> int:
    """The seat must call now. Return the cards that it draws at once for not doing so."""
    owed = cards if slips(s, seat, slip) else 0
    only_people_watch = s.people | (1 << seat) == (1 << s.players) - 1
    s.unnoticed[seat, slip.value] = owed if only_people_watch else 0
    return 0 if only_people_watch else owed


@rule
def reaction_time(s: State, seat: int) -> float:
    """The seat's time in a race, in seconds: log-normal around a bot's mean, and as reported for a person."""
    mean = float(s.reaction[seat])
    if is_person(s, seat):
        return mean
    normal = math.sqrt(-2 * math.log(uniform(s.dice))) * math.cos(2 * math.pi * uniform(s.dice))
    return mean * math.exp(REACTION_SPREAD * (normal - REACTION_SPREAD / 2))


@rule
def before_move(s: State) -> None:
    """Play goes on, so it is too late to notice a missed "Inkast". A private offer is not play."""
    if s.actor == s.turn:
        for seat in range(s.players):
            s.unnoticed[seat, Slip.JUMP_IN.value] = 0


@rule
def after_move(s: State, seat: int) -> None:
    """A report holds for one move."""
    for slip in range(SLIP_KINDS):
        s.reported[seat, slip] = 0
