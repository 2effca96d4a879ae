import json
import re
import shutil
import subprocess

import numpy as np
import pytest
import torch

import kortspill
from kortspill import KortspillError
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.training.own_model import OwnModel
from kortspill.training.ppo.learner import Ppo
from tests.support import own_networks
from tests.support.playing import run_python
from tests.support.small_runs import before_call, outcome, train
from tests.support.tools import ROOT, node

MODULE = "tests.support.own_networks"
PLAIN = {"network.module": f"{MODULE}:Plain", "network.arguments": {"width": 12}}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """With a league, a fixed bot and two tables."""
    return train(tmp_path_factory.mktemp("own"), PLAIN).folder


def assert_plays_as_its_module(path):
    checkpoint = Checkpoint.load(path)
    own = checkpoint.metadata.own_network
    model = OwnModel(own.name, own.arguments, checkpoint.metadata, 0)
    first = model.weights()
    model.load_state_dict({name: torch.tensor(weight) for name, weight in checkpoint.weights.items()})
    assert sum((first[name] != weight).any() for name, weight in checkpoint.weights.items()) > 3
    env = kortspill.batch_env("uno", 33, players=2, env_version=1)
    step = env.reset(seed=1)
    with torch.no_grad():
        expected = model(torch.tensor(step.observation), torch.tensor(step.mask).float())[0].softmax(1)
    assert np.allclose(kortspill.load_bot(path).policy(step.observation, step.mask), expected, atol=1e-5)


def test_a_checkpoint_plays_as_the_trained_module(run, tmp_path):
    assert_plays_as_its_module(run / "latest.safetensors")
    train(tmp_path, {"network.module": f"{MODULE}:Elaborate", "decisions": 600, "evaluation.times": 1})
    assert_plays_as_its_module(tmp_path / "latest.safetensors")


def test_the_example_learns(train_briefly, monkeypatch):
    monkeypatch.syspath_prepend(folder := ROOT / "examples" / "own_network")
    settings = {"evaluation.opponents": ["random"], "evaluation.games": 400, "ppo.minibatches": 8}
    (match,) = train_briefly(folder / "residual.toml", 100_000, settings).strength
    assert match.payoff_ci[0] > 0.5


def test_it_plays_without_the_users_code_and_without_torch(run, tmp_path):
    shutil.copy(run / "best.safetensors", tmp_path)
    program = """
import sys, kortspill
bots = ["best.safetensors", "easy:best.safetensors", "search@16:best.safetensors"]
assert kortspill.tournament("uno", bots, rules={"max_turns": 4}, games=12, workers=2).games == 12
assert not [name for name in sys.modules if name == "torch" or "own_networks" in name]
"""
    result = run_python("-c", program, cwd=tmp_path)
    assert result.returncode == 0, result.stderr


def test_the_graph_holds_no_path_or_code(run):
    checkpoint = Checkpoint.load(run / "best.safetensors")
    assert not re.search(rb"\.py|self\.", checkpoint.metadata.own_network.model_with(checkpoint.weights))


def test_a_stopped_run_goes_on_bit_for_bit_unless_the_class_has_changed(run, tmp_path, monkeypatch):
    def crash(*_):
        raise MemoryError

    with monkeypatch.context() as patch:
        before_call(patch, Ppo, "update", 9, crash)
        with pytest.raises(MemoryError):
            train(tmp_path, PLAIN)
    with monkeypatch.context() as patch:
        forward = own_networks.Plain.forward
        patch.setattr(own_networks.Plain, "forward", lambda self, seen, mask: forward(self, 1 - seen, mask))
        with pytest.raises(KortspillError, match="has changed since the run began"):
            kortspill.train(tmp_path, resume=True)
    kortspill.train(tmp_path, resume=True)
    assert outcome(tmp_path) == outcome(run)


def test_two_workers_train_it(run, tmp_path):
    shutil.copytree(run, tmp_path / "run")
    assert kortspill.train(tmp_path / "run", resume=True, workers=2, decisions=4000).decisions >= 4000
    assert_plays_as_its_module(tmp_path / "run" / "latest.safetensors")


def test_a_run_starts_from_it_only_where_the_user_names_the_class(run, tmp_path):
    with pytest.raises(KortspillError, match=f"never causes an import.*network.module='{MODULE}:Plain'"):
        train(tmp_path, start_from=run)
    with pytest.raises(KortspillError, match="has another network"):
        train(tmp_path, PLAIN, start_from="hard")
    train(tmp_path, PLAIN | {"decisions": 1, "ppo.learning_rate": 1e-9, "seed": 7}, start_from=run)
    before, after = Checkpoint.load(run / "best.safetensors"), Checkpoint.load(tmp_path / "latest.safetensors")
    assert all(np.allclose(weight, after.weights[name], atol=1e-6) for name, weight in before.weights.items())


def test_a_response_to_it_starts_from_nothing(run, tmp_path):
    small = {"ppo.games": 16, "evaluation.games": 4, "evaluation.times": 1}
    assert kortspill.exploit("uno", run, tmp_path, decisions=100, games=4, settings=small).match.games == 4


def test_its_export_is_a_bot_and_plays_as_its_readme_says(run, tmp_path, caplog):
    kit = kortspill.export(run, tmp_path / "kit").folder
    assert "botMove cannot play your bot" in caplog.text
    again = kortspill.export(kit, tmp_path / "again").folder
    assert (again / "model.onnx").read_bytes() == (kit / "model.onnx").read_bytes()
    first, second = (kortspill.match("uno", bot, "greedy", games=40) for bot in (run, kit))
    assert (first.payoff, first.payoff_ci) == (second.payoff, second.payoff_ci)
    assert "function act" not in (kit / "bot.d.mts").read_text()

    script = re.search(r"## Run your network.*?```js\n(.*?)```", (kit / "README.md").read_text(), re.DOTALL)[1]
    ending = "console.log(JSON.stringify(table.events(0)))"
    (kit / "play.mjs").write_text(
        script.replace(".deal()", ".deal({ seed: 1 })").replace("console.log(table.payoffs)", ending)
    )
    (kit / "node_modules").symlink_to(ROOT / "node_modules")
    command = [node("onnxruntime-web"), "--no-wasm-tier-up", "--no-wasm-dynamic-tiering", "play.mjs"]
    played = subprocess.run(command, cwd=kit, capture_output=True, text=True)
    assert played.returncode == 0, played.stderr
    env, bot = kortspill.env("uno", players=2, rules={"max_turns": 30}), kortspill.load_bot(run)
    env.reset(seed=1)
    while not (view := env.view(env.agent_selection))["over"]:
        env.step(env.action_names.index(bot.act(view)))
    assert json.loads(played.stdout) == env.events("player_0")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"network.module": "Plain"}, "as module:Class, not 'Plain'"),
        ({"network.module": "nets.py"}, "write nets:Class"),
        ({"network.module": f"{MODULE}:Plane"}, "Did you mean 'Plain'"),
        ({"network.module": "builtins:print"}, "must be a subclass of torch.nn.Module"),
        ({"network.module": f"{MODULE}:NoSizes"}, r"It is made as Class\(features, moves"),
        ({"network.module": f"{MODULE}:OnlyLogits"}, r"logits of \(5, 90\) and a value .* not torch.float32 of"),
        ({"network.module": f"{MODULE}:Raising"}, r"raised RuntimeError.*own_networks.py, line"),
        ({"network.module": f"{MODULE}:Branching"}, "cannot be stored as ONNX.*must not branch"),
        ({"network.module": f"{MODULE}:Noisy"}, "cannot be stored as ONNX.*no random numbers"),
        (PLAIN | {"network.arguments": {"depth": 3}}, "unexpected keyword argument 'depth'"),
        (PLAIN | {"algorithm": "maskable-ppo"}, 'needs the algorithm "ppo"'),
        ({"network.arguments": {"width": 3}}, "Name it in network.module"),
    ],
)
def test_a_network_that_cannot_work_is_refused_before_anything_is_written(tmp_path, capfd, settings, message):
    with pytest.raises(KortspillError, match=message):
        train(tmp_path / "run", settings)
    assert not (tmp_path / "run").exists()
    assert capfd.readouterr() == ("", "")
