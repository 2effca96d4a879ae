"""Commands whose standard output cannot be written."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")


def run(line, stdout, stderr=subprocess.PIPE, unbuffered=""):
    command = [sys.executable, "-m", "kortspill", *line.split()]
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONUNBUFFERED": unbuffered}
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, env=environment, text=True)


@pytest.fixture
def full():
    with Path("/dev/full").open("w") as file:
        yield file


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


# The writers are Typer, print and Rich, and the last command moves its standard output while it works.
@pytest.mark.parametrize("line", ["--help", "games --json", "games", "simulate uno --games 1 --json"])
@pytest.mark.parametrize(("sink", "cause"), [("full", "No space left on device"), ("closed_pipe", "Broken pipe")])
def test_one_line_and_exit_2(request, line, sink, cause):
    result = run(line, request.getfixturevalue(sink))
    assert (result.returncode, result.stderr) == (2, f"Error: {cause}: the output was not written\n")


def test_the_status_holds_unbuffered_and_with_nowhere_to_say_why(full, closed_pipe):
    assert run("games --json", closed_pipe, unbuffered="1").returncode == 2
    assert run("games --json", full, stderr=full).returncode == 2
