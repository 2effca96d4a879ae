"""Opening a saved game."""

import json

import pytest

from tests.support.hosting import saved_game
from tests.support.tools import V1

pytestmark = pytest.mark.slow


def open_file(tab, path):
    tab.page.set_input_files("[type=file]", path)


def test_a_record_is_stepped_through_and_its_names_stay_text(player, tab, tmp_path):
    name = "<img src=x>"
    (tmp_path / "game.json").write_text(json.dumps(saved_game("uno", {}, [name] * 4)), encoding="utf-16")
    open_file(tab, tmp_path / "game.json")
    for label in ("Next", "Next", "Next", "Back"):
        tab.press(label)
    log = player.log
    for label in ("Back", "Next"):
        tab.press(label)
    assert player.log == log
    tab.reload()
    tab.wait_for(".counter", "2 / ")
    assert player.log == log
    assert tab.texts(".seat .nameplate small") == [name] * 3
    hand = player.hand
    tab.page.get_by_label("Seat", exact=True).select_option("Fox")
    tab.wait_for(".dock .nameplate", "Fox")
    assert player.hand != hand
    tab.page.get_by_label("Step").press("End")
    tab.wait_for(".result")
    tab.back()
    tab.wait_for(".lobby")


def test_a_record_without_events_names_its_moves(player, tab):
    open_file(tab, next(V1.rglob("*record*.json")))
    tab.press("Next")
    assert ' chooses "' in player.log[-1]


def test_a_file_that_is_slow_or_cannot_be_opened_is_named(player, tab, tmp_path):
    (tmp_path / "cut.json").write_text('{"format": ')
    held = []
    tab.page.route("**/v1/replay*", lambda route: held.append(route), times=1)
    open_file(tab, tmp_path / "cut.json")
    tab.wait_for("#waiting:not([hidden])", "Opening cut.json…")
    held[0].continue_()
    tab.wait_for("#notice", "cut.json cannot be opened.")
    assert "cut off" in tab.texts("#notice")[0]
