"""Around a command's work: standard output is kept for the result, and Ctrl-C leaves no traceback."""

import ctypes
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

import typer

from kortspill.common.errors import KortspillError

STDOUT, STDERR = 1, 2
# A shell reports a signal as this plus its number.
SIGNALLED = 128


@contextmanager
def output_to_stderr() -> Iterator[None]:
    """A user's bot may print: from Python, from a library in C or from a program that it starts."""
    if sys.stdout is None:
        raise KortspillError("Standard output is closed. To discard the result, send it to /dev/null.")
    saved = os.dup(STDOUT)
    os.dup2(STDERR, STDOUT)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        if os.name == "posix":
            ctypes.CDLL(None).fflush(None)
        os.dup2(saved, STDOUT)
        os.close(saved)


def discard_unwritable() -> None:
    """Python would try again at exit, and report that in lines and a status of its own."""
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def stoppable() -> Iterator[None]:
    try:
        with output_to_stderr():
            yield
    except KeyboardInterrupt as interruption:
        print(f"Stopped. {interruption}", file=sys.stderr)
        raise typer.Exit(SIGNALLED + getattr(interruption, "signal_number", signal.SIGINT)) from None
