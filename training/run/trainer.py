"""The training loop, which every rank runs in step."""

import math
import signal
from collections.abc import Mapping

import numpy as np

from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.envs.jit.compiler import working_clock
from kortspill.eval.runner import Progress
from kortspill.training.distributed.process_group import ProcessGroup
from kortspill.training.learner import Learner, arrays_of, diverged, tensors_of
from kortspill.training.ppo.learner import Ppo
from kortspill.training.run.judge import Judge
from kortspill.training.run.plan import Plan
from kortspill.training.run.writer import RunWriter
from kortspill.training.selfplay.arena import Arena
from kortspill.training.selfplay.league import League
from kortspill.training.state import State
from kortspill.training.stopping import Stopped, StopRequest
from kortspill.training.stopwatch import Stopwatch

# The most work that a crash can cost, beyond one update or evaluation.
SECONDS_BETWEEN_SAVES = 20


class Trainer:
    def __init__(self, plan: Plan, group: ProcessGroup) -> None:
        config, metadata, bots = plan.config, plan.metadata, plan.bots
        self._config, self._metadata, self._group = config, metadata, group
        self._league = League(config.opponents, metadata, bots["opponents.bots"])
        self._arena = Arena(config, metadata, self._league)
        self._learner: Learner
        if config.algorithm == "maskable-ppo":
            from kortspill.training.sb3.maskable_ppo import MaskablePpo

            self._learner = MaskablePpo(config, metadata, self._arena, self._league, group)
        else:
            self._learner = Ppo(config, metadata, self._arena, group, next(iter(bots["teacher.bot"]), None))
        self.judge = Judge(config, bots["evaluation.opponents"])
        self._stopwatch = Stopwatch()
        self._decisions, self._seconds, self._updates = 0, 0.0, 0
        # A bot to start from is measured first, so that the best is never clearly worse than it.
        self._evaluation_due = bool(config.start_from)
        self._wins = ""
        self._versions = {key: plan.state[key] for key in ("first_versions", "versions")}
        self._restore(plan.state)
        self._writer = plan.folder and RunWriter(plan.folder, plan.state, self._decisions)

    def run(self, stop: StopRequest, progress: Progress | None = None) -> None:
        """Train until the budget is spent."""
        self._save()
        self._clock_start, saved_at = working_clock() - self._seconds, self._seconds
        while self._evaluation_due or self._spent() < 1:
            evaluating = self._evaluation_due
            if evaluating:
                self._evaluate(stop)
            else:
                self._update()
            stopping = self._group.sum([stop.signal_number])[0]
            if stopping or evaluating or self._seconds - saved_at > SECONDS_BETWEEN_SAVES:
                self._save()
                saved_at = self._seconds
            if stopping:
                raise Stopped(signal_number=stop.signal_number or signal.SIGTERM)
            if progress:
                progress(self._spent(), f"{self._decisions / self._seconds / 1000:.0f}k decisions/s{self._wins}")

    def totals(self) -> tuple[int, int, float]:
        """The decisions up to the best checkpoint and in all, and the seconds."""
        assert self.judge.best is not None
        return self.judge.best.metadata.decisions, self._decisions, self._seconds

    def _update(self) -> None:
        config, spent = self._config, self._spent()
        random = np.random.default_rng([self._group.rank, self._updates, config.seed])
        self._arena.begin_update(random)
        report = self._learner.learn(1 - spent, random, self._stopwatch)
        finite = all(map(math.isfinite, report.curves.values()))
        finite = finite and all(one.isfinite().all() for one in self._learner.trained.parameters())
        decisions, failures = self._group.sum([report.decisions, not finite])
        if failures:
            raise diverged()
        self._decisions += int(decisions)
        self._updates += 1
        edges = self._league.review(self._group)
        if config.opponents.league_games and self._updates % config.opponents.snapshot_every == 0:
            self._league.add(self._learner.weights())
        self._read_clock()
        self._evaluation_due = int(self._spent() * config.evaluation.times) > int(spent * config.evaluation.times)
        times = {**self._stopwatch.shares(), "decisions_per_second": self._decisions / self._seconds}
        self._log(report.curves | edges | self._arena.review() | {f"time/{name}": one for name, one in times.items()})

    def _evaluate(self, stop: StopRequest) -> None:
        with self._stopwatch.timing("evaluation"):
            curves = self.judge.consider(self._checkpoint(), self._group, stop)
        self._read_clock()
        if curves is not None:
            self._evaluation_due = False
            self._log(curves)
            rates = ((name.removeprefix("win_rate/"), one) for name, one in curves.items() if name.startswith("win_"))
            self._wins = "".join(f", {rate:.0%} v {name}" for name, rate in rates)

    def _read_clock(self) -> None:
        """All go by the leader's."""
        self._seconds = float(self._group.sum([self._group.leads * (working_clock() - self._clock_start)])[0])

    def _spent(self) -> float:
        if self._config.minutes:
            return min(1.0, self._seconds / (60 * self._config.minutes))
        return min(1.0, self._decisions / (self._config.decisions or 1))

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(self._metadata.model_copy(update={"decisions": self._decisions}), self._learner.weights())

    def _log(self, values: Mapping[str, float]) -> None:
        if self._writer:
            self._writer.log(self._decisions, values)

    def _save(self) -> None:
        games = self._group.gather(self._arena.state())
        if self._writer:
            state = {
                "config": self._config.model_dump(mode="json"),
                "card": self._metadata.model_dump_json(exclude_none=True),
                "weights": arrays_of(self._learner.trained.state_dict()),
                "optimiser": self._learner.optimiser_state(),
                "progress": [self._decisions, self._seconds, self._updates, self._evaluation_due],
                "league": self._league.state(),
                "judge": self.judge.state(),
                "games": games,
                **self._versions,
            }
            self._writer.save(state, self._checkpoint(), self.judge.best)
        # No rank may leave before the files are written, since torchrun would then end the leader.
        self._group.sum([0])

    def _restore(self, state: State) -> None:
        # Another machine may round the first weights otherwise.
        weights = self._group.share(arrays_of(self._learner.trained.state_dict()) | state["weights"])
        self._learner.trained.load_state_dict(tensors_of(weights))
        if "progress" in state:
            self._decisions, self._seconds, self._updates, self._evaluation_due = state["progress"]
            self._learner.restore_optimiser(state["optimiser"])
            self._league.restore(state["league"])
            self.judge.restore(state["judge"], self._metadata)
            # A smaller budget can end the run where it stands.
            self._evaluation_due |= self._spent() == 1 and self.judge.last_judged != self._decisions
            if self._group.rank < len(state["games"]):
                self._arena.restore(state["games"][self._group.rank])
