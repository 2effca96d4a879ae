"""A run's unfinished games are whole after a resume."""

import hashlib
import io
import zlib

import numpy as np
import pytest

from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.engine.first_release import first_layout
from kortspill.envs.engine.tables import Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.views.view import write_view
from kortspill.training.config.resolve import resolve_config
from kortspill.training.run.plan import load_bots
from kortspill.training.selfplay.arena import Arena
from kortspill.training.selfplay.league import League
from kortspill.training.selfplay.saved_games import load_games, save_games
from kortspill.training.state import pack, unpack
from tests.support.tools import V1

# Of each game's version and state record, as the first release has them.
FIRST_LAYOUTS = {
    "uno": "fecf630b6eea62bf",
    "vri-atter": "09169ecc49470ab0",
    "idioten": "868a811e44f5b08b",
    "glass": "b3d3df53dd140a60",
    "gris": "1c2b146798815e73",
    **dict.fromkeys(("liverpool", "remi", "kort-og-lang"), "30b737ef668cb42d"),
}


@pytest.mark.parametrize(("name", "digest"), FIRST_LAYOUTS.items())
def test_the_first_releases_records_can_be_rebuilt(name, digest):
    version, dtype = first_layout(Variant.of(name).game)
    assert hashlib.sha256(f"{version} {dtype.descr}".encode()).hexdigest()[:16] == digest


# The release itself spelt the same layout otherwise than the stored run does.
@pytest.mark.parametrize("digest", [{}, {"engine": "cb1f8310c29fe96ce45f33fca213442bccea1b9660e7a501f71dbb53039ef30d"}])
def test_a_run_of_the_first_release_keeps_its_games(digest, caplog):
    state, config = unpack((V1 / "run" / "state.safetensors").read_bytes()), resolve_config(V1 / "run" / "config.toml")
    metadata, (games,) = BotMetadata.read(state["card"], V1), state["games"]
    league = League(config.opponents, metadata, load_bots(config)["opponents.bots"])
    league.restore(state["league"])
    arena = Arena(config, metadata, league)
    arena.restore(games | digest)
    arena.begin_update(np.random.default_rng(0))
    assert "unfinished" not in caplog.text
    assert [arena.actors.tolist(), arena.opponents.tolist()] == games["seating"][:2].tolist()
    for tables, records in zip(arena._tables, games["records"], strict=True):
        stored = np.frombuffer(zlib.decompress(records), first_layout(arena.game)[1])
        for name in stored.dtype.names:
            now = tables.states[name][list(stored[name].dtype.names)] if name == "rules" else tables.states[name]
            assert now.tolist() == stored[name].tolist(), name
        assert tables.states["turns"].any()
        assert not tables.states["event_log"].any()
        assert all(arena.game.count_cards(s).sum() == 112 for s in tables.states)


def cut_down(cells, like):
    """What the first release would have stored of these cells."""
    return cells[(slice(None), *map(slice, like.shape[1:]))]


@pytest.mark.parametrize("name", FIRST_LAYOUTS)
def test_each_games_records_of_the_first_release_fit_todays(name):
    before, after = (Tables(Variant.of(name), 2) for _ in range(2))
    before.reset(1)
    version, dtype = first_layout(before.game)
    old, states = np.zeros(2, dtype), before.states
    for field in dtype.names:
        for rule in old[field].dtype.names or ():
            old[field][rule] = states[field][rule] if rule in states[field].dtype.names else states[rule]
        if not old[field].dtype.names:
            old[field] = cut_down(states[field], old[field])
    digest = hashlib.sha256(f"{version} {dtype.descr} [0 2]".encode()).hexdigest()
    assert load_games({"engine": digest, "records": [zlib.compress(old.tobytes())]}, [after])
    for _ in range(10):
        assert write_view(after, 0, 0) == write_view(before, 0, 0)
        moves = before.masks.argmax(axis=1)
        for tables in (before, after):
            tables.step(tables.rows, moves)


def dealt(seed):
    tables = Tables(Variant.of("uno", 3, {"stacking": True}), 4)
    tables.reset(seed)
    return tables


def saved_with(tables, change):
    """As a release would save them whose record has these fields, in another order and with no padding."""
    fields = change({name: tables.states[name] for name in reversed(tables.states.dtype.names)})
    records = np.zeros(len(tables), [(name, cells.dtype, cells.shape[1:]) for name, cells in fields.items()])
    for name, cells in fields.items():
        records[name] = cells
    np.save(file := io.BytesIO(), records)
    return save_games([tables]) | {"records": [zlib.compress(file.getvalue())]}


def test_fields_are_restored_by_name_and_no_address_is():
    before, after = dealt(1), dealt(2)
    older = saved_with(
        before,
        lambda fields: (
            {name: cells for name, cells in fields.items() if name not in ("reaction", "rng")}
            | {"dice": fields["rng"], "rules": fields["rules"][["target"]], "event_log": fields["event_log"] + 64}
        ),
    )
    assert load_games(older, [after])
    for name in before.states.dtype.names:
        assert after.states[name].tolist() == before.states[name].tolist(), name
    assert (after.masks == before.masks).all()


@pytest.mark.parametrize(
    "saved",
    [
        lambda tables: save_games([tables]) | {"game_version": 0},
        lambda tables: save_games([tables, tables]),
        lambda tables: saved_with(tables, lambda fields: fields | {"hand_sizes": np.tile(fields["hand_sizes"], 2)}),
        lambda tables: saved_with(tables, lambda fields: fields | {"gone": fields["turns"]}),
    ],
)
def test_games_that_do_not_fit_change_nothing(saved):
    tables = dealt(2)
    before = tables.states.tobytes()
    assert not load_games(saved(dealt(1)), [tables])
    assert tables.states.tobytes() == before


def test_saved_games_come_back_through_the_state_file():
    before, after = dealt(1), dealt(2)
    assert load_games(unpack(pack(save_games([before]))), [after])
    assert all(after.states[name].tolist() == before.states[name].tolist() for name in before.states.dtype.names)
