import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

import kortspill
from kortspill import KortspillError
from tests.support.small_runs import train

TABLE = {"players": 2, "rules": {"max_turns": 20}}


@pytest.mark.parametrize(
    ("make_env", "network"),
    [
        (lambda: VecMonitor(kortspill.vec_env("uno", 8, **TABLE)), {}),
        (
            lambda: kortspill.gym_env("uno", **TABLE),
            {"activation_fn": torch.nn.ReLU, "net_arch": {"pi": [8], "vf": []}},
        ),
    ],
    ids=["vec_env", "gym_env"],
)
def test_a_live_model_becomes_a_bot_that_makes_its_moves(tmp_path, make_env, network):
    model = MaskablePPO("MlpPolicy", make_env(), n_steps=64, n_epochs=1, policy_kwargs=network, seed=0).learn(128)
    assert {episode["r"] for episode in model.ep_info_buffer} <= {-1, 0, 1}
    assert len(model.ep_info_buffer) > 0

    bot, env = kortspill.from_sb3(model, out=tmp_path / "bot.safetensors"), kortspill.batch_env("uno", 100, **TABLE)
    step = env.reset(seed=0)
    moves = model.predict(step.observation, action_masks=step.mask, deterministic=True)[0]
    assert [bot.act(env.view(game)) for game in range(100)] == [env.action_names[move] for move in moves]
    assert len(np.unique(moves)) > 10

    kortspill.export(tmp_path / "bot.safetensors", tmp_path / "app")
    live, exported = (kortspill.match("uno", one, "greedy", games=50) for one in (bot, tmp_path / "app"))
    assert (live.players, live.rules["max_turns"], live.payoff) == (2, 20, exported.payoff)


def test_a_model_that_a_bot_cannot_copy_is_refused():
    env = kortspill.vec_env("uno", 2)
    for model, arguments, message in (
        ("model.zip", {}, "live MaskablePPO model"),
        (MaskablePPO("MlpPolicy", env, policy_kwargs={"activation_fn": torch.nn.ELU}), {}, "Tanh or ReLU"),
        (MaskablePPO("MlpPolicy", VecNormalize(env)), {}, "norm_obs=False"),
        (MaskablePPO("MlpPolicy", env), {"game": "gris"}, "but gris has"),
    ):
        with pytest.raises(KortspillError, match=message):
            kortspill.from_sb3(model, **arguments)


def test_either_trainer_starts_from_a_maskable_ppo_bot(uno_run, tmp_path):
    first = train(tmp_path / "first", {"algorithm": "Maskable_PPO"}, decisions=1)
    for algorithm in ("ppo", "maskable-ppo"):
        train(tmp_path / algorithm, {"algorithm": algorithm}, decisions=1, start_from=first.folder)
    with pytest.raises(KortspillError, match="only from a checkpoint of its own"):
        train(tmp_path / "other", {"algorithm": "maskable-ppo"}, start_from=uno_run)
