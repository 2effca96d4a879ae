"""Forming a group: of the ranks that torchrun started, or of local workers that the leader starts."""

import atexit
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from torch import distributed
from torch.distributed import FileStore  # type: ignore[attr-defined]

from kortspill.training.distributed.process_group import LostRankError, ProcessGroup
from kortspill.training.stopping import STANDARD_ERROR

# How long a silent rank is waited for. One whose process ends is missed at once.
PATIENCE = timedelta(minutes=10)
INTERFACE, LOOPBACK = "GLOO_SOCKET_IFNAME", {"linux": "lo", "darwin": "lo0"}

Worker = subprocess.Popen[bytes]


def torchrun_group() -> ProcessGroup:
    """The group lasts as long as the process, since torchrun's ranks can meet only once."""
    if not distributed.is_initialized():
        distributed.init_process_group("gloo", timeout=PATIENCE)
        atexit.register(lambda: distributed.is_initialized() and distributed.destroy_process_group())
    return ProcessGroup(distributed.get_rank(), distributed.get_world_size(), int(os.environ.get("LOCAL_RANK", 0)))


@contextmanager
def local_group(size: int) -> Iterator[ProcessGroup]:
    """Lead `size` ranks on this machine. The others are fresh interpreters, so a user's script is not run again."""
    if size == 1:
        yield ProcessGroup()
        return
    with ExitStack() as stack:
        meeting = str(Path(stack.enter_context(tempfile.TemporaryDirectory())) / "store")
        store = FileStore(meeting, size)
        workers = [stack.enter_context(_worker(meeting, rank, size)) for rank in range(1, size)]
        while not store.check([f"ready/{rank}" for rank in range(1, size)]):
            if cause := _why_ended(workers, store, seconds=0.05):
                raise LostRankError(cause)
        stack.enter_context(_joined(store, 0, size))
        yield ProcessGroup(0, size, find_cause=lambda: _why_ended(workers, store, seconds=5))


@contextmanager
def worker_group(meeting: str, rank: int, size: int) -> Iterator[ProcessGroup]:
    """A local worker's side of `local_group`. The leader is told why it fails."""
    store = FileStore(meeting, size)
    store.set(f"ready/{rank}", "")
    with _joined(store, rank, size):
        try:
            yield ProcessGroup(rank, size, rank)
        except Exception as error:
            if not isinstance(error, LostRankError):
                store.set(f"failed/{rank}", str(error) or type(error).__name__)
            raise


@contextmanager
def _joined(store: FileStore, rank: int, size: int) -> Iterator[None]:
    hook, users = sys.excepthook, os.environ.get(INTERFACE)
    # Left to itself, gloo would listen on the machine's network address.
    if sys.platform in LOOPBACK:
        os.environ[INTERFACE] = LOOPBACK[sys.platform]
    try:
        distributed.init_process_group("gloo", timeout=PATIENCE, store=store, rank=rank, world_size=size)
    finally:
        os.environ.pop(INTERFACE, None)
        if users is not None:
            os.environ[INTERFACE] = users
    try:
        yield
    finally:
        distributed.destroy_process_group()
        sys.excepthook = hook


@contextmanager
def _worker(meeting: str, rank: int, size: int) -> Iterator[Worker]:
    command = [sys.executable, "-P", "-m", "kortspill.training.run.worker", meeting, str(rank), str(size)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    # In a session of its own, so that Ctrl-C reaches only the leader. It ends when its input closes.
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=STANDARD_ERROR, env=environment, start_new_session=True
    ) as worker:
        try:
            yield worker
        finally:
            worker.kill()


def _why_ended(workers: Sequence[Worker], store: FileStore, seconds: float) -> str:
    """Wait this long for a worker to have failed, and say how. Those that merely lost it exit with 0."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        for rank, worker in enumerate(workers, 1):
            if store.check([f"failed/{rank}"]):
                return f"Worker {rank} failed: {store.get(f'failed/{rank}').decode()}"
            if status := worker.poll():
                with suppress(ValueError):
                    return f"Worker {rank} was killed by {signal.Signals(-status).name}."
                return f"Worker {rank} ended with the status {status}."
        time.sleep(0.01)
    return ""
