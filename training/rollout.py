"""Playing a batch of decisions with the current policy."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from kortspill.envs.adapters.batch import Step
from kortspill.envs.features import Layout
from kortspill.envs.records import Floats
from kortspill.envs.tables import layout_of
from kortspill.envs.variant import Variant
from kortspill.training.advantages import seat_advantages
from kortspill.training.config import PpoConfig
from kortspill.training.env import MixedTables, Teaching
from kortspill.training.model import Model
from kortspill.training.stopwatch import Stopwatch


class Batch(NamedTuple):
    """One row for each decision. Its tensors are reused by the next rollout."""

    observations: Tensor
    masks: Tensor
    moves: Tensor
    advice: Tensor  # the teacher's moves, where `advice_weights` is above 0
    advice_weights: Tensor
    log_probabilities: Tensor
    values: Tensor
    advantages: Tensor
    usable: Tensor  # the rows whose advantage is known


def forgetting(layout: Layout, games: int, random: np.random.Generator) -> Floats:
    """Factors that blank all memories in half of these games, and a random choice of them in the rest."""
    bits = [-1 if game % 2 == 0 else int(random.integers(2**30)) for game in range(games)]
    return np.array([layout.kept(forgotten) for forgotten in bits], np.float32).reshape(games, layout.size)


class SelfPlay:
    def __init__(self, variant: Variant, config: PpoConfig, seed: int, generator: torch.Generator) -> None:
        self._config, self._generator = config, generator
        self._env = MixedTables(variant, config, seed)
        first = self._env.first_step()
        # Row t + 1 holds what step t led to, so the engine writes straight into the batch.
        self._steps = Step._make(np.repeat(part[None], config.steps + 1, axis=0) for part in first)
        forgetful = round(config.forgetful_games * config.games)
        self._kept = forgetting(layout_of(variant.game), forgetful, np.random.default_rng(seed))

    @torch.no_grad()
    def collect(
        self, model: Model, stopwatch: Stopwatch, teaching: Teaching | None = None
    ) -> tuple[Batch, dict[str, float]]:
        config, steps = self._config, self._steps
        moves, advice = torch.zeros(2, config.steps, config.games, dtype=torch.int64)
        advice_weights, log_probabilities, values = torch.zeros(3, config.steps, config.games)
        for part in steps:
            part[0] = part[-1]
        for step in range(config.steps):
            with stopwatch.timing("policy"):
                steps.observation[step, : len(self._kept)] *= self._kept
                mask = torch.from_numpy(steps.mask[step]).float()
                logits, values[step] = model(torch.from_numpy(steps.observation[step]), mask)
                moves[step], log_probabilities[step] = self._sample(logits)
            with stopwatch.timing("engine"):
                if teaching:
                    self._env.advice(teaching, advice[step].numpy(), advice_weights[step].numpy())
                self._env.step(moves[step].numpy(), out=Step(*(part[step + 1] for part in steps)))

        advantages, known = seat_advantages(
            values.numpy(), steps.seat[:-1], steps.rewards[1:], steps.done[1:], config.gae_lambda
        )
        observations, masks = torch.from_numpy(steps.observation[:-1]), torch.from_numpy(steps.mask[:-1])
        by_step = (
            observations,
            masks,
            moves,
            advice,
            advice_weights,
            log_probabilities,
            values,
            torch.from_numpy(advantages),
        )
        batch = Batch._make([*(part.flatten(0, 1) for part in by_step), torch.from_numpy(np.flatnonzero(known))])
        ended = int(steps.done[1:].sum())
        facts = (
            {"decisions_per_game": moves.numel() / ended, "capped": steps.truncated[1:].sum() / ended} if ended else {}
        )
        return batch, facts

    def _sample(self, logits: Tensor) -> tuple[Tensor, Tensor]:
        """One random number for each row, where `torch.multinomial` draws one for each move."""
        probabilities = logits.softmax(1)
        running = probabilities.cumsum(1)
        # Above 0, so that it cannot land on an illegal first move.
        drawn = (1 - torch.rand(len(logits), 1, generator=self._generator)) * running[:, -1:]
        moves = torch.searchsorted(running, drawn)
        return moves.squeeze(1), probabilities.gather(1, moves).log().squeeze(1)
