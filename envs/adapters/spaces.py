"""What the PettingZoo and Gymnasium adapters share: spaces, rendering, events and the check of one action."""

import operator
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from kortspill.common.errors import KortspillError, unknown, whole_number
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.tables import Rows, Tables, illegal_move
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.spec.moves import Move
from kortspill.envs.spec.spaces import Spaces
from kortspill.envs.views.events import Event, write_events
from kortspill.envs.views.text import render_view
from kortspill.envs.views.view import View

RENDER_MODES = ["ansi", "human"]


class RenderModeError(KortspillError, TypeError):
    """SB3's `make_vec_env` asks for "rgb_array", and goes without it only after a TypeError."""


def feature_space(shown: Spaces) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (shown.layout.size,), np.float32)


def move_space(shown: Spaces) -> spaces.Space[Any]:
    return spaces.Discrete(shown.moves)


def masked_space(shown: Spaces) -> spaces.Space[Any]:
    mask = spaces.Box(0, 1, (shown.moves,), np.int8)
    return spaces.Dict({"observation": feature_space(shown), "action_mask": mask})


def moves_in(game: Game, shown: Spaces) -> tuple[list[str], tuple[Move, ...]]:
    """An environment's `action_names` and `moves`."""
    return list(game.moves.names[: shown.moves]), tuple(game.typed_moves)[: shown.moves]


def checked_render_mode(mode: str | None, modes: Sequence[str] = RENDER_MODES) -> str | None:
    if mode is not None and mode not in modes:
        raise RenderModeError(unknown("render mode", mode, modes))
    return mode


def render(game: Game, view: View, mode: str | None) -> str | None:
    if mode == "human":
        print(render_view(game, view), end="\n\n")
    return render_view(game, view) if mode == "ansi" else None


def events_of(tables: Tables, seat: int, since: int) -> list[Event]:
    assert isinstance(tables, LoggedTables)
    tables.dealt()
    return write_events(tables, 0, seat, whole_number("since", since, 0, sys.maxsize))


def checked_action(game: Game, action: Any, mask: Mask, s: Any = None) -> Rows:
    """One legal action, as an array of one."""
    try:
        move = -1 if isinstance(action, bool) else operator.index(action)
    except TypeError:
        move = -1
    if not (0 <= move < len(mask) and mask[move]):
        raise illegal_move(game, action if move < 0 else move, mask, s=s)
    return np.array([move], np.int64)
