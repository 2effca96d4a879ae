"""One seat of a game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from kortspill.envs.adapters import spaces
from kortspill.envs.adapters.one_seat import OneSeat
from kortspill.envs.spec import Floats, Mask
from kortspill.envs.views.events import Event
from kortspill.envs.views.view import View, write_view

SEEDS_KEPT = 4


class MoveSpace(gymnasium.spaces.Discrete):
    """An illegal move raises, so a sample with no mask of its own is drawn from the legal moves.

    Gymnasium's checker seeds the space in mid-game with an earlier seed of `reset`, samples, resets with that seed
    and only then steps. So that one sample is drawn from the moves that open that seed's game.
    """

    # SB3 pickles the space into a user's saved model, so the class must stay here, and new attributes need defaults.
    _openings: tuple[tuple[int, Mask], ...] = ()
    _in_mid_game = False
    _awaited: Mask | None = None

    def __init__(self, masks: Mask, moves: int) -> None:
        super().__init__(moves)
        self._masks = masks

    def note(self, *, moved: bool, seed: int | None = None) -> None:
        """The environment has stepped, or has been reset with this seed."""
        self._in_mid_game, self._awaited = moved, None
        if seed is not None:
            earlier = [opening for opening in self._openings if opening[0] != seed]
            self._openings = (*earlier, (seed, self._masks[0, : self.n].copy()))[-SEEDS_KEPT:]

    def seed(self, seed: int | None = None) -> Any:
        used = super().seed(seed)
        self._awaited = dict(self._openings[:-1]).get(seed) if self._in_mid_game and seed is not None else None
        return used

    def sample(self, mask: Mask | None = None, probability: Any = None) -> Any:
        if mask is None and probability is None:
            legal, awaited, self._awaited = self._masks[0, : self.n], self._awaited, None
            choices = (legal,) if awaited is None else (legal & awaited, awaited)
            mask = next((one for one in choices if one.any()), None)
        return super().sample(mask, probability)


class SeatEnv(gymnasium.Env[Floats, np.int64]):
    metadata = {"render_modes": [*spaces.RENDER_MODES, "ansi_list"], "render_fps": 1}  # noqa: RUF012 (as in Gymnasium)

    def __init__(self, seat: OneSeat, render_mode: str | None = None) -> None:
        self._seat, self.variant, game = seat, seat.tables.variant, seat.tables.game
        self.render_mode = spaces.checked_render_mode(render_mode, self.metadata["render_modes"])
        self.env_version = seat.env_version
        self.action_names, self.moves = spaces.moves_in(game, seat.spaces)
        self.observation_space = spaces.feature_space(seat.spaces)
        self.action_space = self._space = MoveSpace(seat.tables.masks, seat.spaces.moves)
        # Gymnasium's wrapper for "ansi_list" would hide `action_masks`.
        self._frames: list[str | None] = []

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        """Deal, and let the opponents play until the learner is to move."""
        self._seat.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        self._space.note(moved=False, seed=seed)
        self._frames = []
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        """Make the move with this number, and let the opponents answer. The only reward is the payoff at the end."""
        tables = self._seat.waiting()
        ended = len(self._seat.step(spaces.checked_action(tables.game, action, tables.masks[0], tables.states[0]))) > 0
        self._space.note(moved=True)
        reward = float(tables.payoffs(tables.rows)[0, self._seat.seat]) if ended else 0.0
        capped = bool(tables.states["capped"][0])
        observation, info = self._observe()
        return observation, reward, ended and not capped, ended and capped, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which moves are legal now."""
        return np.array(self._seat.masks[0], bool)

    def view(self) -> View:
        """All that the learner's seat knows, as JSON."""
        return write_view(self._seat.tables.dealt(), 0, self._seat.seat)

    def events(self, since: int = 0) -> list[Event]:
        """What the learner's seat has seen of the game, in order, as JSON. `since` is how many of them to leave out."""
        return spaces.events_of(self._seat.tables, self._seat.seat, since)

    def render(self) -> Any:
        """The table as the learner's seat sees it."""
        if self.render_mode == "ansi_list":
            frames, self._frames = self._frames, []
            return frames
        return spaces.render(self.variant.game, self.view(), self.render_mode)

    def _observe(self) -> tuple[Floats, dict[str, Any]]:
        tables = self._seat.tables
        if self.render_mode == "human":
            self.render()
        elif self.render_mode == "ansi_list":
            self._frames.append(spaces.render(tables.game, self.view(), "ansi"))
        return self._seat.observe(tables.rows)[0], {**tables.info(0), "action_mask": self._seat.masks[0].copy()}
