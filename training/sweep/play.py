"""A sweep from its file to its result."""

import math
import shlex
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from statistics import fmean

import numpy as np

from kortspill.agents.loading import load_bot
from kortspill.common.errors import KortspillError, amount
from kortspill.common.files import locked
from kortspill.common.imports import need_extra
from kortspill.common.settings import blaming
from kortspill.eval.cluster import Cluster
from kortspill.eval.match import play_match
from kortspill.eval.runner import Progress, is_users
from kortspill.eval.statistics import PAYOFF, SHARE, estimate_mean
from kortspill.training.config.start import first_checkpoint
from kortspill.training.run.plan import load_bots
from kortspill.training.sweep.definition import Definition, Point, citing
from kortspill.training.sweep.progress import RunOutcome, SweepProgress, check_folder, run_folder
from kortspill.training.sweep.reports import write_reports
from kortspill.training.sweep.result import VERSION, Score, Setting, SweepResult, SweepRun
from kortspill.training.sweep.runs import Run, outcomes_of


class Sweep:
    def __init__(self, definition: Definition) -> None:
        """All that can be refused is refused here, before a run has taken any time."""
        self._definition, self._cores, self._has_users_code = definition, 1, False
        if definition.sweep.search:
            need_extra("optuna", "optuna", "A search")
        networks = set()
        for point in definition.samples():
            with citing(definition.file, definition.values(point)):
                config = self._config = definition.config(point)
                if not config.evaluation.opponents:
                    with blaming("evaluation.opponents"):
                        raise KortspillError("A sweep needs evaluation.opponents, to compare its settings.")
                bots = [bot for listed in load_bots(config).values() for bot in listed]
                if (network := (config.network.model_dump_json(), config.start_from, config.algorithm)) not in networks:
                    networks.add(network)
                    first_checkpoint(config)
            self._cores = max(self._cores, config.workers * config.threads)
            self._has_users_code |= bool(config.network.module) or any(map(is_users, bots))
        self._seeds = definition.seeds()

    def run(
        self,
        folder: Path,
        resume: bool,
        workers: int | Cluster,
        progress: Callable[[], AbstractContextManager[Progress]],
    ) -> SweepResult:
        """`progress` is entered once the workers have started, since a fork must not copy its thread's locks."""
        with ExitStack() as stack:
            if isinstance(workers, Cluster):
                stack.enter_context(workers.joined(self._has_users_code))
            stack.enter_context(locked(folder, "sweep"))
            check_folder(folder, resume)
            self._folder, self._progress = folder, SweepProgress.of(self._definition, folder)
            try:
                for _ in self._rounds():
                    self._progress.save(folder)
                    self._train(workers, progress)
                write_reports(result := self._result())
                return result
            except KeyboardInterrupt:
                how = f"To go on, repeat the command with: --out {shlex.quote(str(folder))} --resume"
                raise KeyboardInterrupt(f"{self._status()}. {how}") from None

    def _rounds(self) -> Iterator[None]:
        """Add trials, and wait until they are trained."""
        definition, sweep, trials = self._definition, self._definition.sweep, self._progress.trials
        if not sweep.search:
            trials[:] = definition.grid()
        yield
        while sweep.search and len(trials) < sweep.trials:
            from kortspill.training.sweep.search import next_points

            scores = [(one.score.payoff if one.score else PAYOFF[0]) for one in self._settings()]
            scored = [(point, scores[self._progress.settings.index(point)]) for point in trials]
            count = min(sweep.together, sweep.trials - len(trials))
            trials += next_points(definition.space, scored, count, sweep.trials, self._seeds[0])
            yield

    def _train(self, workers: int | Cluster, progress: Callable[[], AbstractContextManager[Progress]]) -> None:
        left, done = dict(self._runs_left()), self._progress.runs
        if not left:
            return
        with outcomes_of(list(left.values()), workers, self._cores) as outcomes, progress() as report:
            report(self._share_done(), self._status())
            for name, outcome in zip(left, outcomes, strict=True):
                done[name] = outcome
                self._progress.save(self._folder)
                report(self._share_done(), self._status())

    def _runs_left(self) -> Iterator[tuple[str, Run]]:
        definition, done = self._definition, self._progress.runs
        for number, point in enumerate(self._progress.settings, 1):
            names = {seed: name for seed in self._seeds if (name := run_folder(number, seed)) not in done}
            try:
                if names and definition.sweep.search:
                    definition.config(point)
            except KortspillError as error:
                # A search can combine values that were each fine.
                done |= dict.fromkeys(names.values(), RunOutcome(error=str(error)))
                self._progress.save(self._folder)
                continue
            for seed, name in names.items():
                overrides = [*definition.overrides(point), {"seed": seed}]
                yield name, Run(definition.written["game"], overrides, self._folder / name)

    def _share_done(self) -> float:
        sweep, progress = self._definition.sweep, self._progress
        to_pick = sweep.trials - len(progress.trials) if sweep.search else 0
        return len(progress.runs) / ((len(progress.settings) + to_pick) * len(self._seeds))

    def _status(self) -> str:
        return f"{amount(len(self._progress.runs), 'run')} finished"

    def _settings(self) -> list[Setting]:
        return [self._setting(number, point) for number, point in enumerate(self._progress.settings, 1)]

    def _setting(self, number: int, point: Point) -> Setting:
        runs, outcomes = [], [self._progress.runs[run_folder(number, seed)] for seed in self._seeds]
        for seed, one in zip(self._seeds, outcomes, strict=True):
            payoff, win_rate = (None, None) if one.error else (one.payoff, one.win_rate)
            folder = self._folder / run_folder(number, seed)
            runs.append(SweepRun(seed, folder, payoff, win_rate, one.decisions, one.seconds, one.error))
        failed = any(one.error for one in outcomes)
        score = None if failed else _score([(one.payoff, one.win_rate) for one in outcomes])
        return Setting(number, self._definition.values(point), score, runs)

    def _result(self) -> SweepResult:
        settings = sorted(self._settings(), key=lambda one: -one.score.payoff if one.score else math.inf)
        if settings[0].score is None:
            error = next(run.error for run in settings[0].runs if run.error)
            raise KortspillError(f"Every setting had a run that failed, so there is no winner. The first: {error}")
        opponents = self._config.evaluation.opponents
        winner, games = self._measure_again(settings[0])
        return SweepResult(VERSION, self._config.game, opponents, self._seeds, settings, winner, games, self._folder)

    def _measure_again(self, setting: Setting) -> tuple[Score, int]:
        """The highest of many scores is partly the luckiest. A run is scored on its own seed's deals: take others."""
        config = self._definition.config(self._progress.settings[setting.number - 1])
        variants, opponents = config.measured_variants("sweeping"), load_bots(config)["evaluation.opponents"]
        unused = (seed for seed in range(2 * len(self._seeds)) if seed not in self._seeds)
        each, figures, games = math.ceil(self._definition.sweep.games / len(variants)), [], 0
        for run, seed in zip(setting.runs, unused, strict=False):
            bot = load_bot(run.folder, variants[0].game)
            matches = [play_match(variant, bot, other, each, seed) for variant in variants for other in opponents]
            figures.append((fmean(one.payoff for one in matches), fmean(one.win_rate for one in matches)))
            games += sum(one.games for one in matches)
        return _score(figures), games


def _score(by_seed: list[tuple[float, float]]) -> Score:
    payoffs, win_rates = np.array(by_seed).T
    return Score(*estimate_mean(payoffs, *PAYOFF), *estimate_mean(win_rates, *SHARE))
