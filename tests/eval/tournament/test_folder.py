"""Progress outlives changes to the program."""

import json
import shutil

import numpy as np
import pytest

import kortspill
from kortspill import KortspillError
from kortspill.eval.tournament import folder
from tests.support.tools import V1

SETTINGS = {"players": 2, "rules": {"max_turns": 1}, "games": 4, "workers": 1}


def rewrite(out, change):
    with np.load(out / "progress.npz") as file:
        arrays = dict(file)
    header = json.loads(arrays["header"].item())
    change(header)
    np.savez(out / "progress.npz", **{**arrays, "header": json.dumps(header)})


@pytest.fixture
def _reworded(monkeypatch):
    monkeypatch.setattr(folder, "WORDS", {setting: f"our {words}" for setting, words in folder.WORDS.items()})


def test_a_new_house_rule_and_new_words_do_not_stop_a_tournament(tmp_path, request):
    def play(**arguments):
        return kortspill.tournament("uno", ["greedy", "random"], out=tmp_path, **{**SETTINGS, **arguments})

    result = play()
    rewrite(tmp_path, lambda header: header["settings"]["rules"].pop("jump_in"))
    request.getfixturevalue("_reworded")
    with pytest.raises(KortspillError, match="jump_in was False and is now True"):
        play(resume=True, rules={"max_turns": 1, "jump_in": True})
    assert play(resume=True) == result


@pytest.mark.usefixtures("_reworded")
def test_nor_do_they_stop_one_of_version_1(tmp_path):
    def as_if_older_and_finished(header):
        settings = header["settings"]
        del settings["the house rule jump_in"]
        settings["the bot expert-v1"] += ", searching with Budget(rollouts=1000000, seconds=0.2)"
        settings["the bot hard"] = "greedy, searching with Budget(rollouts=16, seconds=None)"
        settings["the size of a batch"], header["batches"] = 8, 40

    def resume(search):
        bots = {"hard": "search@16:greedy", "expert-v1": search}
        settings = {"players": 2, "rules": {"stacking": True}, "games": 640, "seed": 5, "anchor": "hard"}
        return kortspill.tournament("uno", bots, out=out, resume=True, **settings)

    out = shutil.copytree(V1 / "tournament", tmp_path / "cup")
    rewrite(out, as_if_older_and_finished)
    with pytest.raises(KortspillError, match="of the bot expert-v1 was"):
        resume("search@300ms:expert-v1")
    # The second time, the progress has been written as version 2.
    result = resume("search@200ms:expert-v1")
    assert result == resume("search@200ms:expert-v1")
    assert [seat.loss_rate for seat in result.seats] == [None, None]
