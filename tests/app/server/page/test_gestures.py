"""One gesture is one move."""

import pytest

from tests.support.browsers import in_both_browsers
from tests.support.hosting import Hosted, table_where

pytestmark = pytest.mark.slow

FULL = {"mask": "full"}
FIRST_CARD = ".hand .slot:not([aria-disabled])"
# The game, its table, the move that must be legal, and what is clicked twice.
DOUBLE_CLICKS = {
    "the stock": ("vri-atter", {}, "draw", ".pile:has([data-zone=stock])"),
    "Draw": ("vri-atter", {}, "draw", "[data-move=draw]"),
    "Draw in rummy": ("kort-og-lang", {"rules": FULL}, "draw", "[data-move=draw]"),
    "Pass": ("uno", {"players": 2}, "pass", "[data-move=pass]"),
    "a card in Gris": ("gris", {}, "pass", FIRST_CARD),
    "the swap in Idioten": ("idioten", {}, "face-up", FIRST_CARD),
    "Flip": ("krig", {}, "flip", "[data-move=flip]"),
}


def table_with(client, game, kind, fields):
    def is_offered(view):
        # The page passes by itself where there is no other move.
        return view["legal"] != ["pass"] and any(move.startswith(kind) for move in view["legal"])

    return table_where(client, game, is_offered, **fields)


def own_moves(table):
    return [step["move"] for step in table.get("/log").json()["steps"] if step["seat"] == 0]


@pytest.mark.parametrize(("browser", "uses_finger"), [("chromium", False), ("chromium", True), ("firefox", False)])
def test_a_double_click_makes_one_move(player, tab, client, uses_finger):
    tab.uses_finger = uses_finger
    for case, (game, fields, kind, selector) in DOUBLE_CLICKS.items():
        for _ in range(20):
            table = table_with(client, game, kind, fields)
            before = own_moves(table)
            player.sit_at(table)
            if tab.double_click(selector):
                break
        player.wait()
        assert [move.split()[0] for move in own_moves(table)[len(before) :]] == [kind], case


def test_a_double_click_on_new_game_only_deals(player, tab, client):
    for _ in range(20):
        table = table_where(client, "uno", lambda view: view["over"])
        player.sit_at(table)
        tab.run("() => { window.dealt = 0; window.onclick = () => window.dealt++ }")
        if tab.double_click(".actions button", "New game"):
            break
    tab.wait_for(".my-move")
    assert tab.run("() => window.dealt") == 1
    assert player.session["token"] != table.token
    assert not any(line.startswith(("You play", "You pass")) for line in player.log)


def test_a_press_that_began_before_the_button_was_ready_makes_no_move(player, tab, client):
    table = Hosted(client, "krig")
    player.sit_at(table)
    tab.press("Keep flipping")
    tab.page.mouse.move(*tab.aim(".actions button", "Flip"))
    tab.page.mouse.down()
    tab.run("() => document.querySelector('.actions [aria-pressed]').click()")
    player.wait()
    flips = len(own_moves(table))
    tab.page.mouse.up()
    tab.press("Flip")
    player.wait()
    assert len(own_moves(table)) == flips + 1


def test_a_held_key_makes_one_move(player, tab, client):
    table = Hosted(client, "krig")
    player.sit_at(table)
    tab.type("ArrowRight")
    for _ in range(4):
        tab.page.keyboard.down("Enter")
        tab.aim(".actions button")
        player.wait()
    assert own_moves(table) == ["flip"]


@in_both_browsers
def test_a_slow_click_pauses_and_next_move_drops_no_press(player, tab):
    player.deal("krig", 3, rules={"face_down": 1}, button="Watch the bots")
    tab.press("Pause", hold=90)
    tab.wait_for(".actions", "Resume")
    battles = "[...document.querySelectorAll('[role=log] li')].filter(one => /wins|War!/.test(one.textContent)).length"
    before = tab.run(f"() => {battles}")
    tab.gesture(tab.aim(".actions button", "Next move"), *["down", 20, "up"] * 6)
    tab.wait(f"wanted => {battles} === wanted", before + 6)
    log = player.log
    tab.reload()
    tab.wait_for(".actions", "Resume")
    # A war that was half shown starts again.
    assert player.log == log[: len(player.log)] != []


@in_both_browsers
def test_a_slow_click_stops_the_flipping(player, tab):
    player.deal("krig", 3)
    tab.press("Keep flipping", hold=90)
    tab.wait_for("[role=log]", "wins")
    tab.press("Keep flipping", hold=90)
    tab.wait_for("[data-move=flip]")
    assert tab.attributes(".actions [aria-pressed]", "aria-pressed") == ["false"]


def test_the_buttons_work_at_the_end_of_a_watched_deal(player, tab):
    player.hold_clocks()
    player.set_pace(1700)
    player.deal("gris", 1, 3, {"goal": "four-of-a-kind", "hand_size": 4, "letters": 2}, "expert-v1", "Watch the bots")
    while not tab.texts(".interlude"):
        lines = len(player.log)
        tab.press("Next move")
        tab.wait("lines => document.querySelectorAll('[role=log] li').length > lines", lines)
    player.set_pace(0)
    tab.press("Next move")
    tab.wait_for_no(".interlude")
    tab.press("Resume")
    tab.wait_for(".result", "the pig")
