"""Share numbered jobs between processes, and take the results in order."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TypeVar

import cloudpickle
import loky
import psutil

from kortspill.agents.bot import log

Result = TypeVar("Result")

MOST_WORKERS = 256
# A fork starts at once, with the bots and the compiled code in place, but only on Linux is it safe. Loky's own
# processes are sent the classes of a user's script, and so need not run the script again.
START_METHOD = "fork" if sys.platform == "linux" else "loky"
# Few enough that results do not pile up behind a slow job.
JOBS_AHEAD = 4

_work: Callable[[int], object]  # in a worker


def available_cores() -> int:
    return min(int(loky.cpu_count()), MOST_WORKERS)


@contextmanager
def in_order(work: Callable[[int], Result], jobs: range, workers: int) -> Iterator[Iterator[Result]]:
    """The results raise `loky.BrokenProcessPool` if a worker dies."""
    workers = min(workers, len(jobs))
    if workers <= 1 or not _can_share(work):
        yield map(work, jobs)
        return
    context = multiprocessing.get_context(START_METHOD)
    executor = loky.ProcessPoolExecutor(workers, context=context, initializer=_start, initargs=(work, os.getpid()))
    try:
        submitted = (executor.submit(_run, job) for job in jobs)
        pending = deque(islice(submitted, JOBS_AHEAD * workers))

        def results() -> Iterator[Result]:
            while pending:
                yield pending.popleft().result()
                pending.extend(islice(submitted, 1))

        yield results()
    finally:
        executor.shutdown(kill_workers=True)


def _can_share(work: object) -> bool:
    if multiprocessing.current_process().daemon:
        return False
    try:
        return START_METHOD == "fork" or bool(cloudpickle.dumps(work))
    except Exception as error:  # a user's object may raise anything
        log.warning(f"One process plays all the games, since a bot cannot be sent to others: {error}.")
        return False


def _start(work: Callable[[int], object], parent: int) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Loky would switch it on, which fails where standard error is no file, as in a notebook.
    os.environ.setdefault("PYTHONFAULTHANDLER", "")
    if torch := sys.modules.get("torch"):
        # Its threads do not survive a fork, and it would wait for them for ever.
        torch.set_num_threads(1)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A worker whose parent was killed would wait for jobs for ever, and keep the folder locked."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)


def _run(job: int) -> object:
    try:
        return _work(job)
    finally:
        # A worker is killed at the end, with no time to write what a bot has printed.
        sys.stdout.flush()
