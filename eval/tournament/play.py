"""Play a tournament, batch by batch."""

import logging
import re
import shlex
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from loky import BrokenProcessPool

from kortspill.agents.bot import Bot
from kortspill.agents.external.faults import BotError
from kortspill.agents.heuristic.bot import RuleBot
from kortspill.agents.search.bot import SearchBot
from kortspill.common.errors import KortspillError
from kortspill.common.files import locked, new_folder
from kortspill.eval.cluster import Cluster
from kortspill.eval.runner import Progress, Runner, is_users
from kortspill.eval.tournament.entrants import Entrants
from kortspill.eval.tournament.folder import Setup, identity, load_progress, load_setup, save_progress
from kortspill.eval.tournament.result import TournamentResult, summarise
from kortspill.eval.tournament.schedule import Schedule
from kortspill.eval.tournament.tally import Sums, Tally, sum_up
from kortspill.eval.tournament.upgrades import corrections, with_frozen_bots
from kortspill.eval.tournament.workers import in_order

SECONDS_BETWEEN_SAVES = 2

log = logging.getLogger("kortspill")


class Tournament:
    def __init__(self, entrants: Entrants, games: int, seed: int, record: Path | None = None) -> None:
        variant, bots = entrants.variant, entrants.bots
        self._entrants = entrants
        self._schedule = Schedule(len(bots), variant.players, games, seed, min(map(_games_in_batch, bots)))
        self._runner = Runner(variant, bots, seed, record=record, names=entrants.names, hurried=True)
        self._tally = Tally.empty(self._schedule)
        self._setup = self._todays_setup()
        # A sentence for each thing that an upgrade has changed since the tournament began.
        self._upgrades: list[str] = []

    def run(
        self, workers: int | Cluster, progress: AbstractContextManager[Progress], folder: Path | None, resume: bool
    ) -> TournamentResult:
        """`progress` is entered once the workers have started, since a fork must not copy its thread's locks."""
        with locked(folder, "tournament") if folder else nullcontext():
            if folder and resume:
                self._resume(folder)
            self._save(folder)
            try:
                self._play(workers, progress, folder)
            except KeyboardInterrupt:
                if not (folder or self._tally.batches):
                    raise
                folder = folder or new_folder("tournament")
                raise KeyboardInterrupt(self._kept(folder)) from None
            except BotError as error:
                if folder or self._tally.batches:
                    folder = folder or new_folder("tournament")
                    error.kept = self._kept(folder)
                raise
            except BrokenProcessPool as error:
                raise KortspillError(self._explain(error)) from None
            finally:
                self._save(folder)
        return summarise(self._entrants, self._schedule.seed, self._tally.sums, folder, self._upgrades)

    def _resume(self, folder: Path) -> None:
        saved = load_setup(folder)
        self._entrants, self._upgrades = with_frozen_bots(self._entrants, saved)
        self._runner = replace(self._runner, bots=self._entrants.bots)
        self._setup = self._todays_setup()
        self._tally = load_progress(folder, self._setup, self._tally)
        if self._tally.batches:
            self._upgrades += corrections(saved, self._setup)
            # So that the next resume tells of them too.
            self._setup = replace(self._setup, game_version=saved.game_version, bot_versions=saved.bot_versions)
        for sentence in self._upgrades:
            log.warning(sentence)

    def _play(self, workers: int | Cluster, progress: AbstractContextManager[Progress], folder: Path | None) -> None:
        saved = time.monotonic()
        with self._batches(workers) as batches, progress as report:
            for sums in batches:
                self._tally = self._tally.plus(sums)
                report(self._tally.batches / self._schedule.batches, self._status())
                if time.monotonic() - saved > SECONDS_BETWEEN_SAVES:
                    self._save(folder)
                    saved = time.monotonic()

    @contextmanager
    def _batches(self, workers: int | Cluster) -> Iterator[Iterator[Sums]]:
        """Those that are left, in order."""
        work = partial(_play_batch, self._runner, self._schedule)
        left = range(self._tally.batches, self._schedule.batches)
        if isinstance(workers, Cluster):
            with workers.joined(needs_users_code=any(map(is_users, self._entrants.bots))):
                yield workers.in_order(work, left)
        else:
            self._runner.warm_up()
            with in_order(work, left, workers) as batches:
                yield batches

    def _kept(self, folder: Path) -> str:
        return (
            f"{self._status()} are kept. To go on, repeat the command with: --out {shlex.quote(str(folder))} --resume"
        )

    def _status(self) -> str:
        return f"{self._schedule.games_before(self._tally.batches):,} of {self._schedule.games:,} games"

    def _save(self, folder: Path | None) -> None:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            save_progress(folder, self._setup, self._tally)

    def _todays_setup(self) -> Setup:
        entrants, variant, record = self._entrants, self._entrants.variant, self._runner.record
        bots = dict(zip(entrants.names, entrants.bots, strict=True))
        return Setup(
            game=variant.game.name,
            game_version=variant.game.version,
            players=variant.players,
            rules=variant.rules,
            seed=self._schedule.seed,
            names=entrants.names,
            bots={name: identity(bot) for name, bot in bots.items()},
            searches={
                name: [bot.budget.rollouts, bot.budget.seconds]
                for name, bot in bots.items()
                if isinstance(bot, SearchBot)
            },
            games=self._schedule.games,
            record=str(record.resolve()) if record else None,
            deals_in_batch=self._schedule.deals_in_batch,
            bot_versions={name: bot.version for name, bot in bots.items() if isinstance(bot, RuleBot | SearchBot)},
        )

    def _explain(self, error: BrokenProcessPool) -> str:
        suspects = " or ".join(bot.name for bot in self._entrants.bots if is_users(bot))
        cause = f"{suspects} may have crashed it" if suspects else "Memory may have run out: try fewer --workers"
        # Loky gives it only in its message, and not on Windows.
        status = f" with status {found[1]}" if (found := re.search(r"\((-?\d+)\)", str(error))) else ""
        return f"A worker ended{status} after {self._status()} with seed {self._schedule.seed}. {cause}."


def _play_batch(runner: Runner, schedule: Schedule, number: int) -> Sums:
    seating, deals = schedule.batch(number)
    # In the first round, which every bot is in, each move is timed.
    runner = replace(runner, hurried=deals[0] >= schedule.deals_in_round)
    outcomes = runner.play(seating, deals, schedule.games_before(number))
    return sum_up(outcomes, seating, schedule.sample_of(deals), schedule.bots)


def _games_in_batch(bot: Bot) -> int:
    """Large batches are faster, but one is what an interruption can cost each worker."""
    return 16 if isinstance(bot, SearchBot) else 512 if is_users(bot) else 8192
