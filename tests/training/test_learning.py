import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecMonitor

import kortspill
from kortspill.envs.tables import layout_of
from kortspill.envs.variant import Variant
from kortspill.training.architecture import build_layers
from kortspill.training.config import NetworkConfig, PpoConfig
from kortspill.training.env import MixedTables, TrainingEnv
from kortspill.training.model import Model
from kortspill.training.ppo import Ppo
from kortspill.training.rollout import SelfPlay
from kortspill.training.stopwatch import Stopwatch
from tests.training.toy import TOY


def learner(variant, config):
    game, layout, generator = variant.game, layout_of(variant.game), torch.Generator().manual_seed(0)
    model = Model(
        build_layers(layout.groups, game.moves.groups, NetworkConfig(width=16)), layout.size, len(game.moves), generator
    )
    return model, SelfPlay(variant, config, 0, generator), Ppo(model, config, generator)


def test_a_toy_game_is_learned_to_its_optimum():
    model, self_play, ppo = learner(Variant.of(TOY), PpoConfig(games=64, steps=16, minibatches=4, learning_rate=0.01))
    for update in range(40):
        ppo.update(self_play.collect(model, Stopwatch())[0], remaining=1 - update / 40)
    assert model(torch.eye(4), torch.ones(4, 5))[0].softmax(1).diagonal().min() > 0.995


def test_a_rollout_makes_only_legal_moves_and_blanks_memory_in_some_games():
    variant = Variant.of("uno")
    model, self_play, _ = learner(variant, PpoConfig(games=40, steps=16, forgetful_games=0.25))
    batch, _ = self_play.collect(model, Stopwatch())
    assert batch.masks.gather(1, batch.moves[:, None]).all()
    features, spans = batch.observations.view(16, 40, -1), layout_of(variant.game).spans
    assert features[:, 10:, spans["has-discards.v1"]].all()
    assert not features[:, 0, spans["has-discards.v1"]].any()
    assert not features[:, 0, spans["discards.v1"]].any()


def test_self_play_learns_to_beat_greedy(train_briefly):
    run = train_briefly("vri-atter", 400_000, {"ppo.games": 128, "ppo.minibatches": 8}, players=2)
    assert kortspill.match("vri-atter", run.folder, "greedy").payoff_ci[0] > 0


def test_maskable_ppo_runs_on_the_vec_env_and_on_the_gym_env():
    batched = VecMonitor(kortspill.vec_env("uno", 8, players=2, rules={"max_turns": 20}))
    for env in (batched, kortspill.gym_env("uno", players=2, rules={"max_turns": 20})):
        model = MaskablePPO("MlpPolicy", env, n_steps=64, n_epochs=1, seed=0).learn(128)
        assert {episode["r"] for episode in model.ep_info_buffer} <= {-1, 0, 1}
        assert len(model.ep_info_buffer) > 0


def test_only_the_mover_pays_for_an_overlong_deal():
    env = TrainingEnv(Variant.of("idioten", rules={"swap": False}), 1, PpoConfig(stall_cost=0.25, patience=1))
    first = env.reset(seed=0)
    second = env.step(first.mask.argmax(axis=1))
    third = env.step(second.mask.argmax(axis=1))
    assert not second.rewards.any()
    assert third.rewards[0].tolist() == [-0.25 * (seat == second.seat[0]) for seat in range(3)]


def test_a_share_of_the_games_is_played_at_the_smallest_and_the_largest_table():
    tables = MixedTables(Variant.of("uno", rules={"max_turns": 30}), PpoConfig(games=10, other_table_games=0.4), 0)
    step, highest, paid = tables.first_step(), np.zeros(10), np.zeros((10, 10), bool)
    for _ in range(300):
        tables.step(step.mask.argmax(axis=1), step)
        highest, paid = np.maximum(highest, step.seat), paid | (step.rewards != 0)
    assert (highest + 1).tolist() == paid.sum(axis=1).tolist() == [4] * 6 + [2, 2, 10, 10]


def test_a_teacher_is_imitated(train_briefly, tmp_path, monkeypatch):
    (tmp_path / "last.py").write_text(
        "class Bot:\n def act_batch(self, observations, masks): return masks.shape[1] - 1 - masks[:, ::-1].argmax(1)"
    )
    monkeypatch.syspath_prepend(tmp_path)
    run = train_briefly("uno", 40_000, {"teacher.weight": 10, "teacher.until": 1, "teacher.bot": "last:Bot"}, players=2)
    # That teacher draws and passes, and never plays a card.
    assert kortspill.simulate("uno", run.folder, rules={"max_turns": 60}, games=50).capped == 1
