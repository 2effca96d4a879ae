"""Playing in the terminal."""

import re
from itertools import cycle

import pytest
import tomli_w
from typer.testing import CliRunner

from kortspill.cli.commands import app
from kortspill.cli.terminal.entry import MoveReader
from kortspill.cli.terminal.session import COMMANDS
from kortspill.cli.terminal.styles import styled
from kortspill.envs.engine.registry import NAMED_GAMES, find_game
from tests.support.hosting import OUTSIDE_GAME
from tests.support.playing import busy_variant


def play(game, *arguments, typed=None, **runner):
    result = CliRunner(**runner).invoke(
        app, ["play", game, "--seed", "3", *arguments], input=typed, catch_exceptions=False
    )
    assert result.exit_code == 0
    return result.stdout


def test_each_game_is_played_to_its_end(game, monkeypatch, tmp_path):
    rules = busy_variant(game, game.default_players, max_turns=25).changed_rules
    (tmp_path / "rules.toml").write_text(tomli_w.dumps(rules))
    typed = cycle(["hint", "2", "", "nonsense", "1"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    shown = play(game.name, "--rules", tmp_path / "rules.toml", "--bot", "greedy")
    assert "Hint: " in shown
    assert re.search(r"\b(wins?|loses?)\.\n$", shown)


def test_a_rules_file_gives_the_game_and_the_players(tmp_path):
    (tmp_path / "house.toml").write_text("game = 'uno'\nplayers = 2\n[rules]\nstacking = true")
    assert play("uno", "--rules", tmp_path / "house.toml", "--bot", "greedy").startswith("Uno, 2 players")


def test_a_turn_shows_the_table_and_tells_what_follows():
    shown = " ".join(play("uno", "--bot", "expert", typed="Plya r9\nquit\n").split())
    assert "Top red-4 Stock 83 cards Your hand red-9 yellow-1 yellow-3 blue-7 blue-8 blank blank" in shown
    assert "You play red-9. Bot 1 plays red-1." in shown
    assert shown.endswith("You left the game.")


@pytest.mark.parametrize(
    "typed", ["red-8", "0", "99", "9" * 5000, "blank", "", "[bold]", b"\xff", "rules", "?", "table"]
)
def test_what_names_no_one_legal_move_plays_nothing(typed):
    shown = play("uno", typed=(typed if isinstance(typed, bytes) else typed.encode()) + b"\n")
    assert not re.search(r"You (play|draw)\b", shown.partition(">")[2].replace("\n", " "))
    assert shown.endswith("You left the game.\n")


def test_a_game_with_no_events_or_wording_is_told_by_its_moves_and_fields(monkeypatch):
    monkeypatch.setenv(NAMED_GAMES, "")
    shown = " ".join(play(OUTSIDE_GAME, typed="gold\n1\n\n").split())
    assert "You 3 cards, points 0 Bot 1 3 cards, points 0 Leader You Your hand copper <i>silver gold" in shown
    assert re.search(r'You choose "bid gold".*Best bid gold.*"bid copper".*"bid <i>silver"\. 1\..*Best bid', shown)


def test_cards_have_the_colours_of_their_game():
    text = styled("You swap wild for red-7, 7H.", find_game("uno").wording.colours, True)
    styles = {text.plain[span.start : span.end]: span.style for span in text.spans}
    assert styles == {"wild": "bold magenta", "red-7": "bold red", "7♥": "bold red"}


def test_ctrl_c_leaves_the_game(monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert play("uno").endswith("You left the game.\n")


def test_suits_are_letters_where_the_terminal_has_no_symbols():
    assert "10♣ K♣" in play("gris")
    assert "10C KC" in play("gris", charset="ascii")


UNO = ["play red-7", "play red-draw2", "play wild-draw4 red", "play wild-draw4 blue"]
IDIOTEN = ["play 7", "play 7 x2", "play Q", "take"]


@pytest.mark.parametrize(
    ("game", "legal", "typed", "meant"),
    [
        ("uno", UNO, "RED 7", UNO[:1]),
        ("uno", UNO, "paly red7", UNO[:1]),
        ("uno", UNO, "wild bleu", []),
        ("uno", UNO, "draw4 bleu", UNO[3:]),
        ("uno", UNO, "w", UNO[2:]),
        ("uno", UNO, "draw", []),
        ("uno", UNO, "red 8", []),
        ("idioten", IDIOTEN, "play 7", IDIOTEN[:1]),
        ("idioten", IDIOTEN, "7x2", IDIOTEN[1:2]),
        ("idioten", IDIOTEN, "q", IDIOTEN[2:3]),
        ("idioten", IDIOTEN, "tkae", IDIOTEN[3:]),
        ("vri-atter", ["play 8H clubs", "play 8H spades"], "8♥ sp", ["play 8H spades"]),
        ("gris", ["pass 7H", "pass 8H"], "7d", []),
        ("uno", ["colour red", "colour blue"], "color red", ["colour red"]),
        ("remi", ["lay-down", "lay-off 7H", "discard 7H"], "layoff 7h", ["lay-off 7H"]),
        ("idioten", ["face-up 9", "face-up K"], "faceup k", ["face-up K"]),
        ("idioten", ["play 9", "take"], "9♥", ["play 9"]),
        ("uno", ["play red-draw2", "play red-2", "draw"], "red +2", ["play red-draw2"]),
        ("uno", ["play wild-draw4 red", "draw"], "wild draw 4", ["play wild-draw4 red"]),
    ],
)
def test_typos_are_forgiven_but_no_card_is_guessed(game, legal, typed, meant):
    reader = MoveReader(find_game(game), COMMANDS)
    assert reader.matches(reader.words(typed), legal) == meant
