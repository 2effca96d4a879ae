"""What can be exported, where to, and what a game of one's own adds."""

import errno
import json
import shutil
from pathlib import Path

import pytest

import kortspill
from kortspill import KortspillError
from kortspill.agents.export import recording
from kortspill.agents.export.module import LICENSE
from tests.agents.export.test_export import FIRST_EXPORT
from tests.support.playing import run_python
from tests.support.tools import ROOT, node, run_node


@pytest.fixture(autouse=True)
def _few_games(monkeypatch):
    monkeypatch.setattr(recording, "FEWEST_DECISIONS", 20)
    monkeypatch.setattr(recording, "MOST_DECISIONS", 20)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_packaged_licence_is_the_projects():
    assert LICENSE.read_bytes() == (ROOT / "LICENSE").read_bytes()


@pytest.mark.parametrize("name", ["easy", f"easy:{FIRST_EXPORT}"], ids=["shipped", "export"])
def test_a_loaded_bot_is_exported_as_its_name_is(name, tmp_path, capsys):
    by_name = kortspill.export(name, tmp_path / "by name", game="uno").folder
    assert not capsys.readouterr().err.count("Exporting")
    loaded = kortspill.export(kortspill.load_bot(name, "uno"), tmp_path / "loaded", progress=True).folder
    assert contents(loaded) == contents(by_name)
    assert json.loads((loaded / "manifest.json").read_text())["level"] == "easy"
    printed = capsys.readouterr()
    assert (printed.out, "recording games" in printed.err, "checking model.onnx" in printed.err) == ("", True, True)


def test_what_has_no_network_is_refused(tmp_path):
    for bot in (None, 7, object(), *(kortspill.load_bot(name, "uno") for name in ("expert", "search:hard"))):
        with pytest.raises(KortspillError, match="Only a trained bot can be exported"):
            kortspill.export(bot, tmp_path)
    with pytest.raises(KortspillError, match="for uno, not for glass"):
        kortspill.export(kortspill.load_bot(FIRST_EXPORT), tmp_path, game="glass")


@pytest.mark.parametrize("out", [".", "new"])
def test_a_full_disk_leaves_nothing(out, tmp_path, monkeypatch):
    def write_bytes(path, data, write=Path.write_bytes):
        write(path, data[:9])
        if path.name == "games.json":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    with pytest.raises(OSError, match="No space") as error:
        kortspill.export(FIRST_EXPORT, tmp_path / out)
    assert Path(error.value.filename).is_relative_to(tmp_path / out)
    assert ".partial" not in error.value.filename
    assert not list(tmp_path.iterdir())


def test_only_an_unedited_older_export_of_the_same_bot_is_replaced(tmp_path):
    folder = shutil.copytree(FIRST_EXPORT, tmp_path / "bot")

    def is_refused(bot):
        before = contents(folder)
        with pytest.raises(KortspillError, match="already exists"):
            kortspill.export(bot, folder, game="uno")
        return contents(folder) == before

    assert is_refused("hard")
    assert is_refused(f"easy:{folder}")
    (folder / "README.md").write_text("My own notes")
    assert is_refused(folder)
    (folder / "README.md").unlink()
    kortspill.export(folder, folder)
    assert contents(folder) == contents(kortspill.export(FIRST_EXPORT, tmp_path / "new").folder)
    assert is_refused(folder)


GAME = """
import dataclasses
from pathlib import Path
from typing import Annotated

import kuhn_poker
from kortspill.authoring import Block, Form, JavaScript, Number, Shown, rule

know_cards = kuhn_poker.GAME.know


class Knowledge(kuhn_poker.GAME.knowledge):
    ahead: Annotated[int, Shown(Number(), "One more than the seat.", derived=True, default=0)]


@rule
def know(s, seat, k):
    know_cards(s, seat, k)
    k.ahead = seat + 1


blocks = (*kuhn_poker.GAME.blocks, Block("ahead.v1", "ahead", Form.ONE_HOT, cap=2))
GAME = dataclasses.replace(kuhn_poker.GAME, name="ahead", knowledge=Knowledge, know=know, blocks=blocks)
"""
EXPORTS = """
import types, numpy as np, ahead, kortspill
from kortspill.agents.export import recording
from kortspill.agents.neural.architecture import layers_for
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.engine.registry import named_game
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.network import weight_shapes

recording.FEWEST_DECISIONS = 10
game, random = named_game("ahead:GAME"), np.random.default_rng(0)
variants = [Variant.of(game)]
metadata = BotMetadata.new(variants, layers_for(variants, types.SimpleNamespace(width=8, depth=1, rank_width=0)))
shapes = weight_shapes(metadata.layers, metadata.shapes)
weights = {name: random.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}
Checkpoint(metadata, weights).save(ahead.Path("bot.safetensors"))
kortspill.export("bot.safetensors", "without", game="ahead:GAME")
for name, field in (("with", ", ahead: view.seat + 1"), ("wrong", "")):
    source = ahead.Path(f"{name}.mjs")
    # The exported runtime has a `draw` of its own.
    source.write_text(
        f"const draw = (view) => ({{ ...view{field} }});\\n"
        "export const createGame = () => ({ complete: draw, twice: (view) => 2 * view.seat });"
    )
    ahead.JAVASCRIPT = ahead.JavaScript(sources=[source], exports=["twice"], declarations="// Typed.", readme="Told.")
    try:
        kortspill.export("bot.safetensors", name)
    except kortspill.KortspillError as error:
        print(error)
"""


def test_a_game_of_ones_own_brings_its_derived_fields_or_asks_for_them(tmp_path):
    node()
    shutil.copy(ROOT / "examples" / "kuhn_poker" / "kuhn_poker.py", tmp_path)
    (tmp_path / "ahead.py").write_text(GAME)
    result = run_python("-c", EXPORTS, cwd=tmp_path, NUMBA_DISABLE_JIT="1")
    assert result.returncode == 0, result.stderr
    assert result.stderr.count("each view for bot.mjs must have 'ahead'") == 1
    assert result.stdout.count("bot.mjs does not play as the trained bot does") == 1
    given, worked_out = tmp_path / "without", tmp_path / "with"
    assert "each view must have `ahead`" in (given / "README.md").read_text()
    assert "  ahead: number;" in (given / "bot.d.mts").read_text()
    assert "Told." in (worked_out / "README.md").read_text()
    assert "// Typed." in (worked_out / "bot.d.mts").read_text()
    view = json.loads((given / "games.json").read_text())["games"][0]["decisions"][0]["view"]
    views = [view, {name: value for name, value in view.items() if name != "ahead"}]
    script = Path(__file__).with_name("answer.mjs")
    whole, lacking = run_node(script, views, f"{given.as_uri()}/")
    assert lacking == {"error": "The view has no 'ahead'."}
    assert run_node(script, views, f"{worked_out.as_uri()}/") == [whole, whole]
