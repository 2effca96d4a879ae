"""Playing a batch of decisions with the current policy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kortspill.agents.neural.compiled.vectors import aligned_zeros
from kortspill.envs.engine.tables import Policy
from kortspill.envs.spec.records import Floats
from kortspill.training.config.schema import PpoConfig
from kortspill.training.learner import diverged
from kortspill.training.ppo.advantages import seat_advantages
from kortspill.training.ppo.batch import Batch, Network
from kortspill.training.selfplay.arena import Arena
from kortspill.training.stopwatch import Stopwatch


class Teaching(NamedTuple):
    teacher: Policy
    weights: Floats  # how much its moves count in each game


class Rollout:
    def __init__(self, arena: Arena, config: PpoConfig) -> None:
        self._arena, self._config = arena, config
        self._observations = aligned_zeros(config.steps * config.games, arena.layout.size)
        self._masks = np.zeros((config.steps * config.games, arena.moves), np.int8)

    def collect(
        self, network: Network, random: np.random.Generator, stopwatch: Stopwatch, teachings: Sequence[Teaching] = ()
    ) -> Batch:
        arena, by_step = self._arena, (self._config.steps, self._config.games)
        seats, moves, advice = np.zeros((3, *by_step), np.int64)
        log_probabilities, values, advice_weights = np.zeros((3, *by_step), np.float32)
        own, done = np.zeros((2, *by_step), bool)
        rewards, count = np.zeros((*by_step, arena.most_players), np.float32), 0
        for step in range(self._config.steps):
            with stopwatch.timing("engine"):
                own[step], seats[step] = arena.learner_acts(), arena.actors
                games, others = np.flatnonzero(own[step]), np.flatnonzero(~own[step])
                # The engine writes straight into the batch.
                rows, count = slice(count, count + len(games)), count + len(games)
                observations, masks = self._observations[rows], self._masks[rows]
                arena.observe(games, observations, masks)
            with stopwatch.timing("policy"):
                choices = network.act(observations, masks, random.random(len(games), np.float32))
                moves[step, games], log_probabilities[step, games], values[step, games] = choices
            with stopwatch.timing("opponents"):
                moves[step, others] = arena.ask_opponents(others)
                for teaching in teachings:
                    among = np.flatnonzero(teaching.weights[games] > 0)
                    taught = games[among]
                    advice[step, taught] = arena.ask(teaching.teacher, taught)
                    # The learner's restraint may rule the teacher's move out.
                    advice_weights[step, taught] = teaching.weights[taught] * masks[among, advice[step, taught]]
            with stopwatch.timing("engine"):
                rewards[step], done[step] = arena.step(arena.games, moves[step])

        if not np.isfinite(log_probabilities).all():
            raise diverged()
        advantages, known = seat_advantages(values, seats, rewards, done, self._config.gae_lambda)
        scaled, returns = _scaled(advantages, advantages[known & own]), values + advantages
        columns = moves, advice, advice_weights, log_probabilities, scaled, returns
        positions = self._observations[:count], self._masks[:count]
        return Batch._make((*positions, *(one[own] for one in columns), np.flatnonzero(known[own])))


def _scaled(values: Floats, sample: Floats) -> Floats:
    scaled: Floats = (values - sample.mean()) / (sample.std() + 1e-8) if len(sample) > 1 else 0 * values
    return scaled
