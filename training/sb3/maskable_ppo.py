"""The second learner: sb3-contrib's MaskablePPO, in one seat of each of the arena's games."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn

from kortspill.agents.neural.compiled.vectors import aligned_zeros
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.mlp import Mlp
from kortspill.envs.engine.tables import Policy, Rows
from kortspill.envs.spec.records import Floats
from kortspill.eval.global_random import seeded_globals
from kortspill.training.config.schema import TrainConfig
from kortspill.training.distributed.process_group import ProcessGroup
from kortspill.training.learner import UpdateReport, arrays_of, diverged, find_device, moments_of, restore_moments
from kortspill.training.sb3.policy import ACTIVATIONS, read_policy
from kortspill.training.sb3.vec_env import MaskedVecEnv
from kortspill.training.selfplay.arena import Arena, Flags
from kortspill.training.selfplay.league import SELF, League, sampling_bot
from kortspill.training.state import State
from kortspill.training.stopwatch import Stopwatch

# Our curves, by SB3's names for them.
CURVES = {
    "policy_gradient_loss": "policy_loss",
    "value_loss": "value_loss",
    "entropy_loss": "entropy",
    "approx_kl": "kl",
    "clip_fraction": "clipped",
    "learning_rate": "learning_rate",
}


class ArenaVecEnv(MaskedVecEnv):
    """SB3 needs a slot to be one seat's trajectory, so in self-play too the other seats are an opponent's."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._masks = np.zeros((len(arena.games), arena.moves), np.int8)
        features = spaces.Box(0, 1, (arena.layout.size,), np.float32)
        super().__init__(len(arena.games), features, spaces.Discrete(arena.moves))

    def reset(self) -> Floats:
        """The games go on, since SB3 calls this before each batch."""
        return self._play_on(self._waiting(), None)[0]

    def step_wait(self) -> VecEnvStepReturn:
        return *self._play_on(self._arena.games, self._actions), [{} for _ in range(self.num_envs)]

    def action_masks(self) -> NDArray[np.bool_]:
        return self._masks.astype(bool)

    def _waiting(self) -> Rows:
        return np.flatnonzero(self._arena.actors != self._arena.own_seats)

    def _play_on(self, games: Rows, moves: Rows | None) -> tuple[Floats, Floats, Flags]:
        """Up to the learner's next decision in every game."""
        arena, earned, ended = self._arena, np.zeros(self.num_envs, np.float32), np.zeros(self.num_envs, bool)
        while len(games):
            seats = arena.own_seats[games]
            rewards, done = arena.step(games, arena.ask_opponents(games) if moves is None else moves)
            earned[games] += rewards[np.arange(len(games)), seats] * ~ended[games]
            ended[games] |= done
            games, moves = self._waiting(), None
        observations = aligned_zeros(self.num_envs, arena.layout.size)
        arena.observe(arena.games, observations, self._masks)
        return observations, earned, ended


class MaskablePpo:
    def __init__(
        self, config: TrainConfig, metadata: BotMetadata, arena: Arena, league: League, group: ProcessGroup
    ) -> None:
        self._config, self._metadata, self._group = config.ppo, metadata, group
        self._policies: dict[int, Policy] = league.policies
        self._remaining = 1.0
        ppo, mlp = config.ppo, Mlp.of(metadata.layers)
        assert mlp is not None
        network = {"pi": list(mlp.policy_widths), "vf": list(mlp.value_widths)}
        self._device = find_device(config.device, group.local_rank)
        with self._own_chance(np.random.default_rng(config.seed)):
            self._model = MaskablePPO(
                "MlpPolicy",
                ArenaVecEnv(arena),
                learning_rate=lambda _: ppo.learning_rate * self._remaining,
                n_steps=ppo.steps,
                batch_size=max(2, -(-ppo.games * ppo.steps // ppo.minibatches)),
                n_epochs=ppo.epochs,
                gamma=1,
                gae_lambda=ppo.gae_lambda,
                clip_range=ppo.clip,
                vf_coef=ppo.value_weight,
                max_grad_norm=ppo.max_gradient_norm,
                policy_kwargs={"net_arch": network, "activation_fn": ACTIVATIONS[mlp.activation]},
                device=self._device,
            )
        # Left to itself, SB3 makes a log folder for each batch.
        self._model.set_logger(Logger(None, []))
        self.trained: torch.nn.Module = read_policy(self._model.policy)[1]
        self._optimiser = self._model.policy.optimizer
        self._optimiser.register_step_pre_hook(self._before_step)

    def learn(self, remaining: float, random: np.random.Generator, stopwatch: Stopwatch) -> UpdateReport:
        self._remaining, self._model.ent_coef = remaining, self._config.entropy_at(remaining)
        self._policies[SELF] = sampling_bot(self._metadata, self.weights())
        with stopwatch.timing("update"), self._own_chance(random):
            self._model.learn(self._config.games * self._config.steps, log_interval=2)
        logged = self._model.logger.name_to_value
        curves = {f"ppo/{ours}": float(logged[f"train/{its}"]) for its, ours in CURVES.items()}
        return UpdateReport(self._model.num_timesteps, curves | {"ppo/entropy": -curves["ppo/entropy"]})

    def _before_step(self, *arguments: Any) -> None:
        self._group.average_gradients(self.trained.parameters())
        if not all(one.grad is None or one.grad.isfinite().all() for one in self.trained.parameters()):
            raise diverged()

    @contextmanager
    def _own_chance(self, random: np.random.Generator) -> Iterator[None]:
        """SB3 draws from the global generators. Seed them from ours, and leave them as they were."""
        devices = [] if self._device.type == "cpu" else [self._device]
        seed = int(random.integers(2**63))
        with seeded_globals([seed]), torch.random.fork_rng(devices, device_type=self._device.type):
            torch.manual_seed(seed)
            yield

    def weights(self) -> dict[str, Floats]:
        return arrays_of(self.trained.state_dict())

    def optimiser_state(self) -> State:
        return moments_of(self._optimiser)

    def restore_optimiser(self, state: State) -> None:
        restore_moments(self._optimiser, state)
