"""A user's own bot: any object with `act(view)`, `act_batch(observations, masks)` or `act_recurrent`."""

import copy
import inspect
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from kortspill.agents.external.faults import BotError
from kortspill.agents.external.users_bot import UsersBot, placed
from kortspill.common.errors import KortspillError, quote
from kortspill.envs.engine.logged import Logged, LoggedTables
from kortspill.envs.engine.tables import Rows, Tables, illegal_move
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.spec.records import Floats
from kortspill.envs.views.events import write_event
from kortspill.envs.views.view import Position, View, write_view


def _can_play(player: object) -> bool:
    return any(hasattr(player, method) for method in ("act", "act_batch", "act_recurrent"))


class _Seat(NamedTuple):
    player: Any
    game_number: int
    heard: list[Logged]


class PythonBot(UsersBot):
    """`source` is such an object, or a class or function that makes one from no arguments.

    A bot that has `reset` or `on_events` is taken to keep state. Each seat then gets its own, made anew or copied.
    Without `reset`, so does each game.
    """

    def __init__(self, source: Any, game: Game, name: str | None = None) -> None:
        super().__init__(name or getattr(source, "__name__", type(source).__name__), game)
        self._source = source
        self._is_factory = inspect.isclass(source) or (callable(source) and not _can_play(source))
        if self._is_factory:
            try:
                inspect.signature(source).bind()
            except TypeError:
                raise KortspillError(
                    f"{self.name} needs arguments. Give an object with act(view), or a class that needs none."
                ) from None
        self.player = self._new_player() if self._is_factory else source
        if not _can_play(self.player):
            raise KortspillError(f"{self.name} is no bot: it has neither act(view) nor act_batch(observations, masks).")
        self._resets, self.listens = hasattr(self.player, "reset"), hasattr(self.player, "on_events")
        self._keeps_state = self._resets or self.listens
        # By row and seat.
        self._seated: WeakKeyDictionary[Tables, dict[tuple[int, int], _Seat]] = WeakKeyDictionary()

    def __getstate__(self) -> dict[str, Any]:
        # As a plain dict, so that a copy of an env gets the players at its own tables.
        return {**super().__getstate__(), "_seated": dict(self._seated)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _seated=WeakKeyDictionary(state["_seated"]))

    def reset(self) -> None:
        if self._resets:
            self._call(self.player.reset)

    def on_events(self, events: Sequence[Mapping[str, Any]]) -> None:
        if self.listens:
            self._call(lambda: self.player.on_events(events))

    def answer(self, position: Position) -> int:
        try:
            if hasattr(self.player, "act"):
                return self._ask(self.player, copy.deepcopy(position.view), position.mask, position.tables.states[0])
            return int(self._ask_batch(self.player, *self._seen_in(self.player, position))[0])
        except BotError as error:
            error.view = position.view
            raise

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        if self._keeps_state or not hasattr(self.player, "act_batch"):
            return np.array([self._choose_at(tables, row) for row in rows.tolist()], np.int64)
        seen = self._seen_at(self.player, tables, rows)
        return self._in_one_call(tables, rows, lambda: self._ask_batch(self.player, *seen))

    def see_end(self, tables: Tables, rows: Rows, seats: Rows) -> None:
        if self.listens:
            for row, seat in zip(rows.tolist(), seats.tolist(), strict=True):
                with placed(tables, row, seat):
                    self._player_at(tables, row, seat)

    def _choose_at(self, tables: Tables, row: int) -> int:
        rows, seat = tables.rows[row : row + 1], tables.actor(row)
        with placed(tables, row, seat):
            player = self._player_at(tables, row, seat) if self._keeps_state else self.player
            if hasattr(player, "act_batch"):
                return int(self._ask_batch(player, *self._seen_at(player, tables, rows))[0])
            return self._ask(player, write_view(tables, row, seat), tables.masks[row], tables.states[row])

    def _player_at(self, tables: Tables, row: int, seat: int) -> Any:
        """The seat's own instance, once it has been told all that is new."""
        log = tables.log(row) if self.listens and isinstance(tables, LoggedTables) else []
        seated, game_number = self._seated.setdefault(tables, {}), int(tables.games_started[row])
        own = seated.get((row, seat))
        # Where a host has taken moves back, the player starts over and hears the game as it now stands.
        if not own or own.game_number != game_number or own.heard != log[: len(own.heard)]:
            player = own.player if own and self._resets else self._new_player()
            if self._resets:
                self._call(player.reset)
            own = seated[row, seat] = _Seat(player, game_number, [])
        news = log[len(own.heard) :]
        if news or (self.listens and not tables.states["over"][row]):
            events = [write_event(self.game, logged, seat) for logged in news]
            self._call(lambda: own.player.on_events(events))
            own.heard.extend(news)
        return own.player

    def _new_player(self) -> Any:
        # With no time limit, since it may load a model.
        return self._call(self._source if self._is_factory else lambda: copy.deepcopy(self._source), limited=False)

    def _ask(self, player: Any, view: View, mask: Mask, s: Any) -> int:
        name = self._call(lambda: player.act(view))
        if not isinstance(name, str):
            raise self._illegal(f"{self.name}.act must return the name of a move, not {quote(name)}.")
        move = self.game.moves.index.get(name)
        if move is None or not mask[move]:
            raise self._illegal(illegal_move(self.game, name if move is None else move, mask, f" for {self.name}", s))
        return move

    def _ask_batch(self, player: Any, observations: Floats, masks: Mask) -> Rows:
        moves = self._call(lambda: np.asarray(player.act_batch(observations, masks.copy())))
        return self._checked_moves("act_batch", moves, masks)
