"""A run's games in progress as stored state. Records are kept by field name, so a later release can add fields."""

import hashlib
import io
import zlib
from collections.abc import Sequence

import numpy as np

from kortspill.envs.engine.first_release import first_layout
from kortspill.envs.engine.logged import Logged, LoggedTables
from kortspill.envs.engine.tables import Tables
from kortspill.envs.spec.events import Entry
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.records import Records, copy_by_name
from kortspill.training.state import State

# An address in the process that wrote it.
EVENT_LOG = "event_log"


def save_games(batches: Sequence[Tables]) -> State:
    game, files = batches[0].game, [io.BytesIO() for _ in batches]
    for tables, file in zip(batches, files, strict=True):
        np.save(file, tables.states, allow_pickle=False)
    records = [np.frombuffer(zlib.compress(file.getvalue(), 1), np.uint8) for file in files]
    logs = [
        [[(*event.entry, *event.cards) for event in tables.log(row)] for row in range(len(tables))]
        for tables in batches
        if isinstance(tables, LoggedTables)
    ]
    events = {"event_names": _event_names(game), "logs": logs} if logs else {}
    return {"game_version": game.version, "records": records, **events}


def load_games(state: State, batches: Sequence[Tables]) -> bool:
    """Put the saved games on these tables. Return False, and change nothing, if they do not fit."""
    game, saved = batches[0].game, _saved_records(state, batches)
    if list(map(len, saved)) != list(map(len, batches)):
        return False
    # A bot that listens needs each game's events from its start.
    if isinstance(batches[0], LoggedTables) and not _has_the_same_events(state, game):
        return False
    states = [np.repeat(tables.variant.template, len(tables)) for tables in batches]
    if not all(map(copy_by_name, saved, states)):
        return False
    for number, tables in enumerate(batches):
        tables.states[:] = states[number]
        tables.states[EVENT_LOG] = 0
        tables.games_started += 1
        tables.refresh(tables.rows)
        if isinstance(tables, LoggedTables):
            size = len(Entry._fields)
            for row, log in enumerate(state["logs"][number]):
                tables.log(row)[:] = (Logged(Entry(*cells[:size]), tuple(cells[size:])) for cells in log)
    return True


def _saved_records(state: State, batches: Sequence[Tables]) -> list[Records]:
    """Empty if they are of another version of the game."""
    game, files = batches[0].game, [zlib.decompress(records) for records in state["records"]]
    if state.get("game_version") == game.version:
        return [np.load(io.BytesIO(file), allow_pickle=False, max_header_size=len(file)) for file in files]
    # Up to the first release they were bare bytes, under a digest of their layout in one of two spellings.
    (version, dtype), starts = first_layout(game), np.cumsum([0, *map(len, batches)])
    digests = [hashlib.sha256(f"{version} {text} {starts}".encode()).hexdigest() for text in (dtype.descr, dtype)]
    return [np.frombuffer(file, dtype) for file in files] if state.get("engine") in digests else []


def _event_names(game: Game) -> list[list[str]]:
    return [[kind.name for kind in game.events.kinds], [cause.name for cause in game.events.causes]]


def _has_the_same_events(state: State, game: Game) -> bool:
    """A log holds kinds and causes by their numbers, and newer ones come last."""
    saved = state.get("event_names", ())
    return len(saved) == 2 and all(old == new[: len(old)] for old, new in zip(saved, _event_names(game), strict=True))
