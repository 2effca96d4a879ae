"""One seat of many games as a native Stable-Baselines3 VecEnv. It lives here because SB3 imports torch."""

from abc import abstractmethod
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from kortspill.envs.adapters.batch import one_per_game
from kortspill.envs.adapters.one_seat import OneSeat
from kortspill.envs.adapters.spaces import feature_space, move_space, moves_in
from kortspill.envs.spec.records import Floats


class MaskedVecEnv(VecEnv):
    """Games that share one engine, with the masks that MaskablePPO asks for."""

    render_mode = None

    @abstractmethod
    def action_masks(self) -> NDArray[np.bool_]: ...

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = one_per_game(actions, self.num_envs, "the actions")

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> Any:
        if method_name != "action_masks":
            raise AttributeError(f"The games of this VecEnv have only the method action_masks, not {method_name}.")
        return self.action_masks()[list(self._get_indices(indices))]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError("The games of this VecEnv share one engine, and have no attributes to set.")

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        """There is nothing to release."""


class SeatVecEnv(MaskedVecEnv):
    """Each slot holds one seat's decisions, game after game."""

    def __init__(self, seat: OneSeat) -> None:
        self._seat, self.variant, game = seat, seat.tables.variant, seat.tables.game
        self.env_version = seat.env_version
        self.action_names, self.moves = moves_in(game, seat.spaces)
        super().__init__(len(seat.tables), feature_space(seat.spaces), move_space(seat.spaces))

    def reset(self) -> Floats:
        # `seed(n)` gives slot i the seed n + i. One seed already gives each table its own deals.
        self._seat.reset(self._seeds[0])
        self._reset_seeds()
        self._reset_options()
        return self._seat.observe(self._seat.tables.rows)

    def step_wait(self) -> VecEnvStepReturn:
        seat, tables = self._seat, self._seat.waiting()
        ended = seat.step(self._actions)
        rewards, dones = np.zeros(self.num_envs, np.float32), np.zeros(self.num_envs, bool)
        rewards[ended], dones[ended] = tables.payoffs(ended)[:, seat.seat], True
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row, last in zip(ended, seat.observe(ended), strict=True):
            capped = bool(tables.states["capped"][row])
            infos[row] = {**tables.info(row), "terminal_observation": last, "TimeLimit.truncated": capped}
        seat.deal_next(ended)
        return seat.observe(tables.rows), rewards, dones, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self._seat.masks.astype(bool)
