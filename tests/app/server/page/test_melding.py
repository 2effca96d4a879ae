"""Laying rummy's melds by hand."""

import pytest

from tests.support.browsers import in_both_browsers
from tests.support.hosting import table_where

pytestmark = pytest.mark.slow


def put_aside(player, cards):
    for card in cards:
        player.pick(card)
    player.tab.press("Make a meld")


def about_to_go_down(client, game, wanted, **rules):
    """A table, and the melds that the solver would lay at it."""
    fields = {"rules": {"mask": "full", **rules}}
    table, twin = (
        table_where(client, game, lambda view: "lay-down" in view["legal"] and wanted(view), **fields) for _ in range(2)
    )
    return table, [
        meld["cards"] for meld in twin.send("lay-down", steps=1).json()["view"]["melds"] if meld["seat"] == 0
    ]


@in_both_browsers
def test_melds_are_built_by_hand_and_a_wrong_one_is_explained(player, tab, client):
    table, melds = about_to_go_down(client, "liverpool", lambda view: "joker" in view["hand"], rounds=[2])
    run = max(melds, key=lambda cards: len({card[:-1] for card in cards}))
    player.sit_at(table)
    for card in [card for card in run if card != "joker"][:3]:
        player.pick(card)
    assert player.status in ("A run needs 4 cards or more.", "These cards are neither a set nor a run.")
    assert "Make a meld" in tab.texts(".actions [aria-disabled]")
    while tab.texts(".hand [aria-pressed=true]"):
        tab.click(".hand [aria-pressed=true]")
    for cards in melds:
        put_aside(player, cards)
    assert table.get().json()["view"] == table.update["view"]
    tab.press("Lay these down")
    tab.wait_for("[role=log]", "You are down")
    laid = [meld["cards"] for meld in table.get().json()["view"]["melds"] if meld["seat"] == 0]
    assert list(map(sorted, laid)) == list(map(sorted, melds))
    assert {line.split(":")[0] for line in player.log[-3:]} == {"You lay a set", "You lay a run", "You are down."}


def test_a_meld_that_the_engine_refuses_stays_aside_with_the_reason(player, tab, client):
    def three_alike(view):
        ranks = [card[:-1] for card in view["hand"] if card != "joker"]
        return next(
            ([card for card in view["hand"] if card[:-1] == rank] for rank in ranks if ranks.count(rank) > 2), []
        )

    def has_jokers_to_waste(view):
        return "lay-down" in view["legal"] and view["hand"].count("joker") > 1 and three_alike(view)

    player.sit_at(table_where(client, "remi", has_jokers_to_waste, rules={"mask": "full", "rounds": [1]}))
    hand, alike = player.hand, three_alike(player.view)
    put_aside(player, alike)
    put_aside(player, [player.hand[0], "joker", "joker"])
    assert "Ready" not in player.status
    tab.press("Lay these down")
    tab.wait_for("#notice:not([hidden])")
    assert "Legal moves" not in tab.texts("#notice")[0]
    assert len(tab.texts(".aside")) == 2
    tab.press("Start again")
    assert player.hand == hand


def test_the_melds_that_end_a_round_are_seen_before_the_next_is_dealt(player, tab, client):
    rules = {"mask": "full", "contracts": ["RR!", "SS"], "hand_size": 8, "jokers": 12, "buy_limit": 0}
    table = table_where(
        client, "remi", lambda view: "lay-down" in view["legal"] and view["at_once"], players=2, rules=rules
    )
    player.sit_at(table)
    hand = player.hand
    assert player.status.startswith("You can go out with 2 runs of 4.")
    tab.press("Lay down for me")
    tab.wait_for(".interlude")
    assert sorted(tab.attributes(".mine .card", "data-card")) == sorted(hand)
    assert "undefined" not in tab.texts(".mine")[0]


def test_a_joker_goes_on_the_end_of_a_run_that_she_chooses(player, tab, client):
    def has_a_choice(view):
        both_ends = any(
            f"onto {meld} low" in view["legal"] and f"onto {meld} high" in view["legal"] for meld in range(9)
        )
        return "lay-off joker" in view["legal"] and both_ends and len(view["hand"]) > 1

    table = table_where(client, "liverpool", has_a_choice, rules={"mask": "full", "rounds": [3], "jokers": 12})
    player.sit_at(table)
    view = player.view
    meld = next(meld for meld in range(9) if {f"onto {meld} low", f"onto {meld} high"} <= set(view["legal"]))
    player.pick("joker")
    tab.click(f"[data-zone='melds {meld}']")
    tab.press("At the low end")
    tab.wait_for(".just-laid")
    assert table.get().json()["view"]["melds"][meld]["cards"] == ["joker", *view["melds"][meld]["cards"]]
