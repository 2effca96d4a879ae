"""A user's own bot: any object with `act(view)` or `act_batch(observations, masks)`."""

import copy
import inspect
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.envs.errors import IllegalMoveError, KortspillError, quote, unknown
from kortspill.envs.game import Game, Mask
from kortspill.envs.records import Floats
from kortspill.envs.tables import Rows, Tables, illegal_move
from kortspill.envs.views import Position, View, write_view


def import_bot(spec: str) -> object:
    """Find `module:name`, in the working directory too."""
    module_name, _, name = spec.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        module = import_module(module_name)
    except ModuleNotFoundError as error:
        raise KortspillError(f"Cannot import the bot {spec!r}: {error}.") from None
    if not hasattr(module, name):
        public = [attribute for attribute in vars(module) if not attribute.startswith("_")]
        raise KortspillError(unknown(f"name in the module {module_name}", name, public))
    return getattr(module, name)


def _can_play(player: object) -> bool:
    return hasattr(player, "act") or hasattr(player, "act_batch")


class PythonBot(Bot):
    """`source` is such an object, or a class or function that makes one from no arguments.

    A bot that has `reset` is taken to keep state. Each seat then gets its own, made anew or copied.
    """

    def __init__(self, source: Any, game: Game, name: str | None = None) -> None:
        super().__init__(name or getattr(source, "__name__", type(source).__name__), game, None)
        self._source = source
        self._is_factory = inspect.isclass(source) or (callable(source) and not _can_play(source))
        if self._is_factory:
            try:
                inspect.signature(source).bind()
            except TypeError:
                raise KortspillError(
                    f"{self.name} needs arguments. Give an object with act(view), or a class that needs none."
                ) from None
        self._player = source() if self._is_factory else source
        if not _can_play(self._player):
            raise KortspillError(f"{self.name} is no bot: it has neither act(view) nor act_batch(observations, masks).")
        self._keeps_state = hasattr(self._player, "reset")
        self._seated: dict[tuple[Tables, int, int], tuple[Any, int]] = {}

    def reset(self) -> None:
        if self._keeps_state:
            self._player.reset()

    def answer(self, position: Position) -> int:
        if hasattr(self._player, "act"):
            return self._ask(self._player, position.view, position.mask)
        return int(self._ask_batch(self._player, position.observe()[None], position.mask[None])[0])

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        seats = tables.actors(rows)
        if not self._keeps_state:
            return self._choose_with(self._player, tables, rows, seats)
        players = (self._player_at(tables, row, seat) for row, seat in zip(rows.tolist(), seats.tolist(), strict=True))
        return np.concatenate(
            [self._choose_with(one, tables, rows[[index]], seats[[index]]) for index, one in enumerate(players)]
        )

    def _player_at(self, tables: Tables, row: int, seat: int) -> Any:
        player, game_number = self._seated.get((tables, row, seat), (None, 0))
        if player is None:
            player = self._source() if self._is_factory else copy.deepcopy(self._source)
        if game_number != tables.games_started[row]:
            player.reset()
            self._seated[tables, row, seat] = player, tables.games_started[row]
        return player

    def _choose_with(self, player: Any, tables: Tables, rows: Rows, seats: Rows) -> Rows:
        if hasattr(player, "act_batch"):
            return self._ask_batch(player, tables.observe(rows, seats), tables.masks[rows])
        pairs = zip(rows, seats, strict=True)
        return np.array(
            [self._ask(player, write_view(tables, *pair), tables.masks[pair[0]]) for pair in pairs], np.int64
        )

    def _ask(self, player: Any, view: View, mask: Mask) -> int:
        name = player.act(view)
        if not isinstance(name, str):
            raise IllegalMoveError(f"{self.name}.act must return the name of a move, not {quote(name)}.")
        move = self.game.moves.index.get(name)
        if move is None or not mask[move]:
            raise illegal_move(self.game, name, mask, f" for {self.name}")
        return move

    def _ask_batch(self, player: Any, observations: Floats, masks: Mask) -> Rows:
        moves = np.asarray(player.act_batch(observations, masks.copy()))
        if moves.shape != (len(masks),) or moves.dtype.kind not in "iu":
            raise IllegalMoveError(
                f"{self.name}.act_batch must return {len(masks)} action numbers, not {moves.dtype} of {moves.shape}."
            )
        within = moves.clip(0, masks.shape[1] - 1)
        for index in np.flatnonzero((moves != within) | (masks[np.arange(len(masks)), within] == 0)):
            raise illegal_move(self.game, moves[index], masks[index], f" for {self.name}")
        return np.array(moves, np.int64)
