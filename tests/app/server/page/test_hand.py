"""Arranging the hand, and playing by keyboard and by dragging."""

import pytest

from tests.support.browsers import PHONE, in_both_browsers
from tests.support.hosting import Hosted, table_where

pytestmark = pytest.mark.slow

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def place(number):
    return f".hand .slot:nth-child({number + 1})"


@pytest.mark.parametrize(("browser", "uses_finger"), [("chromium", False), ("chromium", True), ("firefox", False)])
def test_a_dragged_card_keeps_its_place_and_is_not_played(player, tab, client, uses_finger):
    if uses_finger:
        tab.uses_finger = True
        tab.resize(PHONE)
    table = Hosted(client, "gris")
    player.sit_at(table)
    first, *others = player.hand
    tab.drag(place(0), place(3))
    arranged = [*others[:3], first, *others[3:]]
    assert player.hand == arranged
    assert table.get().json()["version"] == 0
    tab.reload()
    player.wait()
    assert player.hand == arranged
    tab.drag(place(1), "[data-zone=passed]")
    tab.wait_for("[role=log]", "You pass")
    assert player.hand[:-1] == [arranged[0], *arranged[2:]]


@in_both_browsers
def test_the_keyboard_moves_a_card_and_aces_go_high_or_low(player, tab, client):
    table = table_where(client, "liverpool", lambda view: "AS" in view["hand"] and "joker" not in view["hand"])
    player.sit_at(table)
    first, second, third, *rest = player.hand
    tab.type("ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "ArrowLeft", "Shift+ArrowLeft")
    assert player.hand == [third, second, first, *rest]
    tab.type("s")
    tab.press("By rank")
    for aces, order in (("Aces low", ["A", *RANKS[:-1]]), ("Aces high", RANKS)):
        tab.press(aces)
        places = [order.index(card[:-1]) for card in player.hand]
        assert places == sorted(places)
    tab.press("By suit")
    suits = ["CDSH".index(card[-1]) for card in player.hand]
    assert suits == sorted(suits)
    tab.type("Escape")
    tab.wait_for_no(".sorting")


def test_a_wild_is_played_by_keyboard_after_a_hint(player, tab, client):
    player.sit_at(table_where(client, "uno", lambda view: "play wild blue" in view["legal"] and len(view["hand"]) > 2))
    tab.type("h")
    tab.wait_for(".chance", "%")
    while tab.run("() => document.activeElement.ariaLabel") != "Wild":
        tab.type("ArrowRight")
    tab.type("Enter", "Tab", "Enter")
    tab.wait_for("[role=log]", "You play Wild and name yellow.")


def test_the_cards_that_fly_are_those_of_the_events(player, tab, client):
    table = Hosted(client, "krig")
    player.sit_at(table)
    player.set_pace(400)
    tab.page.emulate_media(reduced_motion="no-preference")
    tab.run("""() => new MutationObserver((changes) => {
      const added = changes.flatMap((change) => [...change.addedNodes]);
      window.flights ??= added.map((one) => one.querySelector(".card").dataset.card);
    }).observe(document.querySelector("#air"), { childList: true })""")
    tab.press("Flip")
    flown = tab.wait("() => window.flights")
    events = table.get("/log").json()["steps"][-1]["events"]
    assert flown == [card for event in events for card in event.get("cards", [None] * event["count"])]
    tab.wait_for_no("#air > *")
