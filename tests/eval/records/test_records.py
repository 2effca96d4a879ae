import copy
import json
import shutil
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kortspill
from kortspill import KortspillError
from kortspill.cli.results.replay import show_replay
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.registry import find_game
from kortspill.envs.views.events import write_events
from kortspill.envs.views.view import write_view
from kortspill.eval.records.changes import apply_change, differences
from kortspill.eval.records.record import GameRecord
from kortspill.eval.records.recorder import Recorder
from kortspill.server.replay import replay
from tests.support.playing import busy_variant, command
from tests.support.tools import V1

# As the first release wrote it. It must never be written again.
FIRST_FORMAT = V1 / "record.json"


def all_views(tables):
    return [write_view(tables, 0, seat) for seat in range(tables.variant.players)]


def reopened(recorder):
    return GameRecord.parse(json.loads(recorder.record().text()))


def test_a_record_gives_back_every_view_and_event_of_every_seat(game):
    tables = LoggedTables(busy_variant(game, game.default_players, max_turns=25, slip=0.3), 1)
    tables.reset(1)
    bot = kortspill.load_bot("greedy", game.name)
    recorder, seen = Recorder(tables, "ABCD"[: game.default_players]), [all_views(tables)]
    while not tables.states[0].over and len(seen) < 150:
        seat, move = tables.states[0].actor, bot.choose(tables, tables.rows)
        tables.step(tables.rows, move)
        recorder.after_move(seat, game.moves.names[move[0]])
        seen.append(all_views(tables))
    record = reopened(recorder)
    for seat in range(record.players):
        assert list(record.views(seat)) == [views[seat] for views in seen]
        assert record.events(seat) == write_events(tables, 0, seat)
    assert (record.view(5, 1), record.view(-1, 0)) == (seen[5][1], seen[-1][0])


names = st.sampled_from(["7H", "8H", "joker"])
values = st.recursive(
    st.none() | st.integers(0, 2) | st.lists(names, max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner),
    max_leaves=6,
)


@given(st.lists(values, min_size=10, max_size=10))
def test_changes_turn_any_value_into_any_other(sequence):
    facts = {"field": None}
    for value in sequence:
        for change in list(differences(facts["field"], value, "field", False)):
            apply_change(facts, *change)
        assert facts == {"field": value}


@pytest.fixture
def document():
    return json.loads(FIRST_FORMAT.read_text())


def test_the_first_format_opens_and_needs_no_seed(document):
    record = GameRecord.parse({**document, "seed": 99})
    assert record.view(0, 0)["hand"] == document["steps"][0]["set"]["0:hand"]
    assert record.view(-1, 0)["over"]
    assert [step.move for step in record.steps[6:9]] == ["play blue-7", "draw", "pass"]
    assert (record.view(7, 1)["drawn"], record.view(7, 0)["drawn"]) == ("yellow-3", None)


def test_a_record_outlives_a_change_of_the_rules(document, monkeypatch):
    document["steps"][1]["move"] = "a move that is no more"
    document["steps"][2]["set"]["stock_size"] = 0
    hands = [view["hand"] for view in GameRecord.load(FIRST_FORMAT).views(0)]
    monkeypatch.setitem(vars(find_game("uno")), "version", 99)
    assert [sorted(view["hand"]) for view in GameRecord.parse(document).views(0)] == list(map(sorted, hands))


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", "other", "no game record"),
        ("version", 3, "Upgrade kortspill"),
        ("game_version", 99, "Upgrade kortspill"),
        ("game", "ono", "Did you mean 'uno'"),
        ("names", ["A"], "1 'names' for 2 players"),
        ("steps.1.move", "\x1b[2J", "not a line of text"),
        ("steps.1.events", [{"kind": "draw", "seen_by": 1}], "damaged at 'steps.1.events.0.seen_by'"),
        ("steps.1.events", [{"kind": "draw", "count": [1]}], "damaged at 'steps.1.events.0.count"),
        ("steps.0.set.legal", ["draw"] * 10_000, "longer than the limit"),
        ("steps", [], "damaged at 'steps'"),
        ("steps.2.seat", 7, "step 2. It needs a 'seat'"),
        ("steps.2.move", "challenge", "step 2. 'challenge' is not among the legal moves"),
        ("steps.3.remove", {"hand": ["joker"]}, "step 3. It cannot remove"),
        ("steps.3.set", {"top": "7H"}, "damaged at step 3"),
    ],
)
def test_a_damaged_or_newer_record_is_refused(document, path, value, message):
    apply_change(document, "set", path, value)
    with pytest.raises(KortspillError, match=message):
        GameRecord.parse(document)


def test_a_late_move_is_checked_with_the_view_before_it(document, monkeypatch):
    monkeypatch.setattr("kortspill.eval.records.record.STEPS_CHECKED_AT_ONCE", 2)
    document["steps"][7]["move"] = "challenge"
    record = GameRecord.parse(document)
    with pytest.raises(KortspillError, match="step 7\\. 'challenge' is not among"):
        list(record.views(1))


def test_any_damage_to_a_step_is_a_clear_error(document):
    random = np.random.default_rng(0)
    for junk in [None, -1, "x", [], [[]], {}, {"a": 1}, 1.5, True] * 5:
        damaged = copy.deepcopy(document)
        changes = damaged["steps"][random.integers(3)]["set"]
        changes[random.choice(list(changes))] = junk
        try:
            assert len(list(GameRecord.parse(damaged).views(0))) == len(document["steps"])
        except KortspillError:
            continue


@pytest.mark.parametrize("name", ["two\nlines", "bl\udce5b\udce6r", "\x1b[2J"])
def test_a_bot_with_any_path_is_recorded_and_shown_harmlessly(document, tmp_path, monkeypatch, capsys, name):
    shown = name.encode("unicode_escape").decode()
    # The first release wrote the path as it was.
    assert GameRecord.parse({**document, "names": [name, "B"]}).names == [shown, "B"]
    monkeypatch.chdir(tmp_path)
    shutil.copytree(V1 / "export", name)
    table = {"players": 2, "rules": {"max_turns": 2}, "games": 1}
    assert kortspill.match("uno", name, "greedy", record="games", **table).bot == shown
    assert not command(monkeypatch, "replay games/game-0001.json")
    assert f"player_0 ({shown})" in capsys.readouterr().out


def test_a_record_stops_at_the_size_that_can_be_read(tmp_path, monkeypatch, caplog):
    for module in ("record", "recorder"):
        monkeypatch.setattr(f"kortspill.eval.records.{module}.MAX_RECORD_BYTES", 5000)
    kortspill.simulate("uno", "random", players=2, rules={"max_turns": 30}, games=1, record=tmp_path)
    record = kortspill.replay(tmp_path / "game-0001.json")
    assert len(record.text()) > 4500
    assert f"holds only the first {len(record.steps) - 1} of" in caplog.text
    assert not record.view(-1, 0)["over"]


def test_a_record_of_a_long_match_opens(document, tmp_path, monkeypatch):
    """Uno to 5,000 points between random bots takes more than 50,000 steps and 16 MiB."""
    monkeypatch.setitem(vars(find_game("uno")), "version", 99)
    document["steps"] += [{"seat": 0, "move": "pass" * 80}] * 52_000
    GameRecord(document).save(tmp_path / "long.json")
    assert kortspill.replay(tmp_path / "long.json").view(-1, 0)["over"]


@pytest.mark.parametrize(
    "step_through",
    [
        lambda document: replay(document, 0),
        lambda document: list(map(GameRecord(document).view, range(len(document["steps"]))[::-1], repeat(0))),
        lambda document: show_replay(GameRecord(document), None, False),
        lambda document: show_replay(GameRecord(document), 1, True),
    ],
    ids=["server", "backwards", "command", "json"],
)
def test_stepping_through_a_record_takes_linear_work(document, monkeypatch, step_through):
    monkeypatch.setitem(vars(find_game("uno")), "version", 99)
    monkeypatch.setattr("kortspill.eval.records.record.STEPS_BETWEEN_SNAPSHOTS", 4)
    work = []
    monkeypatch.setattr(
        "kortspill.eval.records.record.apply_change", lambda *change: work.append(apply_change(*change))
    )
    counts = []
    for steps in (0, 40, 80):
        work.clear()
        idle = [{"seat": 0, "move": "pass", "set": {"turns": 1}}] * steps
        step_through({**document, "steps": document["steps"][:1] + idle})
        counts.append(len(work))
    assert counts[2] - counts[1] == counts[1] - counts[0] > 0


def test_a_list_cannot_be_swollen_to_make_each_step_slow(document):
    document["steps"][1] |= {"set": {"junk": ["a"] * 5000}, "remove": {"junk": ["a"]}}
    with pytest.raises(KortspillError, match=r"step 1\. It cannot remove"):
        GameRecord.parse(document)


def test_the_command_tells_each_seat_only_what_it_saw(tmp_path, capsys):
    kortspill.simulate("uno", "random", players=2, rules={"max_turns": 12}, games=1, record=tmp_path)
    record = kortspill.replay(tmp_path / "game-0001.json")
    drawn = next(event for event in record.events(1) if (event["kind"], event.get("seat")) == ("draw", 1))
    for seat, is_seen in [(None, True), (1, True), (0, False)]:
        show_replay(record, seat, False)
        assert (f"draw: player_1, {drawn['cards'][0]}" in capsys.readouterr().out) == is_seen
    show_replay(record, 0, True)
    for steps in (json.loads(capsys.readouterr().out)["steps"], map(vars, replay(record.document, 0)["steps"])):
        assert [event for step in steps for event in step["events"]] == record.events(0)
