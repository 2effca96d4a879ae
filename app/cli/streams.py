"""Around a command's work: standard output is kept for the result, and Ctrl-C leaves no traceback."""

import ctypes
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

import typer

STDOUT, STDERR = 1, 2
# A shell reports a signal as this plus its number.
SIGNALLED = 128


@contextmanager
def output_to_stderr() -> Iterator[None]:
    """A user's bot may print: from Python, from a library in C or from a program that it starts."""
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


@contextmanager
def stoppable() -> Iterator[None]:
    try:
        with output_to_stderr():
            yield
    except KeyboardInterrupt as interruption:
        print(f"Stopped. {interruption}", file=sys.stderr)
        raise typer.Exit(SIGNALLED + getattr(interruption, "signal_number", signal.SIGINT)) from None
