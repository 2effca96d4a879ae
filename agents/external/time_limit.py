"""Stop waiting for a user's code that does not return."""

import math
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from kortspill.common.errors import KortspillError, quote

Result = TypeVar("Result")

LIMIT_VARIABLE = "KORTSPILL_MOVE_SECONDS"
DEFAULT_SECONDS, MOST_SECONDS = 10.0, 86_400


class OutOfTime(BaseException):
    """No `Exception`, so that a bot's `except Exception` does not swallow it."""


def move_seconds() -> float:
    """The limit for one call, where 0 means none."""
    text = os.environ.get(LIMIT_VARIABLE) or DEFAULT_SECONDS
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= MOST_SECONDS:
        raise KortspillError(f"{LIMIT_VARIABLE} must be from 0 to {MOST_SECONDS:,} seconds, not {quote(text)}.")
    return seconds


def within(seconds: float, call: Callable[[], Result]) -> Result:
    """What the call returns, or OutOfTime."""
    if not seconds:
        return call()
    if hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread():
        return _with_alarm(seconds, call)
    return _in_thread(seconds, call)


def _with_alarm(seconds: float, call: Callable[[], Result]) -> Result:
    """This stops the call, and leaves it in the thread that its models and connections were made in."""

    def ring(*_: object) -> None:
        raise OutOfTime

    handler, start = signal.signal(signal.SIGALRM, ring), time.monotonic()
    earlier, interval = signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    try:
        result = call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        elapsed = time.monotonic() - start
        if earlier:
            # The program's own alarm, such as a test runner's.
            signal.setitimer(signal.ITIMER_REAL, max(earlier - elapsed, 1e-6), interval)
    if elapsed >= seconds:
        raise OutOfTime
    return result


def _in_thread(seconds: float, call: Callable[[], Result]) -> Result:
    """A thread cannot be stopped, so a call that hangs is left behind."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    if not wait([future], seconds).done:
        raise OutOfTime
    return future.result()
