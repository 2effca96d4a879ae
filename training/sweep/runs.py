"""Training a sweep's runs: in processes on this machine, or on the nodes of a cluster."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from loky import BrokenProcessPool

from kortspill.common.errors import KortspillError
from kortspill.common.files import write_atomically
from kortspill.eval.cluster import Cluster
from kortspill.eval.tournament.workers import in_order
from kortspill.training.config.resolve import Values
from kortspill.training.run.folder import CURVES, STATE, holds_run
from kortspill.training.run.plan import Plan, planned
from kortspill.training.stopping import DivergedError
from kortspill.training.sweep.progress import RunOutcome

# By their paths within a run's folder.
Files = dict[str, bytes]


class Run(NamedTuple):
    game: str
    overrides: list[Values]
    folder: Path


@contextmanager
def outcomes_of(runs: Sequence[Run], workers: int | Cluster, cores: int) -> Iterator[Iterator[RunOutcome]]:
    """In the order of `runs`, each of which takes so many cores. A run that was begun goes on."""
    if isinstance(workers, Cluster):
        trained = workers.in_order(_train_on_node, map(_packed, runs), cores)
        yield (_unpacked(run, *result) for run, result in zip(runs, trained, strict=True))
        return
    try:
        with in_order(partial(_train_here, runs, os.getpid()), range(len(runs)), max(workers // cores, 1)) as outcomes:
            yield outcomes
    except BrokenProcessPool:
        raise KortspillError(
            "A worker ended during a run, perhaps for want of memory. Go on with --resume and fewer --workers."
        ) from None


def _train_here(runs: Sequence[Run], parent: int, number: int) -> RunOutcome:
    if os.getpid() != parent and os.name == "posix":
        # Ctrl-C is for the parent, which ends its workers.
        os.setpgid(0, 0)
    run = runs[number]
    with planned(run.game, run.overrides, run.folder, holds_run(run.folder)) as plan:
        return _train(plan)


def _train(plan: Plan) -> RunOutcome:
    from kortspill.training.run.ranks import lead

    try:
        result = lead(plan, lambda share, status: None)
    except DivergedError:
        return RunOutcome(error="Training diverged: the loss is no longer finite.")
    payoff, win_rate = fmean(one.payoff for one in result.strength), fmean(one.win_rate for one in result.strength)
    return RunOutcome(payoff=payoff, win_rate=win_rate, decisions=result.decisions, seconds=result.seconds)


def _packed(run: Run) -> tuple[Plan, Files]:
    """A plan has its bots and its first weights in it, so a node reads none of this machine's files."""
    with planned(run.game, run.overrides, run.folder, holds_run(run.folder)) as plan:
        return plan, _read(run.folder, f"{CURVES}/*")


def _train_on_node(job: tuple[Plan, Files]) -> tuple[RunOutcome, Files]:
    plan, curves = job
    with tempfile.TemporaryDirectory() as name:
        _write(folder := Path(name), curves)
        return _train(replace(plan, folder=folder)), _read(folder, "**/*")


def _unpacked(run: Run, outcome: RunOutcome, files: Files) -> RunOutcome:
    _write(run.folder, files)
    return outcome


def _read(folder: Path, pattern: str) -> Files:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


def _write(folder: Path, files: Files) -> None:
    """The curves before the state that counts on them, and the state before the bots that are made from it."""
    for name in sorted(files, key=lambda name: (not name.startswith(CURVES), name != STATE)):
        (folder / name).parent.mkdir(exist_ok=True)
        write_atomically(folder / name, files[name])
