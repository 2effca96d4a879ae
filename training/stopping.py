"""What ends a run early. Ctrl-C and SIGTERM are put off until the run can be saved."""

import os
import signal
import threading
from types import FrameType
from typing import Self

from kortspill.common.errors import KortspillError
from kortspill.envs.jit.compiler import is_compiling

STANDARD_ERROR = 2


class DivergedError(KortspillError):
    """The loss is no longer finite."""


class Stopped(KeyboardInterrupt):
    def __init__(self, message: str = "", signal_number: int = signal.SIGINT) -> None:
        super().__init__(message)
        self.signal_number = signal_number


class StopRequest:
    """Within this context a signal only sets `signal_number`. A second Ctrl-C does not wait."""

    signal_number = 0

    def __enter__(self) -> Self:
        # Only the main thread can take signals.
        numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
        self._handlers = {number: signal.signal(number, self._note) for number in numbers}
        return self

    def __exit__(self, *error: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)

    def _note(self, number: int, frame: FrameType | None) -> None:
        # Compiling can take a minute, and the last save is whole.
        if number == signal.SIGINT and (self.signal_number == number or is_compiling()):
            raise Stopped
        if number == signal.SIGINT:
            # Not `print`, which the signal may have interrupted.
            os.write(STANDARD_ERROR, b"\nSaving. Press Ctrl-C again to stop at once.\n")
        self.signal_number = number

    def check(self, *progress: object) -> None:
        """Give up work that can be done again. It serves as a progress function."""
        if self.signal_number:
            raise Stopped(signal_number=self.signal_number)
