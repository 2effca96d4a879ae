"""Table manners: calls, signs, silence and races.

For a bot the engine draws what happens from the seat's `slip` and `reaction`. For a person a frontend
reports it. A slip costs cards only once it is noticed, which a bot at the table does at once.
"""

import math
from enum import IntEnum
from typing import Annotated

from kortspill.envs.jit.compiler import rule
from kortspill.envs.rulekit.rng import below, uniform
from kortspill.envs.spec.fields import NONE, Flag, Shown
from kortspill.envs.spec.table import SLIP_KINDS, State, Table

# The standard deviation of the logarithm of a bot's reaction time.
REACTION_SPREAD = 0.25


class Slip(IntEnum):
    """A breach of table manners."""

    LAST_CARD = 0  # no "Uno" or "Ett kort igjen"
    JUMP_IN = 1  # no "Inkast"
    SIGN = 2  # a false sign
    WORD = 3  # one spoken in silence


class Silence(Table):
    """For the records of a game in which talking can be forbidden."""

    silent: Annotated[bool, Shown(Flag(), "Whether each spoken word costs a card.", default=False)]


@rule
def is_person(s: State, seat: int) -> bool:
    """Whether a frontend reports this seat's manners."""
    return (s.people >> seat) & 1 == 1


@rule
def slips(s: State, seat: int, slip: Slip) -> bool:
    """Whether the seat slips on this occasion."""
    if is_person(s, seat):
        return bool(s.reported[seat, slip.value])
    return bool(s.slip[seat] > 0 and uniform(s.rng) < s.slip[seat])


@rule
def only_people_watch(s: State, seat: int) -> bool:
    return s.people | (1 << seat) == (1 << s.players) - 1


@rule
def penalty_for_call(s: State, seat: int, slip: Slip, cards: int) -> int:
    """The seat must call now. Return the cards that it draws at once for not doing so."""
    owed = cards if slips(s, seat, slip) else 0
    s.unnoticed[seat, slip.value] = owed if only_people_watch(s, seat) else 0
    return owed - int(s.unnoticed[seat, slip.value])


@rule
def penalty_for_words(s: State, seat: int, words: int) -> int:
    """The seat spoke in silence. Return the cards that it draws at once."""
    if only_people_watch(s, seat):
        s.unnoticed[seat, Slip.WORD.value] += words
        return 0
    return words


@rule
def reaction_time(s: State, seat: int) -> float:
    """The seat's time in a race, in seconds: log-normal around a bot's mean, and as reported for a person."""
    mean = float(s.reaction[seat])
    if is_person(s, seat):
        return mean
    normal = math.sqrt(-2 * math.log(uniform(s.rng))) * math.cos(2 * math.pi * uniform(s.rng))
    return mean * math.exp(REACTION_SPREAD * (normal - REACTION_SPREAD / 2))


@rule
def slowest(s: State, exempt: int) -> int:
    """Who loses a race among the seats whose bit in `exempt` is not set, or NONE. A tie is drawn by lot."""
    loser, longest, ties = NONE, -1.0, 0
    for seat in range(s.players):
        if not (exempt >> seat) & 1:
            time = reaction_time(s, seat)
            ties = 1 if time > longest else ties + int(time == longest)
            if time > longest or (time == longest and below(s.rng, ties) == 0):
                loser, longest = seat, time
    return loser


@rule
def play_goes_on(s: State) -> None:
    """It is now too late to notice a missed "Inkast" or a word."""
    for seat in range(s.players):
        s.unnoticed[seat, Slip.JUMP_IN.value] = s.unnoticed[seat, Slip.WORD.value] = 0


@rule
def drop_report(s: State, seat: int) -> None:
    for slip in range(SLIP_KINDS):
        s.reported[seat, slip] = 0
