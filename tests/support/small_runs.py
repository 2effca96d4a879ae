"""Runs that take a moment, and ways to disturb them."""

import itertools

from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import kortspill

# Every kind of opponent and table, and a league that overflows.
SETTINGS = {
    "players": [2, 3],
    "rules.max_turns": 30,
    "decisions": 3000,
    "network.width": 8,
    "ppo": {"games": 16, "steps": 16, "minibatches": 2},
    "opponents": {"league_games": 0.4, "bot_games": 0.2, "snapshots": 2, "snapshot_every": 2},
    "evaluation": {"opponents": ["greedy"], "games": 6, "times": 3},
}


def train(out, settings=None, **arguments):
    return kortspill.train("uno", out, settings=SETTINGS | (settings or {}), **arguments)


def curves(folder):
    events = EventAccumulator(str(folder / "tensorboard"), purge_orphaned_data=False).Reload()
    return {tag: [(one.step, one.value) for one in events.Scalars(tag)] for tag in events.Tags()["scalars"]}


def outcome(folder):
    """All that must not depend on where a run was stopped."""
    untimed = {tag: points for tag, points in curves(folder).items() if not tag.startswith("time/")}
    return untimed, (folder / "latest.safetensors").read_bytes(), (folder / "best.safetensors").read_bytes()


def before_call(monkeypatch, owner, name, number, action):
    """Run `action` with the arguments of that call of a function, before it."""
    original, calls = getattr(owner, name), itertools.count(1)

    def wrapped(*arguments, **keywords):
        if next(calls) == number:
            action(*arguments)
        return original(*arguments, **keywords)

    monkeypatch.setattr(owner, name, wrapped)
