import copy
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kortspill
from kortspill import KortspillError
from kortspill.envs.engine.registry import find_game
from kortspill.envs.views.view import write_view
from kortspill.eval.records.changes import apply_change, differences
from kortspill.eval.records.record import GameRecord
from kortspill.eval.records.recorder import Recorder
from tests.support.playing import busy_variant, dealt
from tests.support.tools import V1

# As the first release wrote it. It must never be written again.
FIRST_FORMAT = V1 / "record.json"


def all_views(tables):
    return [write_view(tables, 0, seat) for seat in range(tables.variant.players)]


def reopened(recorder):
    return GameRecord.parse(json.loads(recorder.record().text()))


def test_a_record_gives_back_every_view_of_every_seat(game):
    tables = dealt(busy_variant(game, game.default_players, max_turns=25, slip=0.3), 1)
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
        ("version", 2, "Upgrade kortspill"),
        ("game_version", 99, "Upgrade kortspill"),
        ("game", "ono", "Did you mean 'uno'"),
        ("names", ["A"], "1 'names' for 2 players"),
        ("names.0", "\x1b[2J", "not a line of text"),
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
