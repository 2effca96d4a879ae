"""`make setup` in a scratch folder, with a stand-in for Python that installs nothing."""

import os
import shutil
import subprocess

import pytest

from tests.support.tools import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")

PYTHON = """#!/bin/sh
case "$*" in
  --version) echo Python {version} ;;
  -c*) test {version} != 3.10 ;;
  "-m venv --clear .venv") rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python; touch .venv/pyvenv.cfg
    {venv} && touch .venv/pip ;;
  "-m ensurepip") exit 1 ;;
  "-m pip --version") test -e .venv/pip ;;
  "-m pip install"*) echo install >> installs; echo "$COMPLAINT"; test -z "$COMPLAINT" ;;
esac
"""


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("app", "agents", "common", "configs", "envs", "eval", "training"):
        (tmp_path / name).mkdir()

    def make(python="./python", version="3.12", venv="true", complaint=""):
        (tmp_path / "python").write_text(PYTHON.format(version=version, venv=venv))
        (tmp_path / "python").chmod(0o755)
        command, environment = (
            ["make", "setup", f"PYTHON={python}"],
            {"PATH": os.environ["PATH"], "COMPLAINT": complaint},
        )
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        return result.returncode, [line for line in result.stderr.splitlines() if not line.startswith("make: ***")]

    return make


@pytest.mark.parametrize(
    ("machine", "words"),
    [
        ({"version": "3.10"}, "needs Python 3.11 or later, and ./python is Python 3.10. Install one"),
        ({"python": "./none"}, "./none is missing"),
        ({"venv": "false"}, "install the package python3-venv"),
        ({"complaint": "No matching distribution found for numba"}, "no wheel for Python 3.12"),
        ({"complaint": "ResolutionImpossible"}, "no wheel for Python 3.12"),
        ({"complaint": "Retrying. No matching distribution"}, "Check the network"),
        ({"complaint": "No space left on device"}, "The disk is full"),
        ({"complaint": "Something else"}, "The details are in .venv/pip.log"),
    ],
)
def test_a_failure_is_one_line_and_the_next_try_works(make, machine, words):
    status, (line,) = make(**machine)
    assert (status, words in line) == (2, True), line
    assert make() == (0, [])


@pytest.mark.parametrize(
    "damage", ["rm .venv/pip", "rm .venv/pyvenv.cfg", "rm .venv/bin/python", "sed -i~ s/3.12/3.10/ .venv/bin/python"]
)
def test_a_whole_venv_is_kept_and_a_broken_one_is_made_anew(make, tmp_path, damage):
    assert [make(), make()] == [(0, [])] * 2
    assert (tmp_path / "installs").read_text().count("install") == 2
    subprocess.run(damage.split(), cwd=tmp_path, check=True)
    assert make() == (0, [])
    assert (tmp_path / "installs").read_text().count("install") == 4
