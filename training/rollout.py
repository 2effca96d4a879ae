"""Playing a batch of decisions with the current policy."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from kortspill.envs.game import Mask
from kortspill.envs.records import Floats, Ints
from kortspill.envs.tables import Policy
from kortspill.training.advantages import seat_advantages
from kortspill.training.arena import Arena
from kortspill.training.config import PpoConfig
from kortspill.training.learner import aligned_zeros, diverged
from kortspill.training.model import Model
from kortspill.training.stopwatch import Stopwatch


class Teaching(NamedTuple):
    teacher: Policy
    weights: Floats  # how much its moves count in each game


class Batch(NamedTuple):
    """One row for each of the learner's decisions. Its tensors are reused by the next rollout."""

    observations: Tensor
    masks: Tensor
    moves: Tensor
    advice: Tensor  # the teacher's moves, where `advice_weights` is above 0
    advice_weights: Tensor
    log_probabilities: Tensor
    values: Tensor
    advantages: Tensor
    usable: Tensor  # the rows whose advantage is known


class Rollout:
    def __init__(self, arena: Arena, config: PpoConfig, device: torch.device) -> None:
        self._arena, self._config, self._device = arena, config, device
        self._observations = aligned_zeros(config.steps * config.games, arena.layout.size)
        self._masks = np.zeros((config.steps * config.games, len(arena.game.moves)), np.int8)

    def collect(
        self, model: Model, random: np.random.Generator, stopwatch: Stopwatch, teaching: Teaching | None = None
    ) -> Batch:
        arena, by_step = self._arena, (self._config.steps, self._config.games)
        seats, moves, advice = np.zeros((3, *by_step), np.int64)
        log_probabilities, values = np.zeros((2, *by_step), np.float32)
        own, done = np.zeros((2, *by_step), bool)
        rewards, count = np.zeros((*by_step, arena.most_players), np.float32), 0
        advice_weights = teaching.weights if teaching else np.zeros(self._config.games, np.float32)
        for step in range(self._config.steps):
            with stopwatch.timing("engine"):
                own[step], seats[step] = arena.learner_acts(), arena.actors
                games, others = np.flatnonzero(own[step]), np.flatnonzero(~own[step])
                # The engine writes straight into the batch.
                rows, count = slice(count, count + len(games)), count + len(games)
                arena.observe(games, self._observations[rows], self._masks[rows])
            with stopwatch.timing("policy"):
                moves[step, games], log_probabilities[step, games], values[step, games] = self._act(model, rows, random)
            with stopwatch.timing("opponents"):
                moves[step, others] = arena.ask_opponents(others)
                if teaching:
                    taught = games[advice_weights[games] > 0]
                    advice[step, taught] = arena.ask(teaching.teacher, taught)
            with stopwatch.timing("engine"):
                rewards[step], done[step] = arena.step(arena.games, moves[step])

        advantages, known = seat_advantages(values, seats, rewards, done, self._config.gae_lambda)
        columns = moves, advice, np.broadcast_to(advice_weights, by_step), log_probabilities, values, advantages
        parts = self._observations[:count], self._needed(self._masks[:count]), *(one[own] for one in columns)
        return Batch._make(torch.from_numpy(part).to(self._device) for part in (*parts, np.flatnonzero(known[own])))

    def _needed(self, masks: Mask) -> Mask:
        """Half of rummy's moves are seldom legal, and would cost as much as the rest."""
        by_hand = self._arena.game.by_hand_moves
        return masks[:, : by_hand.start] if by_hand and not masks[:, by_hand.start :].any() else masks

    @torch.inference_mode()
    def _act(self, model: Model, rows: slice, random: np.random.Generator) -> tuple[Ints, Floats, Floats]:
        """Moves, their log probabilities and the values. One random number serves a row, unlike `torch.multinomial`."""
        observations, masks = (
            torch.from_numpy(one).to(self._device)
            for one in (self._observations[rows], self._needed(self._masks[rows]))
        )
        logits, values = model(observations, masks.float())
        probabilities = logits.softmax(1).cpu()
        running = probabilities.cumsum(1)
        if not running[:, -1].isfinite().all():
            raise diverged()
        # Above 0, so that it cannot land on an illegal first move.
        drawn = torch.from_numpy(1 - random.random((len(logits), 1), np.float32)) * running[:, -1:]
        moves = torch.searchsorted(running, drawn)
        return moves.numpy()[:, 0], probabilities.gather(1, moves).log().numpy()[:, 0], values.cpu().numpy()
