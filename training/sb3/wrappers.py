"""Refusing a model that sees or does something else than a bot would, because a wrapper is in between."""

import copy
import re
from collections.abc import Iterator
from typing import Any

import gymnasium
import numpy as np
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.vec_env import DummyVecEnv, VecEnvWrapper

from kortspill.agents.heuristic.bot import RuleBot
from kortspill.common.errors import KortspillError, quote
from kortspill.envs.adapters.gym import SeatEnv
from kortspill.envs.adapters.one_seat import OneSeat
from kortspill.envs.engine.tables import Rows
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.records import Ints
from kortspill.training.sb3.vec_env import SeatVecEnv

# These need no trial. Some hold open files, and so could not be copied for one.
HARMLESS = {
    *("Monitor", "VecMonitor", "RecordEpisodeStatistics", "TimeLimit", "OrderEnforcing", "PassiveEnvChecker"),
    *("TransformReward", "NormalizeReward", "ClipReward"),
}
TRIAL_STEPS = 128
IF_HARMLESS = "If it changes no observation, mask or action, first give the model a plain environment with set_env."


def check_wrappers(model: Any, variant: Variant | None) -> None:
    """`variant` is that of the model's environment, if it is one of ours."""
    if getattr(model.get_vec_normalize_env(), "norm_obs", False):
        raise KortspillError("VecNormalize changes the model's observations, and not a bot's. Use norm_obs=False.")
    if variant:
        env_version = model.get_env().get_attr("env_version", 0)[0]
        # From the inside out, so that each is tried on what it really gets.
        for wrapper in _wrappers(model.get_env()):
            if type(wrapper).__name__ not in HARMLESS and (fault := _fault(wrapper, variant, env_version)):
                raise _refusal(type(wrapper).__name__, fault)
    # A loaded model has lost its wrappers, but not the last observation that they gave it.
    if isinstance(last := model._last_obs, np.ndarray) and not ((last >= 0) & (last <= 1)).all():
        raise _refusal("NormalizeObservation, VecNormalize or the like", "gave it observations outside 0 to 1")


def _refusal(wrapper: str, fault: str, fix: str = "Train without it.") -> KortspillError:
    return KortspillError(f"The model's wrapper {wrapper} {fault}, so a bot might make other moves. {fix}")


def _wrappers(env: Any) -> Iterator[Any]:
    if isinstance(env, VecEnvWrapper | gymnasium.Wrapper):
        yield from _wrappers(env.venv if isinstance(env, VecEnvWrapper) else env.env)
        yield env
    elif isinstance(env, DummyVecEnv):
        for one in {str(one): one for one in env.envs}.values():
            yield from _wrappers(one)
    elif not isinstance(env, SeatEnv | SeatVecEnv):
        # Other processes can safely send only the names, as in <Monitor<SeatEnv instance>>.
        for name in re.findall(r"<(\w+)(?=<|, )", " ".join(env.env_method("__str__"))):
            if name not in {*HARMLESS, "ActionMasker", SeatEnv.__name__}:
                raise _refusal(name, "runs in another process and cannot be checked", IF_HARMLESS)


class _WatchedSeat(OneSeat):
    def __init__(self, variant: Variant, count: int, env_version: int) -> None:
        super().__init__(variant, count, RuleBot("random", variant.game, 0), 0, env_version, logged=count == 1)
        self.moves: list[Ints] = []

    def step(self, moves: Ints) -> Rows:
        self.moves.append(moves)
        return super().step(moves)


def _fault(wrapper: Any, variant: Variant, env_version: int) -> str | None:
    """Play through a copy of the wrapper, around new games, so that the user's environment is left as it is."""
    is_batch = isinstance(wrapper, VecEnvWrapper)
    seat, rng = _WatchedSeat(variant, wrapper.num_envs if is_batch else 1, env_version), np.random.default_rng(0)
    try:
        twin = _copy_around(wrapper, SeatVecEnv(seat) if is_batch else SeatEnv(seat))
        env = twin if is_batch else DummyVecEnv([lambda: twin])
        env.seed(0)
        observations: Any = env.reset()
        for _ in range(TRIAL_STEPS):
            if not np.array_equal(observations, seat.observe(seat.tables.rows)):
                return "changes its observations"
            if not np.array_equal(get_action_masks(env), seat.masks):
                return "changes its masks"
            moves, seat.moves = ((1 + rng.random(seat.masks.shape)) * seat.masks).argmax(axis=1), []
            observations = env.step(moves.copy())[0]
            if not np.array_equal(seat.moves[:1], [moves]):
                return "changes its actions"
    except Exception as error:
        raise _refusal(type(wrapper).__name__, f"cannot be checked ({quote(error)})", IF_HARMLESS) from error
    return None


def _copy_around(wrapper: Any, env: Any) -> Any:
    inner = wrapper.venv if isinstance(wrapper, VecEnvWrapper) else wrapper.env
    # In the memo of deepcopy, each key stands for its value. SB3's `class_attributes` cannot be copied.
    shared = vars(wrapper).get("class_attributes")
    twin = object.__new__(type(wrapper))
    memo = {id(wrapper): twin, id(inner): env, id(inner.unwrapped): env, id(shared): shared}
    vars(twin).update(copy.deepcopy(vars(wrapper), memo))
    return twin
