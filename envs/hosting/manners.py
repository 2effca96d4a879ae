"""What a frontend reports of a person's table manners. Python runs these rules uncompiled, and a kit compiles them."""

import math
from collections.abc import Iterable
from numbers import Real
from typing import Literal, TypedDict

import numpy as np

from kortspill.common.errors import KortspillError, quote, unknown, whole_number
from kortspill.envs.engine.tables import Tables
from kortspill.envs.jit.compiler import rule
from kortspill.envs.rulekit.flow import fill, total
from kortspill.envs.rulekit.manners import Silence, Slip, drop_report, penalty_for_words
from kortspill.envs.spec.table import SLIP_KINDS, State

SLIPS = {slip.name.lower(): slip for slip in Slip if slip != Slip.WORD}
MOST_WORDS = 200

# A move is tried three times: the person is quick, never reacts, and does not call.
QUICK, SLOW, MUTE, TRIALS = range(4)
# For a report that leaves the person's time as it is.
NO_REACTION = -1.0

Occasion = Literal["race", "call"]
# By the trial that differs from the first.
OCCASIONS: dict[int, Occasion] = {SLOW: "race", MUTE: "call"}


class Unnoticed(TypedDict):
    seat: int
    slip: str


@rule
def keep_report(s: State, seat: int, slips: int, reaction: float) -> None:
    """`slips` has a bit for each `Slip`."""
    if reaction >= 0:
        s.reaction[seat] = reaction
    s.people |= 1 << seat
    for slip in range(SLIP_KINDS):
        s.reported[seat, slip] = slips >> slip & 1


@rule
def begin_trial(s: State, seat: int, trial: int) -> None:
    s.reaction[seat] = math.inf if trial == SLOW else 0.0
    if trial == MUTE:
        s.reported[seat, Slip.LAST_CARD.value] = 1


@rule
def end_trial(s: State, seat: int) -> None:
    """Afterwards the trials' states differ only in what the move made of them."""
    s.reaction[seat] = 0.0
    drop_report(s, seat)


@rule
def unnoticed_slips(s: State, seat: int) -> int:
    """A bit for each `Slip` of the seat's that a person can still point out."""
    slips = 0
    for slip in range(SLIP_KINDS):
        if s.unnoticed[seat, slip] and not s.over:
            slips |= 1 << slip
    return slips


@rule
def settle_slips(s: State, seat: int) -> int:
    """A person has pointed out the seat's slips. Return the cards that they cost."""
    cards = total(s.unnoticed[seat])
    fill(s.unnoticed[seat], 0)
    return cards


def report(tables: Tables, seat: int, slips: str | Iterable[str], reaction: float | None) -> None:
    names = [slips] if isinstance(slips, str) else list(slips)
    for name in names:
        if name not in SLIPS:
            raise KortspillError(unknown("slip", name, SLIPS))
    if reaction is not None and not (isinstance(reaction, Real) and reaction >= 0):
        raise KortspillError(f"A reaction time is 0 seconds or more, not {quote(reaction)}.")
    bits = sum({1 << SLIPS[name].value for name in names})
    keep_report(tables.states[0], seat, bits, NO_REACTION if reaction is None else reaction)


def occasions(tables: Tables, seat: int, move: int) -> list[Occasion]:
    """What the actor's move asks of the person in this seat, who has been reported. The move is tried on copies."""
    trials = Tables(tables.variant, TRIALS)
    trials.states[:], trials.masks[:] = tables.states[0], tables.masks[0]
    for trial, s in enumerate(trials.states):
        begin_trial(s, seat, trial)
    trials.step(trials.rows, np.full(TRIALS, move, np.int64))
    for s in trials.states:
        end_trial(s, seat)
    outcomes = [s.tobytes() for s in trials.states]
    return [occasion for trial, occasion in OCCASIONS.items() if outcomes[trial] != outcomes[QUICK]]


def unnoticed(tables: Tables) -> list[Unnoticed]:
    """The slips that would cost cards if a person pointed them out now."""
    s = tables.states[0]
    if tables.game.penalise is None or not s.unnoticed.any():
        return []
    return [
        {"seat": seat, "slip": slip.name.lower()}
        for seat in range(s.players)
        for slip in Slip
        if unnoticed_slips(s, seat) >> slip.value & 1
    ]


def speak(tables: Tables, seat: int, words: int) -> int:
    s, words = tables.states[0], whole_number("The number of words", words, 0, MOST_WORDS)
    if not (issubclass(tables.game.state, Silence) and s.silent):
        return 0
    return _charge(tables, seat, penalty_for_words(s, seat, words))


def notice(tables: Tables, seat: int) -> int:
    return _charge(tables, seat, settle_slips(tables.states[0], seat))


def _charge(tables: Tables, seat: int, cards: int) -> int:
    s = tables.states[0]
    if s.over or not cards or tables.game.penalise is None:
        return 0
    tables.run(0, tables.game.penalise, s, seat, cards)
    tables.refresh(tables.rows)
    return cards
