import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import kortspill
from kortspill import KortspillError
from kortspill.agents.checkpoint import Checkpoint
from kortspill.training.config import resolve_config
from kortspill.training.model import Model
from kortspill.training.ppo import Ppo


def test_a_run_holds_its_config_checkpoint_and_curves(uno_run):
    assert sorted(path.name for path in uno_run.iterdir()) == ["config.toml", "latest.safetensors", "tensorboard"]
    curves = EventAccumulator(str(uno_run / "tensorboard")).Reload().Tags()["scalars"]
    assert {"win_rate/expert", "win_rate/greedy", "time/update", "time/engine", "ppo/entropy"} <= set(curves)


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


def test_an_interrupted_run_keeps_its_bot(tmp_path, monkeypatch):
    def interrupt(*arguments, **keywords):
        raise KeyboardInterrupt

    monkeypatch.setattr(Ppo, "update", interrupt)
    with pytest.raises(KeyboardInterrupt, match="saved in"):
        kortspill.train("uno", tmp_path, settings={"ppo.games": 4})
    assert kortspill.match("uno", tmp_path, "random", games=4).games == 4


def test_a_file_goes_over_the_recipe_and_overrides_over_the_file(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'game = "Olsen"\ndecisions = 1e6\n[Rules]\nplay_on = true\n[ppo]\nclip = 0.1\nepochs = 2'
    )
    config = resolve_config(tmp_path / "mine.toml", {"ppo.clip": 0.3, "rules": {"hand-size": 7}}, {"rules": {}})
    assert (config.game, config.decisions, config.minutes, config.ppo.clip, config.ppo.epochs) == (
        "vri-atter",
        10**6,
        None,
        0.3,
        2,
    )
    assert config.variant().changed_rules == {"hand_size": 7, "play_on": True}
    assert resolve_config(tmp_path / "mine.toml", {"minutes": 2}).decisions is None


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"ppo.learning_rat": 1}, "Did you mean 'ppo.learning_rate'"),
        ({"entropy": 0.1}, "Did you mean 'ppo.entropy'"),
        ({"ppo.clip": 7}, "'ppo.clip' must be a number above 0 and up to 1, not 7"),
        ({"ppo": 7}, "Give ppo as a table"),
        ({"minutes": 0}, "'minutes' must be a number above 0"),
        ({"minutes": 1, "decisions": 5}, "not both"),
        ({"players": 11}, "from 2 to 10"),
        ({"rules.stack": True}, "Did you mean 'stacking'"),
        ({"evaluation.opponents": ["gready"]}, "Did you mean 'greedy'"),
        ({"ppo.games": 8192, "ppo.steps": 1024}, "at most 524,288"),
    ],
)
def test_a_bad_config_is_refused_before_any_work(tmp_path, settings, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.train("uno", tmp_path / "run", settings=settings)
    assert not (tmp_path / "run").exists()


def test_inputs_that_training_never_saw_change_nothing(uno_run):
    checkpoint = Checkpoint.load(uno_run / "latest.safetensors")
    card = checkpoint.card
    model = Model(card.layers, card.layout.size, len(card.moves))
    model.load_weights(checkpoint.weights)
    observations, masks = torch.zeros(3, card.layout.size), torch.ones(3, len(card.moves))
    observations[1, card.layout.spans["jump-in.v1"]] = observations[2, card.layout.spans["stacking.v1"]] = 1
    plain, unseen, seen = model(observations, masks)[0]
    assert torch.allclose(plain, unseen, atol=1e-7)
    assert not torch.allclose(plain, seen, atol=1e-7)
