"""Exported kits, and games that are played in both a kit and Python."""

import atexit
import json
import shutil
import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

import kortspill
from kortspill.agents.export import recording
from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.levels import DIAL, LEVEL_NAMES
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.views.checksum import checksum_of
from kortspill.envs.views.events import write_events
from kortspill.envs.views.view import write_view
from tests.support.tools import run_node


def export_briefly(bot, folder, **arguments):
    """With few recorded positions."""
    with patch.multiple(recording, FEWEST_DECISIONS=20, MOST_DECISIONS=20):
        return kortspill.export(bot, folder, **arguments).folder


@cache
def kit_of(game):
    """The folder of the game's `hard`."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    return export_briefly("hard", folder, game=game)


def in_kit(folder, calls):
    """drive.mjs explains the calls."""
    return run_node(Path(__file__).with_name("drive.mjs"), calls, f"{folder.as_uri()}/")


def resealed(save):
    """The text of a save that was edited as JSON, with its checksum made right."""
    rest = {key: value for key, value in save.items() if key != "checksum"}
    return json.dumps(rest | {"checksum": checksum_of(rest)})


def bots_of(game, names):
    """Python's bots, with a trained `hard` at temperature 0."""
    bots = {name: kortspill.load_bot(name, game.name) for name in names}
    if isinstance(hard := bots.get("hard"), TrainedBot):
        metadata = hard.checkpoint.metadata.model_copy(update={"temperature": 0})
        bots["hard"] = TrainedBot.of("hard", Checkpoint(metadata, hard.checkpoint.weights))
    return bots


def script_of(variant, seed, bots, rules=None, most_moves=400):
    """Calls that play one game, each with Python's answer. Halfway they go on with a restored copy."""
    tables, random = LoggedTables(variant, 1), np.random.default_rng(seed)
    tables.reset(seed)
    s, name, seats = tables.states[0], f"table {seed}", range(variant.players)
    options = {
        "players": variant.players,
        "rules": variant.changed_rules if rules is None else rules,
        "seed": str(seed),
    }
    yield [name, "deal", options], None
    for step in range(most_moves):
        if s.over:
            break
        if step < 3 or random.random() < 0.1:
            seat = int(random.choice([s.actor, random.choice(seats)]))
            yield [name, "view", seat], write_view(tables, 0, seat)
            yield [name, "actor"], int(s.actor)
        if random.random() < 0.02:
            yield [name, "restore", name], None
        bot = str(random.choice(list(bots)))
        move = bots[bot].choose(tables, tables.rows)
        move_name = variant.game.moves.names[move[0]]
        yield [name, "botMove", bot, {"temperature": 0} if bot == "hard" else {}], move_name
        yield [name, "play", move_name], None
        tables.step(tables.rows, move)
    yield [name, "restore", name], None
    yield [name, "over"], bool(s.over)
    yield [name, "payoffs"], tables.payoffs(tables.rows)[0].tolist() if s.over else [0] * variant.players
    for seat in seats:
        yield [name, "view", seat], write_view(tables, 0, seat)
        yield [name, "events", seat, 7 * seat], write_events(tables, 0, seat, 7 * seat)


def assert_same_in_kit(folder, script):
    """Rounding may part the network's moves where two are nearly tied."""
    calls, expected = zip(*script, strict=True)
    ties = 0
    for call, answer, wanted in zip(calls, in_kit(folder, calls), expected, strict=True):
        if call[1] == "botMove" and call[2].startswith((*LEVEL_NAMES, DIAL)) and isinstance(answer, str):
            ties += answer != wanted
        else:
            assert answer == wanted, call
    assert ties <= sum(call[1] == "botMove" for call in calls) // 2000
