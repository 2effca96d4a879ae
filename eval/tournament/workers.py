"""Share numbered jobs between processes, and take the results in order."""

import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

Result = TypeVar("Result")

MOST_WORKERS = 256
# A fork starts at once, with the bots and the compiled code in place. Only on Linux is it safe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"


class WorkerDiedError(Exception):
    """The argument is its exit code."""


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_WORKERS)


@contextmanager
def in_order(work: Callable[[int], Result], jobs: range, workers: int) -> Iterator[Iterator[Result]]:
    """A worker waits when its pipe is full, so results do not pile up."""
    workers = min(workers, len(jobs))
    if workers <= 1 or not _can_share(work):
        yield map(work, jobs)
        return
    context: Any = multiprocessing.get_context(START_METHOD)
    started: list[tuple[Any, Connection]] = []
    try:
        for index in range(workers):
            reader, writer = context.Pipe(duplex=False)
            process = context.Process(target=_serve, args=(work, jobs[index::workers], reader, writer))
            process.start()
            started.append((process, reader))
            writer.close()
        yield (_receive(*started[index % workers]) for index in range(len(jobs)))
    finally:
        for process, reader in started:
            process.kill()
            process.join()
            reader.close()


def _can_share(work: object) -> bool:
    if multiprocessing.current_process().daemon:
        return False
    try:
        return START_METHOD == "fork" or bool(pickle.dumps(work))
    except (pickle.PicklingError, TypeError, AttributeError):
        return False


def _receive(process: Any, reader: Connection) -> Any:
    try:
        result = reader.recv()
    except (EOFError, OSError):
        process.join()
        raise WorkerDiedError(process.exitcode) from None
    if isinstance(result, Exception):
        raise result
    return result


def _serve(work: Callable[[int], object], jobs: range, reader: Connection, writer: Connection) -> None:
    # With this end closed, the next result of a worker whose parent was killed breaks the pipe.
    reader.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if torch := sys.modules.get("torch"):
        # Its threads do not survive a fork, and it would wait for them for ever.
        torch.set_num_threads(1)
    with suppress(BrokenPipeError):
        for job in jobs:
            try:
                result = work(job)
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                result = error
            sys.stdout.flush()
            writer.send(result)
