"""A second process to compile in.

Numba holds a global lock while it compiles, and LLVM cannot be interrupted. A process that only waits for this worker
answers Ctrl-C at once, and its other threads go on loading and running kernels.
"""

import atexit
import contextlib
import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading

# The worker stays for a game's next kernel, which calls many of the rules that it has already compiled.
IDLE_SECONDS = 15
INSIDE = "KORTSPILL_COMPILE_WORKER"


class Worker:
    def __init__(self, environment: dict[str, str] | None = None) -> None:
        self._environment = {INSIDE: "1", **(environment or {})}
        self._reset()
        atexit.register(self._stop)
        if os.name == "posix":
            os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self.lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()

    def call(self, job: bytes) -> bytes | None:
        """Run a pickled function, with `lock` held. Return its result, or None if it failed."""
        # A frozen program's executable is no Python, and a module that the worker imports may itself compile.
        if getattr(sys, "frozen", False) or not sys.executable or INSIDE in os.environ:
            return None
        try:
            if not self._process or self._process.poll() is not None:
                self._stop()
                self._process = subprocess.Popen(
                    [sys.executable, "-P", __file__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | self._environment,
                )
            assert self._process.stdin
            assert self._process.stdout
            self._process.stdin.write(pickle.dumps((sys.path, job)))
            self._process.stdin.flush()
            result: bytes | None = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop()
            return None
        except BaseException:
            self._stop()
            raise
        return result


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Numba makes millions of objects that it keeps, and the collector would look through them again and again.
    gc.set_threshold(200_000)
    # A game's module may read or print while it is imported.
    requests, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(2, stream)
    jobs: queue.SimpleQueue[tuple[list[str], bytes]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(requests))
        finally:
            # The caller is gone, perhaps killed in the middle of a job.
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    with contextlib.suppress(queue.Empty):
        while True:
            sys.path[:], job = jobs.get(timeout=IDLE_SECONDS)
            result = None
            with contextlib.suppress(Exception):
                result = pickle.loads(job)()
            results.write(pickle.dumps(result))
            results.flush()
    os._exit(0)


if __name__ == "__main__":
    _serve()
