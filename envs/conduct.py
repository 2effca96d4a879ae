"""What a frontend reports of a person's table manners. These run rarely, so they are not compiled."""

from collections.abc import Iterable
from numbers import Real

from kortspill.envs.errors import KortspillError, quote, unknown
from kortspill.envs.manners import Slip
from kortspill.envs.table import State
from kortspill.envs.tables import Tables

SLIPS = {slip.name.lower(): slip for slip in Slip}


def report(s: State, seat: int, missed: str | Iterable[str], reaction: float | None) -> None:
    names = [missed] if isinstance(missed, str) else list(missed)
    for name in names:
        if name not in SLIPS:
            raise KortspillError(unknown("slip", name, SLIPS))
    if reaction is not None:
        if not (isinstance(reaction, Real) and reaction >= 0):
            raise KortspillError(f"A reaction time is 0 seconds or more, not {quote(reaction)}.")
        s.reaction[seat] = reaction
    s.people |= 1 << seat
    s.reported[seat] = 0
    s.reported[seat, [SLIPS[name].value for name in names]] = 1


def notice(tables: Tables, row: int, seat: int) -> int:
    s = tables.states[row]
    cards = int(s.unnoticed[seat].sum())
    if s.over or not cards or tables.game.penalise is None:
        return 0
    s.unnoticed[seat] = 0
    tables.game.penalise(s, seat, cards)
    tables.refresh(tables.rows[row : row + 1])
    return cards
