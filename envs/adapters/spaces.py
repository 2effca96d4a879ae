"""What the PettingZoo and Gymnasium adapters share: spaces, rendering and the check of one action."""

import operator
from typing import Any

import numpy as np
from gymnasium import spaces

from kortspill.common.errors import KortspillError, unknown
from kortspill.envs.engine.tables import Rows, illegal_move
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.views.text import render_view
from kortspill.envs.views.view import View

RENDER_MODES = ["ansi", "human"]


def feature_space(game: Game) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (game.layout.size,), np.float32)


def move_space(game: Game) -> spaces.Space[Any]:
    return spaces.Discrete(len(game.moves))


def masked_space(game: Game) -> spaces.Space[Any]:
    mask = spaces.Box(0, 1, (len(game.moves),), np.int8)
    return spaces.Dict({"observation": feature_space(game), "action_mask": mask})


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise KortspillError(unknown("render mode", mode, RENDER_MODES))
    return mode


def render(game: Game, view: View, mode: str | None) -> str | None:
    if mode == "human":
        print(render_view(game, view), end="\n\n")
    return render_view(game, view) if mode == "ansi" else None


def checked_action(game: Game, action: Any, mask: Mask, s: Any = None) -> Rows:
    """One legal action, as an array of one."""
    try:
        move = -1 if isinstance(action, bool) else operator.index(action)
    except TypeError:
        move = -1
    if not (0 <= move < len(mask) and mask[move]):
        raise illegal_move(game, action if move < 0 else move, mask, s=s)
    return np.array([move], np.int64)
