"""Play a list of games to their ends, many at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kortspill.envs.compiler import working_clock
from kortspill.envs.records import Floats, Ints
from kortspill.envs.tables import Policy, Rows, Tables, origins
from kortspill.envs.variant import Variant

MAX_GAMES = 2_000_000
# Enough to hide Python's share of a step, and few enough to stay in the processor's cache.
TABLES = 1024

# Gets the share that is done, and a line of status.
Progress = Callable[[float, str], None]


@dataclass
class Outcomes:
    """One row for each game. The first four are by seat."""

    payoffs: Floats
    first: Floats  # the share of first place
    last: Floats  # the share of last place
    points: Floats  # penalty points, in a game that has them
    first_dealer: Ints
    turns: Ints
    capped: NDArray[np.bool_]
    decisions: int = 0
    # Without the time spent on loading or compiling code.
    decisions_per_second: float = 0.0

    def record(self, games: Rows, tables: Tables, rows: Rows) -> None:
        states = tables.states
        self.payoffs[games] = tables.payoffs(rows)
        self.first[games], self.last[games] = tables.shares(rows)
        if tables.game.has_penalty_points:
            self.points[games] = states["scores"][rows, : tables.variant.players]
        self.first_dealer[games] = (states["dealer"][rows] - states["deals"][rows]) % tables.variant.players
        self.turns[games] = states["earlier_turns"][rows] + states["turns"][rows]
        self.capped[games] = states["capped"][rows]


def play_games(
    variant: Variant,
    policies: Sequence[Policy],
    seating: Ints,
    words: Ints,
    deals: Ints,
    progress: Progress | None = None,
) -> Outcomes:
    """In game `g`, `policies[seating[g, seat]]` plays the deal numbered `deals[g]` of the seed's `words`."""
    count = len(deals)
    by_seat = [np.zeros(seating.shape) for _ in range(4)]
    first_dealer, turns = np.zeros((2, count), np.int64)
    outcomes = Outcomes(by_seat[0], by_seat[1], by_seat[2], by_seat[3], first_dealer, turns, np.zeros(count, bool))
    tables = Tables(variant, min(count, TABLES))
    rows, game_at, started = tables.rows, tables.rows.copy(), len(tables)
    tables.start(rows, origins(words, deals[game_at]))
    start = working_clock()
    while len(rows):
        movers = seating[game_at[rows], tables.actors(rows)]
        moves = np.empty(len(rows), np.int64)
        for number, policy in enumerate(policies):
            if len(own := np.flatnonzero(movers == number)):
                moves[own] = policy.choose(tables, rows[own])
        tables.step(rows, moves)
        outcomes.decisions += len(rows)
        if len(ended := rows[tables.over(rows)]):
            outcomes.record(game_at[ended], tables, ended)
            refilled = ended[: count - started]
            game_at[refilled] = np.arange(started, started + len(refilled))
            started += len(refilled)
            tables.start(refilled, origins(words, deals[game_at[refilled]]))
            if len(refilled) < len(ended):
                rows = rows[~tables.over(rows)]
            if progress:
                progress((started - len(rows)) / count, f"{started - len(rows):,} games")
    outcomes.decisions_per_second = outcomes.decisions / (working_clock() - start)
    return outcomes
