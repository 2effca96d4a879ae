"""A training run, from top to bottom."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch
from torch.utils.tensorboard import SummaryWriter

from kortspill.agents.bot import Bot
from kortspill.agents.card import BotCard
from kortspill.agents.checkpoint import LATEST, Checkpoint
from kortspill.agents.trained_bot import TrainedBot
from kortspill.envs.compiler import working_clock
from kortspill.envs.dice import VALIDATION
from kortspill.envs.errors import KortspillError
from kortspill.envs.tables import layout_of
from kortspill.eval.match import MatchResult, play_match
from kortspill.eval.runner import Progress
from kortspill.training.architecture import build_layers
from kortspill.training.config import TrainConfig
from kortspill.training.env import Teaching
from kortspill.training.model import Model
from kortspill.training.ppo import Ppo
from kortspill.training.result import TrainResult
from kortspill.training.rollout import SelfPlay
from kortspill.training.run_folder import CURVES
from kortspill.training.stopwatch import Stopwatch


class Trainer:
    def __init__(self, config: TrainConfig, opponents: list[Bot], teacher: Bot, folder: Path) -> None:
        self._config, self._opponents, self._folder = config, opponents, folder
        self._teacher = teacher
        self._variant = config.variant()
        game, layout = self._variant.game, layout_of(self._variant.game)
        generator = torch.Generator().manual_seed(config.seed)
        self._layers = build_layers(layout.groups, game.moves.groups, config.network)
        self._model = Model(self._layers, layout.size, len(game.moves), generator)
        self._self_play = SelfPlay(self._variant, config.ppo, config.seed, generator)
        self._ppo = Ppo(self._model, config.ppo, generator)
        self._stopwatch = Stopwatch()
        self._decisions = 0
        self._strength: list[MatchResult] = []
        self._start = working_clock()

    def run(self, progress: Progress) -> TrainResult:
        with _threads(self._config.threads), SummaryWriter(str(self._folder / CURVES), flush_secs=10) as curves:
            try:
                self._train(curves, progress)
            except KeyboardInterrupt:
                self._save()
                raise KeyboardInterrupt(f"The bot so far is saved in {self._folder}.") from None
        return TrainResult(self._folder, self._folder / LATEST, self._decisions, self._seconds(), self._strength)

    def _train(self, curves: SummaryWriter, progress: Progress) -> None:
        spent, evaluations = 0.0, 0
        while spent < 1:
            weight, until = self._config.teacher.weight, self._config.teacher.until
            teaching = Teaching(self._teacher, at_home=weight * max(0, 1 - spent / until), at_other_tables=weight)
            batch, games = self._self_play.collect(self._model, self._stopwatch, teaching)
            with self._stopwatch.timing("update"):
                learning = self._ppo.update(batch, remaining=1 - spent)
            if not all(map(math.isfinite, learning.values())):
                raise KortspillError("Training diverged: the loss is no longer finite. Lower the learning rates.")
            self._decisions += len(batch.moves)
            spent = self._spent()

            if (due := int(spent * self._config.evaluation.times)) > evaluations:
                evaluations = due
                with self._stopwatch.timing("evaluation"):
                    self._strength = self._measure(self._save())
                self._log(curves, "win_rate", {match.opponent: match.win_rate for match in self._strength})
                self._log(curves, "payoff", {match.opponent: match.payoff for match in self._strength})
            rate = self._decisions / self._seconds()
            self._log(curves, "games", games)
            self._log(curves, "ppo", learning)
            self._log(curves, "time", {**self._stopwatch.shares(), "decisions_per_second": rate})
            wins = "".join(f", {match.win_rate:.0%} v {match.opponent}" for match in self._strength)
            progress(spent, f"{rate / 1000:.0f}k decisions/s{wins}")

    def _seconds(self) -> float:
        return working_clock() - self._start

    def _spent(self) -> float:
        if self._config.minutes:
            return min(1.0, self._seconds() / (60 * self._config.minutes))
        return min(1.0, self._decisions / (self._config.decisions or 1))

    def _save(self) -> Checkpoint:
        variant, game = self._variant, self._variant.game
        card = BotCard.of(
            game=game.name,
            game_version=game.version,
            players=variant.players,
            rules=variant.rules,
            moves=game.moves.names,
            blocks=[block.name for block in game.blocks],
            layers=self._layers,
            temperature=self._config.temperature,
            decisions=self._decisions,
        )
        checkpoint = Checkpoint(card, self._model.weights())
        if all(np.isfinite(weight).all() for weight in checkpoint.weights.values()):
            checkpoint.save(self._folder / LATEST)
        return checkpoint

    def _measure(self, checkpoint: Checkpoint) -> list[MatchResult]:
        bot, config = TrainedBot.of(str(self._folder), checkpoint), self._config
        return [
            play_match(self._variant, bot, opponent, config.evaluation.games, config.seed, purpose=VALIDATION)
            for opponent in self._opponents
        ]

    def _log(self, curves: SummaryWriter, section: str, values: Mapping[str, float]) -> None:
        for name, value in values.items():
            curves.add_scalar(f"{section}/{name}", value, self._decisions)


@contextmanager
def _threads(most: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(min(most, before))
    try:
        yield
    finally:
        torch.set_num_threads(before)
