"""What users stored in format version 2 opens in every later release. Never write the files in v2/ again."""

import shutil

import pytest

import kortspill
from tests.envs.views.test_input import VIEW
from tests.support.tools import V1

V2 = V1.with_name("v2")


def test_a_record_gives_each_seat_its_own_events():
    record = kortspill.replay(V2 / "record.json")
    draw = {"kind": "draw", "seat": 1, "count": 1, "cause": "choice"}
    assert (record.events(0, step=5), record.events(1, step=5)) == ([draw], [{**draw, "cards": ["blue-7"]}])
    assert record.steps[5].events == [{**draw, "cards": ["blue-7"], "seen_by": [1]}]
    assert (record.view(5, 1)["drawn"], record.events(0)[-1]) == ("blue-7", {"kind": "game-over"})


def test_a_record_of_version_1_has_no_events():
    assert kortspill.replay(V1 / "record.json").events(0) == []


def test_a_half_finished_tournament_ends_as_an_unbroken_one_did(tmp_path):
    out = shutil.copytree(V2 / "tournament", tmp_path / "cup")
    settings = {"players": 2, "rules": {"stacking": True}, "games": 64, "seed": 5, "workers": 1}
    result = kortspill.tournament("uno", ["expert-v1", "greedy"], out=out, resume=True, **settings)
    assert [one.win_rate for one in result.standings] == pytest.approx([0.625, 0.375])
    assert [seat.loss_rate for seat in result.seats] == pytest.approx([0.46875, 0.53125])
    assert result.mean_turns == pytest.approx(29.46875)


def test_an_export_with_a_network_of_its_own_plays_as_it_did_and_can_be_exported_anew(tmp_path):
    for folder in (V2 / "export", kortspill.export(V2 / "export", tmp_path).folder):
        assert kortspill.advise(VIEW, folder).probabilities["draw"] == pytest.approx(0.174987, abs=1e-5)
