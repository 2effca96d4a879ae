import dataclasses
import shutil
import tomllib

import numpy as np
import pytest
import torch

import kortspill
from kortspill import KortspillError
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.envs.games import uno
from kortspill.training.config.resolve import resolve_config
from kortspill.training.ppo.learner import Ppo
from kortspill.training.ppo.model import Model
from kortspill.training.run.judge import Judge
from tests.conftest import SMALL_RUN
from tests.support.small_runs import before_call, curves, train


def test_a_run_holds_its_config_versions_checkpoints_and_curves(uno_run):
    files = {path.name for path in uno_run.iterdir()} - {".lock", "config.toml", "versions.toml", "tensorboard"}
    assert files == {"best.safetensors", "latest.safetensors", "state.safetensors"}
    assert tomllib.loads((uno_run / "versions.toml").read_text())["used"][0]["numpy"] == np.__version__
    assert {"win_rate/expert", "win_rate/greedy", "time/update", "time/engine", "ppo/entropy"} <= set(curves(uno_run))


def test_a_runs_own_config_repeats_it_bit_for_bit_and_leaves_global_randomness_alone(uno_run, tmp_path):
    before = torch.get_rng_state()
    again, other = (kortspill.train(uno_run / "config.toml", tmp_path / str(seed), seed=seed) for seed in (0, 1))
    assert (
        again.checkpoint.read_bytes() == (uno_run / "latest.safetensors").read_bytes() != other.checkpoint.read_bytes()
    )
    assert (torch.get_rng_state() == before).all()


def test_an_existing_run_is_never_overwritten(uno_run, tmp_path, monkeypatch):
    with pytest.raises(KortspillError, match="already exists"):
        kortspill.train("uno", uno_run)
    monkeypatch.chdir(tmp_path)
    folders = [str(kortspill.train(uno_run / "config.toml", decisions=1).folder) for _ in range(2)]
    assert folders == ["runs/uno-1", "runs/uno-2"]


def test_the_best_is_kept_when_a_run_collapses_and_is_measured_on_new_deals(tmp_path, monkeypatch):
    def collapse(ppo, *_):
        # The first of the moves with no colour is "draw".
        ppo.trained["table_scores"].bias.data[0] = 50

    before_call(monkeypatch, Ppo, "learn", 10, collapse)
    settings = {"restraint": False, "evaluation.games": 400, "evaluation.opponents": ["random"]}
    # With this seed the bot has stopped drawing by its first evaluation, so it has something to lose.
    run = train(tmp_path, settings, players=2, seed=1)
    scores = dict(curves(tmp_path)["payoff/random"])
    assert scores[run.decisions] < -0.5 < scores[run.checkpoint_decisions]
    assert Checkpoint.load(run.checkpoint).metadata.decisions == run.checkpoint_decisions
    match = kortspill.match("uno", tmp_path, "random", games=400, seed=1)
    assert run.strength[0].payoff == match.payoff != pytest.approx(scores[run.checkpoint_decisions])


def test_a_newer_checkpoint_is_the_best_unless_it_is_clearly_below_the_record(uno_run):
    judge, latest = Judge(resolve_config("uno"), []), Checkpoint.load(uno_run / "latest.safetensors")
    kept = []
    for score in (0.1, 0.3, 0.27, 0.24, 0.4):
        judge.rank(candidate := Checkpoint(latest.metadata, {}), score, margin=0.05)
        kept.append(judge.best is candidate)
    assert kept == [True, True, True, False, True]


@pytest.mark.parametrize("exported", [False, True])
def test_a_run_starts_from_a_trained_bot_at_its_table(uno_run, tmp_path, exported):
    start = kortspill.export(uno_run, tmp_path / "app").folder if exported else uno_run
    still = {**SMALL_RUN, "ppo.learning_rate": 1e-12, "ppo.hidden_learning_rate": 1e-12, "network.width": 8}
    run = kortspill.train(
        "uno", tmp_path / "run", rules={"jump_in": True}, decisions=1, start_from=start, settings=still
    )
    before, after = Checkpoint.load(uno_run / "best.safetensors"), Checkpoint.load(run.checkpoint)
    assert (after.metadata.players, after.metadata.rules["stacking"], after.metadata.rules["jump_in"]) == (
        2,
        True,
        True,
    )
    for name in before.weights.keys() - ({"value.weight", "value.bias"} if exported else set()):
        np.testing.assert_allclose(after.weights[name], before.weights[name], atol=1e-6)


def test_a_run_from_an_old_bot_keeps_its_observation(uno_run, tmp_path, monkeypatch):
    old = uno.GAME.blocks
    monkeypatch.setattr(uno, "GAME", dataclasses.replace(uno.GAME, blocks=old[:3], retired_blocks=old[3:]))
    run = train(tmp_path, decisions=1, start_from=uno_run)
    assert len(Checkpoint.load(run.checkpoint).metadata.blocks) == len(old)


def test_a_folder_with_only_a_latest_checkpoint_is_a_bot(uno_run, tmp_path):
    shutil.copy(uno_run / "latest.safetensors", tmp_path)
    assert kortspill.match("uno", tmp_path, "random", games=2).players == 2


def test_inputs_that_training_never_saw_change_nothing(uno_run):
    checkpoint = Checkpoint.load(uno_run / "latest.safetensors")
    metadata = checkpoint.metadata
    model = Model(metadata.layers, metadata.layout.size, len(metadata.moves))
    model.load_weights(checkpoint.weights)
    observations, masks = torch.zeros(3, metadata.layout.size), torch.ones(3, len(metadata.moves))
    observations[1, metadata.layout.spans["jump-in.v1"]] = observations[2, metadata.layout.spans["stacking.v1"]] = 1
    plain, unseen, seen = model(observations, masks)[0]
    assert torch.allclose(plain, unseen, atol=1e-7)
    assert not torch.allclose(plain, seen, atol=1e-7)
