"""A sweep of format version 1 opens in every later release. Never write the files in sweep-v1/ again.

Its runs have a network of their own, and so their checkpoints are of version 2.
"""

import shutil

import pytest

import kortspill
from tests.envs.views.test_input import VIEW
from tests.support.tools import V1

SWEEP_V1 = V1.with_name("sweep-v1")
RUN = "runs/setting-1/seed-0"


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(SWEEP_V1)
    return shutil.copytree(SWEEP_V1 / "out", tmp_path / "out")


def test_a_half_finished_search_keeps_its_picks_and_its_finished_run(out):
    result = kortspill.sweep(SWEEP_V1 / "sweep.toml", out, resume=True, workers=1)
    first, second = sorted(result.settings, key=lambda one: one.number)
    assert first.values == {"ppo.learning_rate": 0.003538453590906551, "rules.stacking": False}
    assert second.values == {"ppo.learning_rate": 0.003506575410186656, "rules.stacking": True}
    assert (first.score.payoff, first.runs[0].decisions) == (-0.55, 768)
    assert second.runs[0].decisions >= 600


def test_a_checkpoint_plays_as_it_did_without_its_class():
    assert kortspill.advise(VIEW, SWEEP_V1 / "out" / RUN).probabilities["draw"] == pytest.approx(0.174987, abs=1e-5)


def test_a_run_goes_on(out):
    assert kortspill.train(out / RUN, resume=True, decisions=769).decisions > 768
