"""What can be exported, and where to."""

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
from tests.support.kits import in_kit
from tests.support.tools import ROOT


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


def test_a_rule_based_export_has_no_network_and_is_a_bot_with_its_table(tmp_path):
    folder = kortspill.export("Greedy", tmp_path / "kit", game="uno", players=3, rules={"stacking": True}).folder
    assert "model.onnx" not in contents(folder)
    assert contents(kortspill.export(folder, tmp_path / "again").folder) == contents(folder)
    exported = kortspill.match("uno", folder, "expert", games=30)
    assert (
        exported.payoff
        == kortspill.match("uno", "greedy", "expert", players=3, rules={"stacking": True}, games=30).payoff
    )
    _, view, refused = in_kit(folder, [["t", "deal"], ["t", "view", 2], ["t", "botMove", "hard"]])
    assert view["rules"]["stacking"]
    assert refused == {"error": "This kit has no bot 'hard'. Choose from: random, greedy, expert, expert-v1, master."}
    with pytest.raises(KortspillError, match="Only a trained bot has levels"):
        kortspill.load_bot(f"easy:{folder}")


def test_exporting_a_kit_again_keeps_its_table(tmp_path):
    first = kortspill.export("hard", tmp_path / "first", game="uno", players=3, rules={"stacking": True}).folder
    again = kortspill.export(first, tmp_path / "again").folder
    (about,) = in_kit(again, [["", "about"]])
    assert (about["players"], about["rules"]["stacking"]) == (3, True)
    assert contents(again)["core.wasm"] == contents(first)["core.wasm"]


def test_what_needs_python_is_refused(tmp_path):
    for bot in (None, 7, object(), "search:expert", kortspill.load_bot("search:hard", "uno")):
        with pytest.raises(KortspillError, match="Only a trained or a rule-based bot can be exported"):
            kortspill.export(bot, tmp_path, game="uno")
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
