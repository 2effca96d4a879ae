"""A running program that answers each line of JSON with one."""

import json
import os
import subprocess
import weakref
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil

from kortspill.agents.external.faults import MisbehaviourError
from kortspill.common.errors import quote

LONGEST_ANSWER = 2**16
# How long a program may take to end, once its input or its output has closed.
SECONDS_TO_END = 1


class Program:
    """It ends when this object does."""

    def __init__(self, words: Sequence[str]) -> None:
        try:
            # In a session of its own, so that Ctrl-C reaches only us.
            process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        except OSError as error:
            raise MisbehaviourError(f"could not be started: {error.strerror}.") from None
        assert process.stdin
        assert process.stdout
        self._process, self._input, self._output, self.owner = process, process.stdin, process.stdout, os.getpid()
        weakref.finalize(self, _end, process, self.owner)

    def ask(self, question: object) -> Any:
        # A program that has ended is noticed by its output.
        with suppress(OSError):
            self._input.write(json.dumps(question, separators=(",", ":")).encode() + b"\n")
            self._input.flush()
        line = self._output.readline(LONGEST_ANSWER + 1)
        if not line:
            try:
                raise MisbehaviourError(f"ended with status {self._process.wait(SECONDS_TO_END)} before it answered.")
            except subprocess.TimeoutExpired:
                raise MisbehaviourError("closed its output before it answered.") from None
        if len(line) > LONGEST_ANSWER:
            raise MisbehaviourError(f"answered with a line of more than {LONGEST_ANSWER // 1024} KiB.")
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            text = quote(line.decode(errors="replace").rstrip())
            raise MisbehaviourError(
                f"answered {text}, which is not JSON. All else that it prints must go to standard error."
            ) from None

    def kill(self) -> None:
        _kill(self._process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With its children, since the command may be a script that starts the bot."""
    if process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
        process.kill()
        process.wait()


def _end(process: subprocess.Popen[bytes], owner: int) -> None:
    # A fork has a copy of the object, and the program is not the fork's to end.
    if owner == os.getpid():
        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):
                pipe.close()
        with suppress(subprocess.TimeoutExpired):
            process.wait(SECONDS_TO_END)
        _kill(process)
