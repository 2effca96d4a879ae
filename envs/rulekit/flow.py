"""Seats, deals and endings: the steps of play that all games share."""

from kortspill.envs.jit.compiler import inlined, rule
from kortspill.envs.rulekit.log import emit
from kortspill.envs.rulekit.rng import below, seed_rng
from kortspill.envs.spec.events import NEW_DEAL
from kortspill.envs.spec.records import Floats, Ints
from kortspill.envs.spec.table import SLIP_KINDS, State, Table


@inlined
def fill(cells: Ints, value: int) -> None:
    """`cells[:] = value`, which takes Numba far longer to compile."""
    for index in range(len(cells)):
        cells[index] = value


@inlined
def copy(source: Ints, target: Ints) -> None:
    """`target[: len(source)] = source`, which takes Numba far longer to compile."""
    for index in range(len(source)):
        target[index] = source[index]


@rule
def seat_after(t: Table, seat: int, steps: int) -> int:
    """The seat `steps` to the left, or to the right if negative."""
    return (seat + steps) % t.players


@rule
def begin_deal(s: State) -> None:
    """Choose the dealer. Each deal has its own rng, so its cards do not depend on earlier play."""
    seed_rng(s.rng, s.origin, s.deals + 1)
    s.dealer = below(s.rng, s.players) if s.deals == 0 else seat_after(s, s.dealer, 1)
    emit(s, NEW_DEAL, s.dealer)
    s.earlier_turns += s.turns
    s.turns = 0
    for seat in range(s.players):
        for slip in range(SLIP_KINDS):
            s.unnoticed[seat, slip] = 0


@rule
def finish(s: State, standing: Ints, sign: int) -> None:
    """End the game, with seats placed by `standing`: highest first if `sign` is 1, lowest first if -1."""
    s.over = True
    for seat in range(s.players):
        s.places[seat] = 0
        for other in range(s.players):
            if sign * standing[other] > sign * standing[seat]:
                s.places[seat] += 1


@rule
def write_payoffs(t: Table, has_loser: bool, payoffs: Floats) -> None:
    """The first share +1 and the rest -1; or, in a game with a loser, the last share -1 and the rest +1."""
    place = count = 0
    for seat in range(t.players):
        place = max(place, t.places[seat]) if has_loser else 0
    for seat in range(t.players):
        count += int(t.places[seat] == place)
    stake = -1 if has_loser else 1
    for seat in range(t.players):
        if count == t.players:
            payoffs[seat] = 0
        else:
            payoffs[seat] = stake / count if t.places[seat] == place else -stake / (t.players - count)


@inlined
def total(cells: Ints) -> int:
    """The sum of the cells."""
    result = 0
    for index in range(len(cells)):
        result += int(cells[index])
    return result
