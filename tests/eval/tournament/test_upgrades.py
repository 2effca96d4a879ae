"""A tournament goes on after an upgrade, with the bots that it began with, and tells what has changed."""

import json
import shutil

import pytest

import kortspill
from kortspill import KortspillError
from kortspill.agents import naming
from kortspill.agents.games import vri_atter
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.cli.results import evaluation
from kortspill.eval.tournament.play import Tournament
from tests.eval.tournament.test_folder import rewrite

FILE = "vri-atter.safetensors"


def play(bots, out, **arguments):
    return kortspill.tournament("vri-atter", bots, out=out, players=2, games=48, workers=1, **arguments)


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Makes `hard` the frozen bot, or a changed one."""
    monkeypatch.setattr(naming, "SHIPPED", tmp_path)

    def ship(temperature=None):
        shutil.copy(naming.FROZEN_FOLDER / FILE, tmp_path / FILE)
        if temperature:
            old = Checkpoint.load(tmp_path / FILE)
            Checkpoint(old.metadata.playing(temperature, 1), old.weights).save(tmp_path / FILE)

    return ship


def test_a_shipped_bot_that_has_been_replaced_plays_on_as_its_frozen_self(ship, tmp_path, monkeypatch):
    bots, cup = ["hard", "Easy", "search@16:medium", "expert-v1"], tmp_path / "cup"
    ship()
    unbroken = play(bots, None)
    with monkeypatch.context() as patch:
        patch.setattr(Tournament, "_status", lambda self: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            play(bots, cup)
    ship(temperature=50)
    assert play(bots, None).standings != unbroken.standings
    for _ in range(2):
        result = play(bots, cup, resume=True)
        assert result.standings == unbroken.standings
        assert [sentence.partition(",")[0] for sentence in result.warnings] == [
            "hard plays as hard-v1",
            "easy plays as easy:hard-v1",
            "search@16:medium plays as search@16:medium:hard-v1",
        ]


def test_a_bot_that_is_neither_todays_nor_the_frozen_one_is_refused(ship, tmp_path):
    ship(temperature=2)
    assert play(["hard", "expert-v1"], tmp_path / "cup").warnings == []
    ship(temperature=3)
    with pytest.raises(KortspillError, match="the bot hard was"):
        play(["hard", "expert-v1"], tmp_path / "cup", resume=True)


def test_corrections_are_told_in_all_results_and_at_each_resume(tmp_path, monkeypatch):
    def as_of_the_first_release(header):
        del header["settings"]["bot_versions"]
        header["version"], header["settings"]["game_version"] = 2, 0

    bots = {"ours": "expert", "greedy": "greedy"}
    play(bots, tmp_path)
    rewrite(tmp_path, as_of_the_first_release)
    monkeypatch.setattr(vri_atter, "BOT_VERSIONS", {"expert": 7}, raising=False)
    for _ in range(2):
        result = play(bots, tmp_path, resume=True)
        of_game, of_bot = result.warnings
        assert of_game.startswith("The game vri-atter has been corrected")
        assert of_bot.startswith("The bot ours has been corrected")
        assert of_bot.endswith("version 1, and any later ones have version 7.")
    assert json.loads((tmp_path / "results.json").read_text())["warnings"] == result.warnings
    assert of_bot in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert of_bot in evaluation.tournament(result)


def test_a_tournament_of_a_newer_game_or_bot_is_refused(tmp_path):
    bots = ["expert", "greedy"]
    play(bots, tmp_path)
    rewrite(tmp_path, lambda header: header["settings"]["bot_versions"].update(greedy=99))
    with pytest.raises(KortspillError, match="the version of the bot greedy was 99"):
        play(bots, tmp_path, resume=True)
    rewrite(tmp_path, lambda header: header["settings"].update(game_version=99))
    with pytest.raises(KortspillError, match="the version of the game was 99"):
        play(bots, tmp_path, resume=True)
