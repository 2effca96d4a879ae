"""A user's bot with a state for each game and seat, which is kept here so that one call can serve all games."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from kortspill.agents.external.faults import BotError
from kortspill.agents.external.users_bot import UsersBot
from kortspill.common.errors import KortspillError, quote
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.spec import Floats, Game, Ints, Mask
from kortspill.envs.views.view import Position

States = NDArray[Any]


class RecurrentBot(UsersBot):
    """`player` has `initial_state()` and `act_recurrent(observations, masks, states)`."""

    def __init__(self, player: Any, game: Game, name: str) -> None:
        super().__init__(name, game)
        if not hasattr(player, "initial_state"):
            raise KortspillError(f"{self.name} has act_recurrent, and so needs initial_state(), which gives an array.")
        if hasattr(player, "on_events"):
            raise KortspillError(f"{self.name} has act_recurrent, so one instance plays all seats. Remove on_events.")
        self._player = player
        self._initial: States = self._call(lambda: np.array(player.initial_state()), limited=False)
        if self._initial.dtype.kind not in "biuf":
            raise KortspillError(f"{self.name}.initial_state must give numbers, not {quote(self._initial.tolist())}.")
        # The states by row and seat, and by row the game that they belong to.
        self._kept: WeakKeyDictionary[Tables, tuple[States, Ints]] = WeakKeyDictionary()
        self.reset()

    def __getstate__(self) -> dict[str, Any]:
        # As a plain dict, so that a copy of an env gets the states at its own tables.
        return {**super().__getstate__(), "_kept": dict(self._kept)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _kept=WeakKeyDictionary(state["_kept"]))

    def reset(self) -> None:
        self._alone = self._initial[None]

    def answer(self, position: Position) -> int:
        try:
            moves, self._alone = self._ask(*self._seen_in(self._player, position), self._alone.copy())
        except BotError as error:
            error.view = position.view
            raise
        return int(moves[0])

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        if tables not in self._kept:
            shape = len(tables), tables.variant.players, *self._initial.shape
            self._kept[tables] = np.empty(shape, self._initial.dtype), np.full(len(tables), -1)
        states, games = self._kept[tables]
        begun, seats = rows[games[rows] != tables.games_started[rows]], tables.actors(rows)
        states[begun], games[begun] = self._initial, tables.games_started[begun]

        def ask() -> Rows:
            moves, states[rows, seats] = self._ask(*self._seen_at(self._player, tables, rows), states[rows, seats])
            return moves

        return self._in_one_call(tables, rows, ask) if len(rows) else rows

    def _ask(self, observations: Floats, masks: Mask, states: States) -> tuple[Rows, States]:
        answer = self._call(lambda: self._player.act_recurrent(observations, masks.copy(), states))
        if not (isinstance(answer, tuple | list) and len(answer) == 2):
            raise self._fault(f"{self.name}.act_recurrent must return the moves and the states, not {quote(answer)}.")
        moves, after = self._call(lambda: [np.asarray(part) for part in answer])
        if after.shape != states.shape or not np.can_cast(after.dtype, states.dtype, "same_kind"):
            raise self._fault(
                f"{self.name}.act_recurrent must return states like those it got, which are {states.dtype} of "
                f"{states.shape}, not {after.dtype} of {after.shape}."
            )
        return self._checked_moves("act_recurrent", moves, masks), after.astype(states.dtype)
