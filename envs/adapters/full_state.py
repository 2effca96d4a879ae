"""All of a game as one vector, for a centralised critic: what each seat observes, and then the game's own fields."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from kortspill.envs.engine.tables import Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import NONE, Floats, Game
from kortspill.envs.spec.fields import NO_NUMBER
from kortspill.envs.spec.records import Records, position_fields

OBSERVATIONS = "observations"


class FullState:
    def __init__(self, variant: Variant, env_version: int) -> None:
        self._env_version = env_version
        size = variant.players * variant.game.spaces[env_version].layout.size
        self.fields, bounds = {OBSERVATIONS: slice(0, size)}, [(0.0, 1.0)] * size
        for name, cells in _parts(variant.game, variant.template):
            limits: Any = np.finfo(np.float32) if cells.dtype.kind == "f" else np.iinfo(cells.dtype)
            self.fields[name] = slice(len(bounds), len(bounds) + cells.size)
            bounds += [(limits.min, limits.max)] * cells.size
        low, high = np.array(bounds, np.float32).T
        self.space = Box(low, high, dtype=np.float32)

    def of(self, tables: Tables) -> Floats:
        """A row for each table."""
        state = np.empty((len(tables), *self.space.shape), np.float32)
        layout = tables.game.spaces[self._env_version].layout
        for seat in range(tables.variant.players):
            seats = np.full(len(tables), seat, np.int64)
            state[:, seat * layout.size : (seat + 1) * layout.size] = tables.observe(tables.rows, seats, layout)
        for name, cells in _parts(tables.game, tables.states):
            state[:, self.fields[name]] = cells.reshape(len(tables), math.prod(cells.shape[1:]))
        # The mark of an empty cell would swamp all other inputs of a network.
        state[state == NO_NUMBER] = NONE
        return state


def _parts(game: Game, states: Records) -> Iterator[tuple[str, Records]]:
    for name in position_fields(game.state):
        if inner := states[name].dtype.names:
            yield from ((f"{name}.{one}", states[name][one]) for one in inner)
        else:
            yield name, states[name]


class HasFullState:
    """For an environment. The layout is worked out at its first use, which most environments never see."""

    _tables: Tables
    env_version: int

    @cached_property
    def _full_state(self) -> FullState:
        return FullState(self._tables.variant, self.env_version)

    @property
    def state_space(self) -> Box:
        """The space of one game's `state()`."""
        return self._full_state.space

    @property
    def state_fields(self) -> dict[str, slice]:
        """Where each field lies in `state()`."""
        return self._full_state.fields.copy()
