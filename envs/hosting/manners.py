"""What a frontend reports of a person's table manners. These run rarely, so they are not compiled."""

import math
from collections.abc import Iterable
from numbers import Real
from typing import Literal

import numpy as np

from kortspill.common.errors import KortspillError, quote, unknown, whole_number
from kortspill.envs.engine.tables import Tables
from kortspill.envs.rulekit.manners import Silence, Slip, penalty_for_words

SLIPS = {slip.name.lower(): slip for slip in Slip if slip != Slip.WORD}
MOST_WORDS = 200

Occasion = Literal["race", "call"]


def report(tables: Tables, seat: int, slips: str | Iterable[str], reaction: float | None) -> None:
    names = [slips] if isinstance(slips, str) else list(slips)
    for name in names:
        if name not in SLIPS:
            raise KortspillError(unknown("slip", name, SLIPS))
    s = tables.states[0]
    if reaction is not None:
        if not (isinstance(reaction, Real) and reaction >= 0):
            raise KortspillError(f"A reaction time is 0 seconds or more, not {quote(reaction)}.")
        s.reaction[seat] = reaction
    s.people |= 1 << seat
    s.reported[seat] = 0
    s.reported[seat, [SLIPS[name].value for name in names]] = 1


def occasions(tables: Tables, seat: int, move: int) -> list[Occasion]:
    """What the actor's move asks of the person in this seat, who has been reported.

    The move is tried on copies, in which the person is quick, never reacts, and does not call.
    """
    trial = Tables(tables.variant, 3)
    trial.states[:], trial.masks[:] = tables.states[0], tables.masks[0]
    trial.states["reaction"][:, seat] = 0, math.inf, 0
    trial.states["reported"][2, seat, Slip.LAST_CARD.value] = 1
    trial.step(trial.rows, np.full(3, move, np.int64))
    trial.states["reaction"] = trial.states["reported"] = 0
    quick, slow, mute = (state.tobytes() for state in trial.states)
    outcomes: dict[Occasion, bytes] = {"race": slow, "call": mute}
    return [occasion for occasion, outcome in outcomes.items() if outcome != quick]


def speak(tables: Tables, seat: int, words: int) -> int:
    s, words = tables.states[0], whole_number("The number of words", words, 0, MOST_WORDS)
    if not (issubclass(tables.game.state, Silence) and s.silent):
        return 0
    return _charge(tables, seat, penalty_for_words(s, seat, words))


def notice(tables: Tables, seat: int) -> int:
    s = tables.states[0]
    cards = int(s.unnoticed[seat].sum())
    s.unnoticed[seat] = 0
    return _charge(tables, seat, cards)


def _charge(tables: Tables, seat: int, cards: int) -> int:
    s = tables.states[0]
    if s.over or not cards or tables.game.penalise is None:
        return 0
    tables.run(0, tables.game.penalise, s, seat, cards)
    tables.refresh(tables.rows)
    return cards
