"""Helpers that play any game."""

import os
import subprocess
import sys

import pytest

from kortspill.cli import main
from kortspill.conformance.playing import busy_variant, dealt, random_play, try_variant

__all__ = ["busy_variant", "command", "dealt", "fewer", "random_play", "run_python", "try_variant"]


def command(monkeypatch, line, *more):
    """Run the command line, and return its exit status."""
    monkeypatch.setattr(sys, "argv", ["kortspill", *line.split(), *map(str, more)])
    with pytest.raises(SystemExit) as ending:
        main()
    return ending.value.code


def run_python(*arguments, cwd=None, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=os.environ | environment, timeout=600)


def fewer(game, games):
    """So many games, or as many deals in a game of several rounds."""
    return games // 8 if game.hints.is_long else games
