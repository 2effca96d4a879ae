"""Tables at which a learner has one seat and a policy plays the others."""

import numpy as np

from kortspill.common.errors import KortspillError, whole_number
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.tables import Policy, Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import Floats, Ints, Mask
from kortspill.envs.spec.spaces import Spaces

MOST_DEALS_WITHOUT_A_MOVE = 1000


class OneSeat:
    """The dealer is drawn at random, so the learner's fixed seat has no advantage."""

    def __init__(
        self, variant: Variant, count: int, opponents: Policy, seat: int, env_version: int | None, logged: bool = False
    ) -> None:
        self.env_version = variant.spaces(env_version).version
        self.tables = (LoggedTables if logged or opponents.listens else Tables)(variant, count)
        self.seat = whole_number("The seat", seat, 0, variant.players - 1)
        self._opponents = opponents
        self._is_cut_short = False

    @property
    def spaces(self) -> Spaces:
        return self.tables.game.spaces[self.env_version]

    @property
    def masks(self) -> Mask:
        return self.tables.masks[:, : self.spaces.moves]

    def waiting(self) -> Tables:
        """The tables, if they wait for the learner. Its move must never be made for an opponent that failed."""
        if self._is_cut_short:
            raise KortspillError("An opponent's move was cut short. Call reset() for a new game.")
        return self.tables.dealt()

    def reset(self, seed: int | None) -> None:
        self.tables.reset(seed)
        self._open(self.tables.rows)

    def deal_next(self, rows: Rows) -> None:
        self.tables.start_next(rows)
        self._open(rows)

    def step(self, moves: Ints) -> Rows:
        """Make the learner's moves, and play on to its next. Return the tables whose game ended."""
        self.tables.step(self.tables.rows, moves)
        return self._play_opponents(self.tables.rows)

    def observe(self, rows: Rows) -> Floats:
        return self.tables.observe(rows, np.full(len(rows), self.seat, np.int64), self.spaces.layout)

    def _open(self, rows: Rows) -> None:
        """Play up to the learner's first move, past any game that ends before it."""
        for _ in range(MOST_DEALS_WITHOUT_A_MOVE):
            rows = self._play_opponents(rows)
            if not len(rows):
                return
            self.tables.start_next(rows)
        raise KortspillError(f"Under these house rules the game ends before seat {self.seat} moves.")

    def _play_opponents(self, rows: Rows) -> Rows:
        tables, waiting, self._is_cut_short = self.tables, rows, True
        while len(waiting := waiting[~tables.over(waiting) & (tables.actors(waiting) != self.seat)]):
            tables.step(waiting, self._opponents.choose(tables, waiting))
        ended = rows[tables.over(rows)]
        if self._opponents.listens and len(ended):
            for seat in range(tables.variant.players):
                if seat != self.seat:
                    self._opponents.see_end(tables, ended, np.full(len(ended), seat, np.int64))
        self._is_cut_short = False
        return ended
