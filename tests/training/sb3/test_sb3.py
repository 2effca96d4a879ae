import gymnasium
import numpy as np
import pytest
import torch
from gymnasium import wrappers
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from sb3_contrib.common.wrappers import ActionMasker
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import FlattenExtractor
from stable_baselines3.common.vec_env import SubprocVecEnv, VecCheckNan, VecEnvWrapper, VecMonitor, VecNormalize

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


class Shaped(gymnasium.Wrapper):
    steps = 0

    def step(self, action):
        observation, reward, *rest = self.env.step(action)
        self.steps += 1
        return observation, reward - 0.01, *rest


class Dimmed(gymnasium.Wrapper):
    def step(self, action):
        observation, *rest = self.env.step(action)
        return observation / 2, *rest


class FirstLegal(gymnasium.ActionWrapper):
    def action(self, action):
        return self.unwrapped.action_masks().argmax()


class VecInverted(VecEnvWrapper):
    def reset(self):
        return 1 - self.venv.reset()

    def step_wait(self):
        return self.venv.step_wait()


class Halving(FlattenExtractor):
    def forward(self, observations):
        return observations / 2


class HalvingPolicy(MaskableActorCriticPolicy):
    def get_distribution(self, observations, masks=None):
        return super().get_distribution(observations / 2, masks)


def single():
    return kortspill.gym_env("uno", **TABLE, opponents="random")


def batch():
    return kortspill.vec_env("uno", 2, **TABLE, opponents="random")


@pytest.mark.parametrize(
    ("make_env", "message"),
    [
        (lambda: Shaped(wrappers.NormalizeObservation(single())), "NormalizeObservation changes its observations"),
        (lambda: Dimmed(single()), "Dimmed changes its observations"),
        (lambda: wrappers.FrameStackObservation(single(), 2), "FrameStackObservation changes its observations"),
        (lambda: FirstLegal(single()), "FirstLegal changes its actions"),
        (lambda: ActionMasker(single(), lambda env: env.action_masks() | True), "ActionMasker changes its masks"),
        (lambda: VecMonitor(VecInverted(batch())), "VecInverted changes its observations"),
        (lambda: VecMonitor(VecNormalize(batch())), "VecNormalize changes"),
    ],
)
def test_a_wrapper_that_changes_the_moves_is_named(make_env, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.from_sb3(MaskablePPO("MlpPolicy", make_env()))


def test_other_wrappers_pass_and_are_left_as_they_were():
    shaped = Shaped(wrappers.FlattenObservation(ActionMasker(single(), lambda env: env.action_masks())))
    shaped.reset(seed=1)
    before = shaped.unwrapped.view()
    for env in (wrappers.TimeLimit(shaped, 5), VecCheckNan(VecNormalize(batch(), norm_obs=False))):
        kortspill.from_sb3(MaskablePPO("MlpPolicy", env))
    assert (shaped.steps, shaped.unwrapped.view()) == (0, before)


def test_wrappers_in_other_processes_are_known_by_name():
    def remote(wrapper):
        arguments = {"vec_env_cls": SubprocVecEnv, "vec_env_kwargs": {"start_method": "fork"}}
        return make_vec_env("kortspill/uno-v0", wrapper_class=wrapper, **arguments)

    plain, wrapped = remote(None), remote(Dimmed)
    try:
        kortspill.from_sb3(MaskablePPO("MlpPolicy", plain))
        with pytest.raises(KortspillError, match="Dimmed runs in another process"):
            kortspill.from_sb3(MaskablePPO("MlpPolicy", wrapped))
    finally:
        wrapped.close()
        plain.close()


def test_a_loaded_model_that_saw_normalised_observations_is_refused(tmp_path):
    for name, env in (("plain", batch()), ("normalised", VecNormalize(batch()))):
        MaskablePPO("MlpPolicy", env, n_steps=32, n_epochs=1, seed=0).learn(64).save(tmp_path / name)
    kortspill.from_sb3(MaskablePPO.load(tmp_path / "plain"), "uno")
    with pytest.raises(KortspillError, match="VecNormalize or the like"):
        kortspill.from_sb3(MaskablePPO.load(tmp_path / "normalised"), "uno")


def test_a_policy_with_parts_of_its_own_is_refused_by_their_names():
    with pytest.raises(KortspillError, match="model's Halving"):
        kortspill.from_sb3(MaskablePPO("MlpPolicy", batch(), policy_kwargs={"features_extractor_class": Halving}))
    with pytest.raises(KortspillError, match=r"HalvingPolicy\.get_distribution"):
        kortspill.from_sb3(MaskablePPO(HalvingPolicy, batch()))


def test_sb3_makes_and_checks_the_registered_env():
    check_env(single())
    env = make_vec_env("kortspill/uno-v0", n_envs=2, seed=0, env_kwargs={**TABLE, "opponents": "random"})
    kortspill.from_sb3(MaskablePPO("MlpPolicy", env, n_steps=32, n_epochs=1).learn(64))


def test_either_trainer_starts_from_a_maskable_ppo_bot(uno_run, tmp_path):
    first = train(tmp_path / "first", {"algorithm": "Maskable_PPO"}, decisions=1)
    for algorithm in ("ppo", "maskable-ppo"):
        train(tmp_path / algorithm, {"algorithm": algorithm}, decisions=1, start_from=first.folder)
    with pytest.raises(KortspillError, match="only from a checkpoint of its own"):
        train(tmp_path / "other", {"algorithm": "maskable-ppo"}, start_from=uno_run)
