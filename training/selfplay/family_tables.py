"""Tables of one player count whose house rules are drawn afresh, for each game on its own, all through training."""

from random import Random

import numpy as np

from kortspill.envs.engine.families import families_of, family_tables
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import Game, Ints

# A table keeps its rules for so many decisions, and then to the end of its game. If each game drew its own, the rules
# with long matches would get most of the training.
DECISIONS_PER_DRAW = 2000


class FamilyTables(Tables):
    """The rules are in each record, and `variant` tells only the game and the players. No view can be written here."""

    def __init__(self, game: Game, players: int, count: int) -> None:
        super().__init__(_drawn(game, players, []), count)
        # For each table: the origin of the game that drew its rules, and the decisions left until the next draw.
        self.draws = np.zeros((count, 5), np.int64)
        self._templates = np.repeat(self.variant.template, count)

    def start(self, rows: Rows, origins: Ints) -> None:
        for index, row in enumerate(rows.tolist()):
            if self.draws[row, -1] <= 0:
                self.draws[row] = *origins[index], DECISIONS_PER_DRAW
                self._set_rules(row)
            one = slice(index, index + 1)
            self._kernels.start(self.states, rows[one], origins[one], self._templates[row : row + 1])
        self.games_started[rows] += 1
        self.refresh(rows)

    def step(self, rows: Rows, moves: Ints, skip_forced: bool = False) -> None:
        super().step(rows, moves, skip_forced)
        self.draws[rows, -1] -= 1

    def restore_draws(self, draws: Ints) -> None:
        self.draws[:] = draws
        for row in range(len(self)):
            self._set_rules(row)

    def _set_rules(self, row: int) -> None:
        self._templates[row] = _drawn(self.game, self.variant.players, self.draws[row, :-1].tolist()).template[0]


def _drawn(game: Game, players: int, origin: list[int]) -> Variant:
    return next(family_tables(game, Random(f"training {origin}"), players))


def tables_of_families(game: Game, games: int) -> list[FamilyTables]:
    """So many games in all. Each player count gets one, as far as they go, and the rest go by its weight."""
    weights = families_of(game).players
    first = np.arange(len(weights)) < games
    ends = np.round(np.cumsum(list(weights.values())) / sum(weights.values()) * (games - first.sum()))
    counts = (first + np.diff(ends, prepend=0)).astype(int).tolist()
    return [FamilyTables(game, players, count) for players, count in zip(weights, counts, strict=True) if count]
