"""Many games of one variant, stepped together. Every adapter, match and trainer runs on this."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from kortspill.common.errors import IllegalMoveError, KortspillError, quote, whole_number
from kortspill.envs.engine.encoder import plan_for
from kortspill.envs.engine.kernels import NO_MOVE, Kernels, kernels_of
from kortspill.envs.engine.seeds import PLAY, origins, seed_words
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.features import Layout
from kortspill.envs.spec.fields import Field
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.spec.records import CELL, Floats, Ints, Records, blank, shown_fields

MAX_TABLES = 131_072

Rows = NDArray[np.int64]


def illegal_move(game: Game, move: object, mask: Mask, where: str = "", s: Any = None) -> IllegalMoveError:
    """Given the state `s`, the game may add its reason."""
    names, reason = game.moves.names, None
    if isinstance(move, int | np.integer) and not isinstance(move, bool) and 0 <= move < len(names):
        shown = f"{names[move]!r} ({move})"
        if game.explain and s is not None and not s.over:
            reason = game.explain(s, int(move))
    else:
        shown = quote(move.item() if isinstance(move, np.generic) else move)
    legal = ", ".join(f"{names[index]!r} ({index})" for index in np.flatnonzero(mask))
    sentences = f"The move {shown} is not legal{where}.", reason, f"Legal moves: {legal or 'none'}."
    return IllegalMoveError(" ".join(filter(None, sentences)))


class Tables:
    """`rows` arguments are int64 arrays of distinct table numbers, and `seats` arguments match them."""

    def __init__(self, variant: Variant, count: int) -> None:
        count = whole_number("The number of games in a batch", count, 1, MAX_TABLES)
        self.variant = variant
        self.rows = np.arange(count, dtype=np.int64)
        self.states = blank(self.game.state, count)
        # The legal moves of each table's actor, kept current.
        self.masks = np.zeros((count, len(self.game.moves)), np.int8)
        self.games_started = np.zeros(count, np.int64)
        self._knowledge = blank(self.game.knowledge)

    def __len__(self) -> int:
        return len(self.rows)

    def __getstate__(self) -> dict[str, Any]:
        """A copy works out the cached properties anew. They are there to save microseconds in a single game."""
        return {name: value for name, value in vars(self).items() if not hasattr(type(self), name)}

    @cached_property
    def game(self) -> Game:
        return self.variant.game

    @cached_property
    def _kernels(self) -> Kernels:
        return kernels_of(self.game)

    @cached_property
    def _actors(self) -> Ints:
        return self.states["actor"]

    @cached_property
    def _scratch(self) -> tuple[Records, Ints]:
        knowledge = blank(self.game.knowledge)
        return knowledge, knowledge.view(CELL)

    @cached_property
    def _observing(self) -> dict[Layout | None, tuple[Records, ...]]:
        return {}

    @cached_property
    def _info_fields(self) -> list[tuple[Field, Ints]]:
        return [(shown_fields(self.game.knowledge)[name], self.states[name]) for name in self.game.info]

    def dealt(self) -> "Tables":
        """These tables, once they have games."""
        if not self.games_started[0]:
            raise KortspillError("Call reset() first.")
        return self

    def reset(self, seed: int | None, purpose: int = PLAY) -> None:
        """Deal at every table: from this seed, or without one the next games of the last seed."""
        if seed is None and self.games_started[0]:
            self.start_next(self.rows)
        else:
            self.start(self.rows, origins(seed_words(seed, purpose), self.rows))

    def start(self, rows: Rows, origins: Ints) -> None:
        self._kernels.start(self.states, rows, origins, self.variant.template)
        self.games_started[rows] += 1
        self.refresh(rows)

    def start_next(self, rows: Rows) -> None:
        """Start the game that follows at each of these tables."""
        following = self.states["origin"][rows]
        following[:, 3] += 1
        self.start(rows, following)

    def refresh(self, rows: Rows) -> None:
        """Work out the masks again, after a change to the states."""
        self._kernels.mask(self.states, rows, self.masks)

    def step(self, rows: Rows, moves: Ints, skip_forced: bool = False) -> None:
        """Make one move at each table, or none at any if one is illegal."""
        illegal = self._kernels.step(self.states, rows, moves, self.masks, skip_forced)
        if illegal != NO_MOVE:
            where = f" in game {rows[illegal]}" if len(self) > 1 else ""
            raise illegal_move(self.game, moves[illegal], self.masks[rows[illegal]], where, self.states[rows[illegal]])

    def run(self, row: int, function: Callable[..., None], *arguments: Any) -> None:
        """Call rules that change this table, so that tables which keep events get theirs."""
        function(*arguments)

    def redeal(self, rows: Rows, seats: Ints, origins: Ints) -> None:
        self._kernels.redeal(self.states, rows, seats, origins)
        self.refresh(rows)

    def actor(self, row: int) -> int:
        seat: int = self._actors.item(row)
        return seat

    def actors(self, rows: Rows) -> Rows:
        return self._actors[rows].astype(np.int64)

    def over(self, rows: Rows) -> NDArray[np.bool_]:
        return self.states["over"][rows].astype(bool)

    def mask(self, row: int, seat: int) -> Mask:
        """A copy of one seat's legal moves: none while it waits."""
        mask: Mask = self.masks[row]
        return mask.copy() if self.actor(row) == seat else np.zeros(len(mask), np.int8)

    def know(self, rows: Rows, seats: Ints) -> Records:
        """What these seats know, in a buffer that the next call reuses."""
        if len(self._knowledge) < len(rows):
            self._knowledge = blank(self.game.knowledge, len(self))
        self._kernels.know(self.states, rows, seats, self._knowledge)
        return self._knowledge[: len(rows)]

    def observe(self, rows: Rows, seats: Ints, layout: Layout | None = None, out: Floats | None = None) -> Floats:
        if out is None:
            out = np.empty((len(rows), (layout or self.game.layout).size), np.float32)
        self._kernels.observe(layout)(self.states, rows, seats, *self.observing(layout), out)
        return out

    def observing(self, layout: Layout | None = None) -> tuple[Records, ...]:
        """What the kernel `observe` takes between the seats and the output."""
        if layout not in self._observing:
            self._observing[layout] = self._scratch + plan_for(layout or self.game.layout, self.variant.players)
        return self._observing[layout]

    def info(self, row: int) -> dict[str, Any]:
        info = {}
        for field, cells in self._info_fields:
            info[field.name] = field.dump_cells(cells[row], self.variant.players)
        return info

    def shares(self, rows: Rows) -> tuple[Floats, Floats]:
        """Each seat's share of first place and of last place in these finished games."""
        places = self.states["places"][rows, : self.variant.players]
        first, last = places == 0, places == places.max(axis=1, keepdims=True)
        return first / first.sum(axis=1, keepdims=True), last / last.sum(axis=1, keepdims=True)

    def payoffs(self, rows: Rows) -> Floats:
        """By seat, for finished games. Each row sums to zero."""
        payoffs = np.empty((len(rows), self.variant.players))
        self._kernels.pay(self.states, rows, payoffs)
        return payoffs


class Policy(Protocol):
    """What plays seats at `Tables`."""

    # Whether it reads events, and so must play at `LoggedTables`.
    listens: bool

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        """A move for the actor at each of these tables."""

    def see_end(self, tables: Tables, rows: Rows, seats: Rows) -> None:
        """The games in which it had these seats are over. Only a policy that listens needs to be told."""
