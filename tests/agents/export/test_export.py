"""An exported bot plays as the torch model did, in onnxruntime and in Node."""

import hashlib
import json
import os
import re
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import jsonschema
import numpy as np
import onnx
import onnxruntime
import pytest
import torch

import kortspill
from kortspill import KortspillError
from kortspill.agents.export import folder as export
from kortspill.agents.export import recording
from kortspill.agents.naming import SHIPPED
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.restraint import restrained_mask
from kortspill.envs.engine.registry import LISTINGS, find_game
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.view import read_view, write_view
from kortspill.training.ppo.model import Model
from tests.support.playing import busy_variant, dealt, random_play
from tests.support.tools import ROOT, V1, check_types, node, run_node

FIRST_EXPORT = V1 / "export"
POSITIONS = 1000


def in_node(folder, views, script="answer.mjs", packages=()):
    return run_node(Path(__file__).with_name(script), views, f"{folder.as_uri()}/", packages=packages)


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
    # The network for Gris has few inputs.
    spread = 0.4 if game.name == "gris" else 0.16
    weights = {name: w + random.normal(0, spread, w.shape).astype(np.float32) for name, w in checkpoint.weights.items()}
    folder = tmp_path_factory.mktemp("export")
    Checkpoint(checkpoint.metadata, weights).save(folder / "bot.safetensors")
    with patch.multiple(recording, FEWEST_DECISIONS=150, MOST_DECISIONS=250):
        kortspill.export(folder / "bot.safetensors", folder / "out")
    return Checkpoint.load(folder / "bot.safetensors"), folder / "out"


def shortened(view, game, variant, half):
    """As a person would write it: without all or half of what may be left out."""
    optional = [
        name
        for name, field in shown_fields(game.knowledge).items()
        if field.shown.memory or field.shown.derived or field.shown.default == view[name]
    ]
    left_out = optional[1::2] if half else optional
    return {name: view[name] for name in view if name not in left_out} | {"rules": variant.changed_rules}


@pytest.fixture(scope="module")
def views(game):
    """In every phase, at every table size, with and without house rules, and some of them short."""
    views, phases = [], set(getattr(game.knowledge.vocabularies.get("phases"), "names", ()))
    for seed in range(300):
        players = game.players[seed % len(game.players)]
        rules = {"max_turns": 30} | ({"mask": "full"} if seed % 2 and "mask" in game.options.model_fields else {})
        rules |= {"first_card": "any"} if seed % 2 and "first_card" in game.options.model_fields else {}
        variant = busy_variant(game, players, **rules) if seed % 4 else Variant.of(game, players, rules)
        tables = dealt(variant, seed)
        for step, _ in enumerate(islice(random_play(tables, seed), 40)):
            view = write_view(tables, 0, int(tables.states[0].actor))
            if view["legal"] and (len(views) < POSITIONS or view.get("phase") in phases):
                phases.discard(view.get("phase"))
                views.append(shortened(view, game, variant, step % 2) if step % 5 == 4 else view)
        if len(views) >= POSITIONS and not phases:
            break
    assert not phases
    return views


@pytest.fixture(scope="module")
def in_torch(exported, views):
    """The observations, masks and probabilities."""
    metadata = exported[0].metadata
    observations = np.array([kortspill.encode(view, metadata.env_version)["observation"] for view in views])
    masks = np.array([restrained_mask(read_view(view)) for view in views], np.float32)
    model = Model(metadata.layers, metadata.layout.size, len(metadata.moves))
    model.load_weights(exported[0].weights)
    with torch.no_grad():
        return observations, masks, model(torch.tensor(observations), torch.tensor(masks))[0].softmax(1).numpy()


def test_onnxruntime_agrees_with_torch(exported, views, in_torch):
    checkpoint, folder = exported
    observations, masks, expected = in_torch
    session = onnxruntime.InferenceSession(folder / "model.onnx")
    (probabilities,) = session.run(["probabilities"], {"observation": observations, "mask": masks})
    assert np.abs(probabilities - expected).max() < 1e-4
    assert np.abs(expected - masks / masks.sum(axis=1, keepdims=True)).max() > 0.3
    bot = kortspill.load_bot(folder)
    assert [bot.act(view) for view in views[:100]] == [
        checkpoint.metadata.moves[move] for move in expected[:100].argmax(1)
    ]


def test_javascript_agrees_with_torch(game, exported, views, in_torch):
    observations, _, expected = in_torch
    answers = in_node(exported[1], views)
    assert len(answers) >= POSITIONS
    assert np.abs(np.array([answer["observation"] for answer in answers]) - observations).max() < 1e-6
    probabilities = np.array(
        [[answer["probabilities"].get(move, 0) for move in game.moves.names] for answer in answers]
    )
    assert np.abs(probabilities - expected).max() < 1e-4
    chosen = [game.moves.index[answer["move"]] for answer in answers]
    assert (expected[np.arange(len(views)), chosen] > expected.max(axis=1) - 1e-4).all()
    # At temperature 2, and with a random number of 0.499.
    running = np.sqrt(expected).cumsum(axis=1) / np.sqrt(expected).sum(axis=1, keepdims=True)
    sampled = np.array([game.moves.index[answer["sampled"]] for answer in answers])
    assert (sampled == (running > 0.499).argmax(axis=1)).mean() > 0.99


def test_javascript_lays_down_as_the_engine_does(game, exported, views):
    if "lay-down" not in game.moves.index:
        assert b"melds" not in (exported[1] / "bot.d.mts").read_bytes()
        return
    # As the last round, so that going out does not clear the table.
    views = [
        view | {"rules": view["rules"] | {"rounds": [view["round_number"]]}}
        for view in views
        if "lay-down" in view["legal"]
    ]
    assert views
    for view, answer in zip(views, in_node(exported[1], views), strict=True):
        tables = read_view({name: view[name] for name in view.keys() - {"legal"}}).tables
        tables.step(tables.rows, np.array([game.moves.index["lay-down"]]))
        assert view.get("melds", []) + answer["melds"] == write_view(tables, 0, view["seat"])["melds"]


def test_onnxruntime_web_agrees_with_torch(exported, views, in_torch):
    probabilities = in_node(exported[1], views, "answer_with_onnx.mjs", ["onnxruntime-web"])
    assert np.abs(np.reshape(probabilities, in_torch[2].shape) - in_torch[2]).max() < 1e-4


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


def wrong_views(view, schema, derived):
    """Each with the key that is to blame."""
    for name in view.keys() - derived:
        rest = {key: value for key, value in view.items() if key != name}
        yield name, rest | {name: "7 of hearts"}
        yield name, rest | {name: [{"many": 0.5}]}
        yield name, rest | {name: 0.5}
        yield name, rest | {name: -99}
        yield name, rest | {name: [2**40] * view["players"]}
        if name in schema["required"]:
            yield name, rest
    for name in view["rules"]:
        yield name, view | {"rules": {name: "maybe"}}


def test_javascript_checks_every_key_also_those_that_no_feature_reads(game, exported, views):
    schema = json.loads((exported[1] / "manifest.json").read_text())["view_schema"]
    derived = {name for name, field in shown_fields(game.knowledge).items() if field.shown.derived}
    keys, wrong = zip(*wrong_views(views[0], schema, derived), strict=True)
    for key, answer in zip(keys, in_node(exported[1], wrong), strict=True):
        assert f"'{key}" in answer.get("error", ""), key


def test_javascript_takes_what_apps_add_and_how_other_languages_write_views(game, exported, views):
    view = views[0]
    derived = {name: "ignored" for name, field in shown_fields(game.knowledge).items() if field.shown.derived}
    changes = [{"table_id": 7, "user": "Kari"}, {"to_move": None}, {"over": 0}, {"rules": None}, derived]
    changes += [{"rules": {"our_own": True}}, {"Hand": 0, "hands": "of our own"}]
    first, *others = in_node(exported[1], [view | {"rules": {}} | change for change in [{}, *changes]])
    assert "error" not in first
    assert others == [first] * len(changes)


def test_the_licence_goes_with_the_bot(exported):
    licence, folder = (ROOT / "LICENSE").read_text(), exported[1]
    assert (folder / "LICENSE").read_text() == licence
    assert all(licence in (folder / name).read_text(encoding="utf-8")[:2000] for name in ("bot.mjs", "game.mjs"))
    assert "MIT" in (folder / "README.md").read_text(encoding="utf-8")
    assert json.loads((folder / "manifest.json").read_text())["license"] == "MIT"


def test_the_folder_is_self_contained(exported):
    folder = exported[1]
    contents = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert all(os.fsencode(place) not in data for data in contents.values() for place in (folder.parent, Path.cwd()))
    checksums = json.loads(contents.pop("manifest.json"))["sha256"]
    assert sorted(contents) == [
        *("LICENSE", "README.md", "bot.d.mts", "bot.mjs", "check.mjs", "core.wasm"),
        *("game.d.mts", "game.mjs", "games.json", "model.onnx"),
    ]
    assert checksums == {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}
    onnx.checker.check_model(folder / "model.onnx", full_check=True)
    assert onnx.load(folder / "model.onnx").opset_import[0].version <= 15
    assert len(contents["bot.mjs"]) < 1_000_000
    assert len(contents["game.mjs"] + contents["core.wasm"]) <= 600_000
    assert not re.search(rb"^import ", contents["bot.mjs"], re.MULTILINE)


def test_the_schema_takes_our_views_and_not_others(exported, views):
    schema = json.loads((exported[1] / "manifest.json").read_text())["view_schema"]
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for view in views[::53]:
        validator.validate(view)
    changes = [{"game": "chess"}, {"hand": ["ace"]}, {"players": 1}, {"rules": {"fly": True}}, {"fly": True}]
    assert not any(validator.is_valid(views[0] | change) for change in changes)


def test_the_recorded_games_are_the_bots_own(exported):
    metadata, games = exported[0].metadata, json.loads((exported[1] / "games.json").read_text())["games"]
    decisions = [decision for game in games for decision in game["decisions"]]
    assert 150 <= len(decisions) <= 250
    assert all(game["places"] for game in games[:-1])
    for decision in decisions[::11]:
        view = decision["view"]
        assert (view["players"], view["rules"]) == (metadata.players, metadata.variant.rules)
        worked_out = read_view({name: value for name, value in view.items() if name != "legal"}).view["legal"]
        assert list(decision["probabilities"]) == view["legal"] == worked_out
        assert decision["move"] in view["legal"]


def test_the_declarations_fit_the_module(exported, views, tmp_path):
    folder = shutil.copytree(exported[1], tmp_path / "bot")
    (folder / "app.mts").write_text(f"""
        import {{ act, type Move, type View }} from "./bot.mjs";
        const views: View[] = {json.dumps(views[::53])};
        export const move: Move = act(views[0], {{ temperature: 1 }});
        // @ts-expect-error
        act({{ ...views[0], hand: ["ace"] }});
    """)
    check_types(folder / "app.mts")


def test_an_export_overwrites_nothing(uno_run):
    with pytest.raises(KortspillError, match="already exists"):
        kortspill.export(uno_run, uno_run)


def doubled(checkpoint):
    return Checkpoint(checkpoint.metadata, {name: 2 * weight for name, weight in checkpoint.weights.items()})


@pytest.mark.parametrize(
    ("writer", "change", "message"),
    [
        ("to_onnx", doubled, "model.onnx does not play as Python does: .* has 0"),
        ("data_of", lambda kit: replace(kit, checkpoint=doubled(kit.checkpoint)), "bot.mjs differs at .* has 0"),
        ("data_of", lambda kit: replace(kit, variant=Variant.of("uno", 9)), "game.mjs differs at .*'players' is 9"),
    ],
)
def test_an_export_that_plays_otherwise_fails_and_leaves_nothing(writer, change, message, tmp_path, monkeypatch):
    node()
    write = getattr(export, writer)
    monkeypatch.setattr(export, writer, lambda given: write(change(given)))
    with pytest.raises(KortspillError, match=message):
        kortspill.export(FIRST_EXPORT, tmp_path / "out")
    assert not list(tmp_path.iterdir())


def with_model(model):
    def change(manifest, _):
        return json.dumps(json.loads(manifest) | {"sha256": {"model.onnx": hashlib.sha256(model).hexdigest()}}), model

    return change


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda manifest, model: (manifest, model[:-9]), "cut off or changed"),
        (lambda manifest, model: (manifest[:-9], model), "damaged"),
        (lambda manifest, model: ("[" * 100_000, model), "damaged"),
        (lambda manifest, model: (manifest.replace('"format_version":1', '"format_version":99'), model), "newer"),
        (lambda manifest, model: (manifest.replace('"blocks":[', '"blocks":["hand.v1",'), model), "Two feature"),
        (with_model(export.to_onnx(Checkpoint.load(SHIPPED / "gris.safetensors"))), "not the one"),
        (with_model(b"no model"), "ONNX model is damaged"),
    ],
)
def test_a_damaged_export_is_refused(damage, message, tmp_path):
    manifest, model = damage((FIRST_EXPORT / "manifest.json").read_text(), (FIRST_EXPORT / "model.onnx").read_bytes())
    (tmp_path / "manifest.json").write_text(manifest)
    (tmp_path / "model.onnx").write_bytes(model)
    with pytest.raises(KortspillError, match=message):
        kortspill.load_bot(tmp_path)
    with pytest.raises(KortspillError, match=message):
        kortspill.export(tmp_path, tmp_path / "again")


def test_an_export_of_another_game_is_refused(tmp_path):
    with pytest.raises(KortspillError, match="for uno, not for glass"):
        kortspill.load_bot(FIRST_EXPORT, "glass")
    with pytest.raises(KortspillError, match="for uno, not for glass"):
        kortspill.export(FIRST_EXPORT, tmp_path, game="glass")
