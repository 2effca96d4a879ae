import pytest
import torch

import kortspill
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.training.ppo.model import Model


@pytest.mark.parametrize("algorithm", ["ppo", "maskable-ppo"])
def test_a_toy_game_is_learned_to_its_optimum(toy_games, train_briefly, algorithm):
    settings = {"algorithm": algorithm, "network.width": 16, "ppo.steps": 16, "ppo.learning_rate": 0.01}
    run = train_briefly("guess", 40_960, settings)
    checkpoint = Checkpoint.load(run.checkpoint)
    model = Model(checkpoint.metadata.layers, 4, 5)
    model.load_weights(checkpoint.weights)
    assert model(torch.eye(4), torch.ones(4, 5))[0].softmax(1).diagonal().min() > 0.995
    assert [match.opponent for match in run.strength] == ["random"]


def test_self_play_learns_to_beat_greedy(train_briefly):
    run = train_briefly("vri-atter", 400_000, {"ppo.games": 128, "ppo.minibatches": 8}, players=2)
    assert kortspill.match("vri-atter", run.folder, "greedy").payoff_ci[0] > 0


def test_a_teacher_is_imitated(train_briefly, tmp_path, monkeypatch):
    (tmp_path / "last.py").write_text(
        "class Bot:\n def act_batch(self, observations, masks): return masks.shape[1] - 1 - masks[:, ::-1].argmax(1)"
    )
    monkeypatch.syspath_prepend(tmp_path)
    run = train_briefly(
        "uno",
        40_000,
        {"restraint": False, "teacher.weight": 10, "teacher.until": 1, "teacher.bot": "last:Bot"},
        players=2,
    )
    # That teacher draws and passes, and never plays a card.
    assert kortspill.simulate("uno", run.folder, rules={"max_turns": 60}, games=50).capped == 1


def test_a_game_with_no_block_of_players_learns_with_a_tower_for_its_ranks(toy_games, train_briefly):
    run = train_briefly("guess", settings={"network.rank_width": 4, "evaluation.games": 100})
    checkpoint = Checkpoint.load(run.checkpoint)
    (dead,) = (layer for layer in checkpoint.metadata.layers if layer.first_bias)
    assert checkpoint.weights[f"{dead.name}.bias"] == dead.first_bias, "it stands for a zero, and must not learn"
    assert run.strength[0].payoff_ci[0] > 0
