"""Measuring a run's checkpoints, and keeping the best."""

import math
from collections.abc import Sequence

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.engine.seeds import MAX_SEED, PLAY, VALIDATION
from kortspill.eval.match import MatchResult, play_match
from kortspill.eval.runner import Progress
from kortspill.training.config.schema import TrainConfig
from kortspill.training.distributed.process_group import ProcessGroup
from kortspill.training.state import State
from kortspill.training.stopping import Stopped, StopRequest


class Judge:
    def __init__(self, config: TrainConfig, opponents: Sequence[Bot]) -> None:
        self._config, self._opponents = config, opponents
        self._variants = {VALIDATION: config.measured_variants("choosing"), PLAY: config.measured_variants("reporting")}
        self.best: Checkpoint | None = None
        self._record = -math.inf
        self.last_judged: int | None = None  # in decisions

    def consider(self, checkpoint: Checkpoint, group: ProcessGroup, stop: StopRequest) -> dict[str, float] | None:
        """Measure it, with the games shared among the group. Return the curves, or None if a rank was told to stop."""
        games, seed = self._config.evaluation.games / group.size, (self._config.seed + group.rank) & MAX_SEED
        try:
            matches = self._play(TrainedBot.of("candidate", checkpoint), games, seed, VALIDATION, stop.check)
        except Stopped:
            matches = None
        if group.sum([matches is None])[0] or matches is None:
            return None
        figures = [(one.win_rate, one.payoff, np.ptp(one.payoff_ci) ** 2 / 4) for one in matches]
        by_variant = np.reshape(figures, (len(self._variants[VALIDATION]), len(self._opponents), 3))
        win_rates, payoffs, squared_margins = group.sum(by_variant.mean(axis=0)).T / group.size
        samples = len(matches) * group.size
        score, margin = (payoffs.mean(), math.sqrt(squared_margins.mean() / samples)) if matches else (0, 0)
        self.rank(checkpoint, float(score), margin)
        return {
            f"{curve}/{opponent.name}": value
            for curve, values in (("win_rate", win_rates), ("payoff", payoffs))
            for opponent, value in zip(self._opponents, values, strict=True)
        }

    def rank(self, checkpoint: Checkpoint, score: float, margin: float) -> None:
        """The best is the newest that is not clearly below the record. The highest score is mostly the luckiest."""
        self._record, self.last_judged = max(self._record, score), checkpoint.metadata.decisions
        if score + margin >= self._record:
            self.best = checkpoint

    def report(self, name: str, games: int, progress: Progress) -> list[MatchResult]:
        """The strength of the best, on deals that neither trained nor chose it."""
        assert self.best is not None
        return self._play(TrainedBot.of(name, self.best), games, self._config.seed, PLAY, progress)

    def _play(self, bot: Bot, games: float, seed: int, purpose: int, progress: Progress) -> list[MatchResult]:
        each = math.ceil(games / len(self._variants[purpose]))
        return [
            play_match(variant, bot, opponent, each, seed, purpose=purpose, progress=progress)
            for variant in self._variants[purpose]
            for opponent in self._opponents
        ]

    def state(self) -> State:
        if self.best is None:
            return {}
        best = {"decisions": self.best.metadata.decisions, "weights": self.best.weights}
        return {"record": self._record, "last_judged": self.last_judged, **best}

    def restore(self, state: State, metadata: BotMetadata) -> None:
        if state:
            self._record, self.last_judged = state["record"], state["last_judged"]
            self.best = Checkpoint(metadata.model_copy(update={"decisions": state["decisions"]}), state["weights"])
