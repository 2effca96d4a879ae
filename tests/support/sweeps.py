"""Sweeps whose runs take a moment."""

import csv

CONFIG = """
game = "uno"
players = 2
decisions = 1500
rules.max_turns = 20
network.width = 8
ppo = { games = 16, steps = 16, minibatches = 2 }
evaluation = { opponents = ["greedy"], games = 20, times = 2 }
"""
GRID = """
[sweep]
seeds = 2
games = 30

[sweep.grid]
ppo.entropy = [0.0, 0.5]
"""


def write(folder, sweep=GRID, config=CONFIG):
    (folder / "sweep.toml").write_text(config + sweep)
    return folder / "sweep.toml"


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def findings(folder):
    """All that must not depend on where the runs were trained, or on how often they were stopped."""
    curves = [row for row in rows(folder / "curves.csv") if not row["curve"].startswith("time/")]
    bots = {path.relative_to(folder): path.read_bytes() for path in folder.glob("runs/*/*/best.safetensors")}
    return rows(folder / "settings.csv"), curves, bots
