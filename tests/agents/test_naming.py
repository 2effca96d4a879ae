"""`beginner`, `skill@X` and `hard-v1` as names, and a user's own bots that have them."""

import shutil
import sys

import pytest

import kortspill
from kortspill import KortspillError
from kortspill.agents.loading import load_checkpoint, located
from kortspill.agents.naming import FROZEN_FOLDER, frozen_name
from kortspill.envs.engine.registry import find_game
from kortspill.server.roster import Roster

GAME = find_game("vri-atter")
FILE = FROZEN_FOLDER / "vri-atter.safetensors"
OTHER_GAMES_FILE = FROZEN_FOLDER / "gris.safetensors"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])


def digest(bot):
    return kortspill.load_bot(bot, GAME.name).digest


def as_run(folder, file=FILE):
    folder.mkdir()
    shutil.copy(file, folder / "best.safetensors")
    return folder


def test_the_levels_are_points_on_the_dial():
    points = ["skill@0", "Skill@.40", "skill@7e-1", "skill@1"]
    assert list(map(digest, points)) == list(map(digest, ["beginner", "easy", "medium", "hard"]))
    assert len(set(map(digest, [*points, "skill@0.2", "skill@0.21"]))) == 6


def test_hard_v1_is_the_frozen_file_at_any_level():
    bot = kortspill.load_bot("Hard-v1", GAME.name)
    assert (bot.name, bot.home, bot.digest) == ("hard-v1", None, digest(FILE))
    assert digest("skill@0.3:hard-v1") == digest(f"skill@0.3:{FILE}") != bot.digest
    assert kortspill.load_bot("search:hard-v1", GAME.name).base.digest == bot.digest
    assert load_checkpoint("beginner:hard-v1", GAME).metadata.level == "beginner"


@pytest.mark.parametrize("skill", ["", "1.01", "-0.1", "0,4", "40%", "nan", "0_1", "1e999", "easy"])
@pytest.mark.parametrize("base", ["", ":hard-v1"])
def test_a_skill_is_a_number_from_0_to_1(skill, base):
    with pytest.raises(KortspillError, match=r"needs a skill from 0 \(beginner\) to 1 \(hard\)"):
        kortspill.load_bot(f"skill@{skill}{base}", GAME.name)


@pytest.mark.parametrize("bot", ["beginner", "hard-v1", "skill@0.3"])
def test_a_game_with_no_choices_has_the_names_too(bot):
    assert kortspill.load_bot(bot, "krig").name == bot


@pytest.mark.parametrize(
    ("stored", "today"),
    [
        ("hard", "hard-v1"),
        ("Easy", "Easy:hard-v1"),
        ("medium:hard", "medium:hard-v1"),
        ("search@50:easy", "search@50:easy:hard-v1"),
        *((name, name) for name in ("expert", "search:expert", "easy:runs/hard", "hard-v1", "exec:hard", "my:hard")),
    ],
)
def test_a_name_of_the_first_release_has_one_today(stored, today):
    assert frozen_name(stored, GAME) == today
    assert frozen_name("hard", find_game("krig")) == "hard"


@pytest.mark.parametrize("name", ["beginner", "master", "hard-v1", "skill@0.4", "skill@home"])
def test_a_users_folder_keeps_its_name(name, tmp_path, caplog):
    folder = as_run(tmp_path / name, OTHER_GAMES_FILE)
    assert kortspill.load_bot(name).game.name == kortspill.load_bot(f"easy:{name}").game.name == "gris"
    assert [message.partition(" here")[0] for message in caplog.messages] == [f"{name} means your own {folder}"]
    assert digest(frozen_name("hard", GAME)) == digest(FILE)


def test_a_folder_beside_a_config_keeps_its_name_and_one_with_no_bot_does_not(tmp_path):
    (tmp_path / "beginner").mkdir()
    assert digest("beginner:hard") == digest("beginner") == digest("skill@0")
    assert located("beginner", [tmp_path], GAME) == "beginner"
    folder = as_run(tmp_path / "beginner" / "hard-v1")
    assert located("search:hard-v1", [folder.parent], GAME) == f"search:{folder}"


def test_a_users_module_keeps_its_name(tmp_path, monkeypatch, caplog):
    (tmp_path / "beginner.py").write_text("class hard:\n    def act(self, view):\n        return view['legal'][0]\n")
    monkeypatch.setitem(sys.modules, "beginner", None)
    monkeypatch.delitem(sys.modules, "beginner")
    assert type(kortspill.load_bot("beginner:hard", GAME.name).player).__module__ == "beginner"
    assert "beginner:hard means your own module" in caplog.text
    assert digest("beginner") == digest("skill@0:hard")


def test_the_server_offers_the_levels_in_order_and_takes_any_skill():
    roster = Roster()
    trained = ["beginner", "skill@0.2", "easy", "skill@0.55", "medium", "hard-v1", "hard", "master"]
    assert [name for name in roster.names(GAME) if name in trained] == trained
    assert roster.find(GAME, "Skill@0.33").digest == digest("skill@0.33")
    for name in ("skill@2", f"skill@0.4:{FILE}"):
        with pytest.raises(KortspillError, match="needs a skill"):
            roster.find(GAME, name)


def test_a_served_bot_keeps_its_name_and_a_request_reaches_no_folder(tmp_path, caplog):
    shipped = digest("hard-v1")
    as_run(tmp_path / "hard-v1", OTHER_GAMES_FILE)
    roster = Roster([f"Beginner={FILE}"])
    assert "Beginner means your own bot" in caplog.text
    assert [name for name in roster.names(GAME) if name.casefold() == "beginner"] == ["Beginner"]
    assert roster.find(GAME, "beginner").digest == roster.find(GAME, "hard-v1").digest == shipped
    with pytest.raises(KortspillError, match="is taken"):
        Roster([f"beginner={FILE}"] * 2)
