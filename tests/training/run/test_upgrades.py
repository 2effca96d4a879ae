"""A run goes on after an upgrade, against the bots that it began with where there still are such."""

import tomllib

import pytest
import tomli_w

import kortspill
from kortspill.agents.games import uno
from kortspill.training.run.folder import CONFIG, STATE
from kortspill.training.state import pack, unpack
from tests.support.small_runs import train

AGAINST_HARD = {"opponents.bots": ["hard", "easy"], "evaluation.opponents": ["hard"], "restraint": False}


def as_first_release(folder):
    state = unpack((folder / STATE).read_bytes())
    del state["first_versions"], state["versions"], state["config"]["restraint"]
    (folder / STATE).write_bytes(pack(state))
    (folder / CONFIG).write_text(tomli_w.dumps({key: one for key, one in state["config"].items() if one is not None}))


@pytest.mark.parametrize("repeats_command", [False, True])
def test_a_run_of_the_first_release_goes_on_against_hard_v1(tmp_path, repeats_command):
    train(tmp_path, AGAINST_HARD | {"decisions": 500})
    as_first_release(tmp_path)
    for decisions in (900, 1300):
        if repeats_command:
            result = train(tmp_path, AGAINST_HARD | {"decisions": decisions}, resume=True)
        else:
            result = kortspill.train(tmp_path, resume=True, decisions=decisions)
        config = tomllib.loads((tmp_path / CONFIG).read_text())
        assert (config["opponents"]["bots"], config["restraint"]) == (["hard-v1", "easy:hard-v1"], False)
        assert {one.opponent for one in result.strength} == {"hard-v1"}


def test_a_run_of_today_goes_on_against_hard_and_says_when_a_bot_has_been_corrected(tmp_path, monkeypatch):
    assert train(tmp_path, {"opponents.bots": ["hard"], "decisions": 500}).warnings == []
    monkeypatch.setattr(uno, "BOT_VERSIONS", {"greedy": 99}, raising=False)
    for decisions in (900, 1300):
        result = kortspill.train(tmp_path, resume=True, decisions=decisions)
        assert ["the bot greedy has been corrected" in one for one in result.warnings] == [True]
    assert tomllib.loads((tmp_path / CONFIG).read_text())["opponents"]["bots"] == ["hard"]
