"""One seat of a game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from kortspill.envs.adapters.one_seat import OneSeat
from kortspill.envs.adapters.spaces import (
    RENDER_MODES,
    checked_action,
    checked_render_mode,
    feature_space,
    render,
)
from kortspill.envs.engine.tables import Policy
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.game import Mask
from kortspill.envs.spec.records import Floats
from kortspill.envs.views.view import View, write_view


class MoveSpace(gymnasium.spaces.Discrete[np.int64]):
    """An illegal move raises, so a sample with no mask of its own is drawn from the legal moves."""

    def __init__(self, masks: Mask) -> None:
        super().__init__(masks.shape[1])
        self._masks = masks
        self._last_sample = np.int64(-1)

    def sample(self, mask: Mask | None = None, probability: Any = None) -> np.int64:
        if mask is not None or probability is not None:
            return super().sample(mask, probability)
        self._last_sample = super().sample(self._masks[0] if self._masks[0].any() else None)
        return self._last_sample

    def carry_over(self, action: Any) -> Any:
        """Keep the last sample legal across a reset: Gymnasium's checker samples first and resets after."""
        legal = np.flatnonzero(self._masks[0])
        if action is self._last_sample and len(legal) and action not in legal:
            return legal[action % len(legal)]
        return action


class SeatEnv(gymnasium.Env[Floats, np.int64]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (Gymnasium's own convention)

    def __init__(self, variant: Variant, opponents: Policy, seat: int = 0, render_mode: str | None = None) -> None:
        self.variant = variant
        self._seat = OneSeat(variant, 1, opponents, seat)
        self.render_mode = checked_render_mode(render_mode)
        self.action_names = list(variant.game.moves.names)
        self.observation_space = feature_space(variant.game)
        self.action_space = self._moves = MoveSpace(self._seat.tables.masks)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        self._seat.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        tables = self._seat.tables.dealt()
        move = checked_action(tables.game, self._moves.carry_over(action), tables.masks[0], tables.states[0])
        ended = len(self._seat.step(move)) > 0
        reward = float(tables.payoffs(tables.rows)[0, self._seat.seat]) if ended else 0.0
        capped = bool(tables.states["capped"][0])
        observation, info = self._observe()
        return observation, reward, ended and not capped, ended and capped, info

    def action_masks(self) -> NDArray[np.bool_]:
        return np.array(self._seat.tables.masks[0], bool)

    def view(self) -> View:
        """All that the learner's seat knows, as JSON."""
        return write_view(self._seat.tables.dealt(), 0, self._seat.seat)

    def render(self) -> Any:
        return render(self._seat.tables.game, self.view(), self.render_mode)

    def _observe(self) -> tuple[Floats, dict[str, Any]]:
        tables = self._seat.tables
        if self.render_mode == "human":
            self.render()
        return self._seat.observe(tables.rows)[0], {**tables.info(0), "action_mask": tables.masks[0].copy()}
