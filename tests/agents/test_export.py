"""An exported bot plays as the torch model did, in onnxruntime and in Node."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import torch

import kortspill
from kortspill import KortspillError
from kortspill.agents.checkpoint import Checkpoint
from kortspill.envs.records import shown_fields
from kortspill.envs.registry import LISTINGS, find_game
from kortspill.envs.variant import Variant
from kortspill.envs.views import write_view
from kortspill.training.model import Model
from tests.playing import busy_variant, dealt, random_play


def in_node(folder, views):
    if shutil.which("node") is None:
        assert not os.environ.get("CI"), "CI needs Node"
        pytest.skip("Node is not installed, so the JavaScript bot cannot be run")
    command = ["node", Path(__file__).with_name("answer.mjs"), (folder / "bot.mjs").as_uri()]
    return json.loads(
        subprocess.run(command, input=json.dumps(views), capture_output=True, text=True, check=True).stdout
    )


@pytest.fixture(scope="module", params=[listing.name for listing in LISTINGS if find_game(listing.name).has_choices])
def game(request):
    return find_game(request.param)


@pytest.fixture(scope="module")
def exported(game, train_briefly, tmp_path_factory):
    """Weights far from the start, so that every feature moves the probabilities."""
    checkpoint, random = (
        Checkpoint.load(train_briefly(game.name, settings={"temperature": 0}).checkpoint),
        np.random.default_rng(0),
    )
    weights = {name: w + random.normal(0, 0.12, w.shape).astype(np.float32) for name, w in checkpoint.weights.items()}
    folder = tmp_path_factory.mktemp("export")
    Checkpoint(checkpoint.card, weights).save(folder / "bot.safetensors")
    kortspill.export(folder / "bot.safetensors", folder / "out")
    return Checkpoint.load(folder / "bot.safetensors"), folder / "out"


@pytest.fixture(scope="module")
def views(game):
    """At every table size, with and without house rules, and some as short as a person would write them."""
    fields, views = shown_fields(game.knowledge), []
    for seed in range(40):
        players = game.players[seed % len(game.players)]
        variant = (
            busy_variant(game, players, max_turns=30) if seed % 4 else Variant.of(game, players, {"max_turns": 30})
        )
        tables = dealt(variant, seed)
        for step, _ in zip(range(40), random_play(tables, seed), strict=False):
            view = write_view(tables, 0, int(tables.states[0].actor))
            if step % 5 == 4:
                optional = [name for name, f in fields.items() if f.shown.memory or f.shown.default == view[name]]
                view = {name: view[name] for name in view if name not in optional[step % 2 :: 1 + step % 2]}
                view["rules"] = variant.changed_rules
            views += [view] * bool(view["legal"])
    return views


def torch_probabilities(checkpoint, views):
    card, encoded = checkpoint.card, [kortspill.encode(view) for view in views]
    observations, masks = (
        np.array([one[key] for one in encoded], np.float32) for key in ("observation", "action_mask")
    )
    model = Model(card.layers, card.layout.size, len(card.moves))
    model.load_weights(checkpoint.weights)
    with torch.no_grad():
        return observations, masks, model(torch.tensor(observations), torch.tensor(masks))[0].softmax(1).numpy()


def test_onnxruntime_agrees_with_torch(exported, views):
    checkpoint, folder = exported
    observations, masks, expected = torch_probabilities(checkpoint, views)
    session = onnxruntime.InferenceSession(folder / "model.onnx")
    (probabilities,) = session.run(["probabilities"], {"observation": observations, "mask": masks})
    assert np.abs(probabilities - expected).max() < 1e-4
    assert np.abs(expected - masks / masks.sum(axis=1, keepdims=True)).max() > 0.3
    bot = kortspill.load_bot(folder)
    assert [bot.act(view) for view in views[:100]] == [checkpoint.card.moves[move] for move in expected[:100].argmax(1)]


def test_javascript_agrees_with_torch(game, exported, views):
    checkpoint, folder = exported
    observations, _, expected = torch_probabilities(checkpoint, views)
    answers = in_node(folder, views)
    assert len(answers) >= 1000
    assert np.abs(np.array([answer["observation"] for answer in answers]) - observations).max() < 1e-6
    probabilities = np.array(
        [[answer["probabilities"].get(move, 0) for move in game.moves.names] for answer in answers]
    )
    assert np.abs(probabilities - expected).max() < 1e-4
    chosen = [game.moves.index[answer["move"]] for answer in answers]
    assert (expected[np.arange(len(views)), chosen] > expected.max(axis=1) - 1e-4).all()
    assert all(answer["sampled"] in view["legal"] for answer, view in zip(answers, views, strict=True))


def test_javascript_names_what_is_wrong_with_a_view(exported, views):
    view, fields = views[0], json.loads((exported[1] / "manifest.json").read_text())["fields"]
    by_seat = next(name for name, field in fields.items() if field.get("by_seat"))
    changes = [
        {"game": "chess"},
        {"hand": ["ace"]},
        {"legal": []},
        {"legal": ["fly"]},
        {"seat": 99},
        {by_seat: [1]},
    ]
    answers = in_node(exported[1], [view | change for change in changes])
    for answer, word in zip(answers, ["chess", "ace", "no legal move", "fly", "seat", by_seat], strict=True):
        assert word in answer["error"]


def test_the_folder_is_self_contained(exported):
    folder = exported[1]
    assert sorted(path.name for path in folder.iterdir()) == ["bot.mjs", "manifest.json", "model.onnx"]
    onnx.checker.check_model(folder / "model.onnx", full_check=True)
    assert onnx.load(folder / "model.onnx").opset_import[0].version <= 15
    for path in folder.iterdir():
        assert path.stat().st_size < 1_000_000
        assert all(os.fsencode(place) not in path.read_bytes() for place in (folder.parent, Path.cwd()))


def test_an_export_overwrites_nothing_and_a_failed_one_leaves_nothing(uno_run, tmp_path, monkeypatch):
    with pytest.raises(KortspillError, match="already exists"):
        kortspill.export(uno_run, uno_run)
    monkeypatch.setattr("kortspill.agents.export.read_export", lambda folder: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        kortspill.export(uno_run, tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_a_changed_model_is_refused(uno_run, tmp_path):
    kortspill.export(uno_run, tmp_path)
    (tmp_path / "model.onnx").write_bytes((tmp_path / "model.onnx").read_bytes()[:-9])
    with pytest.raises(KortspillError, match="checksum"):
        kortspill.load_bot(tmp_path)
