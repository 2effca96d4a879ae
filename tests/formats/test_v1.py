"""What users stored in format version 1 opens in every later release. Never write the files in v1/ again."""

import shutil
import tomllib

import pytest

import kortspill
from kortspill.envs.engine.tables import Tables
from kortspill.training.config.resolve import flattened, resolve_config
from tests.envs.views.test_input import VIEW
from tests.support.small_runs import curves
from tests.support.tools import V1


@pytest.mark.parametrize("path", [V1 / "config.toml", V1 / "run" / "config.toml"])
def test_a_config_keeps_its_values(path):
    assert flattened(tomllib.loads(path.read_text())).items() <= flattened(resolve_config(path).model_dump()).items()


@pytest.mark.parametrize("bot", [V1 / "run", V1 / "run" / "latest.safetensors"])
def test_a_run_and_its_checkpoint_play_as_they_did(bot):
    assert kortspill.advise(VIEW, bot).probabilities["draw"] == pytest.approx(0.141088, abs=1e-5)


def test_a_run_goes_on_with_its_curves(tmp_path):
    run = shutil.copytree(V1 / "run", tmp_path / "run")
    before = curves(run)["ppo/entropy"]
    result = kortspill.train(run, resume=True, decisions=before[-1][0] + 1)
    assert curves(run)["ppo/entropy"][:-1] == before
    assert result.decisions == curves(run)["ppo/entropy"][-1][0]


def test_an_export_plays_as_it_did_and_can_be_exported_anew_without_node(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = kortspill.export(V1 / "export", tmp_path)
    assert result.checked == ("model.onnx",)
    assert result.positions >= 1000
    for folder in (V1 / "export", tmp_path):
        advice = kortspill.advise(VIEW, folder)
        assert advice.move == "play blue-2"
        assert advice.probabilities["draw"] == pytest.approx(0.133838, abs=1e-6)


def test_a_record_replays():
    record = kortspill.replay(V1 / "record.json")
    assert [step.move for step in record.steps[6:9]] == ["play blue-7", "draw", "pass"]
    assert (record.view(7, 1)["drawn"], record.view(7, 0)["drawn"]) == ("yellow-3", None)
    assert record.view(-1, 0)["over"]


def test_a_half_finished_tournament_ends_as_an_unbroken_one_did(tmp_path, monkeypatch):
    out = shutil.copytree(V1 / "tournament", tmp_path / "cup")
    settings = {"players": 2, "rules": {"stacking": True}, "games": 640, "seed": 5, "workers": 1}
    played = []
    monkeypatch.setattr(Tables, "start", counting(Tables.start, played))
    result = kortspill.tournament("uno", ["hard", "expert-v1"], out=out, resume=True, **settings)
    assert 320 <= sum(played) < 340  # the second half, and a trial of the bots
    assert [one.win_rate for one in result.standings] == pytest.approx([0.6109375, 0.3890625])
    assert result.mean_turns == pytest.approx(54.871875)


def counting(start, counts):
    def counted(tables, rows, origins):
        counts.append(len(rows))
        start(tables, rows, origins)

    return counted
