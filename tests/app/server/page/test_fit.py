"""Nothing overflows at any of the three sizes, at the largest tables and with the largest hands."""

import pytest

from kortspill.envs.engine.registry import LISTINGS, find_game
from tests.support.browsers import PHONE, SIZES
from tests.support.hosting import Hosted, table_where

pytestmark = pytest.mark.slow

POWERS = {"2": "reset", "3": "transparent", "7": "lower", "8": "skip", "10": "burn", "J": "reverse"}
RULES = {
    "uno": {"target": 500, "seven_zero": True},
    "idioten": {"jokers": 4, "powers": POWERS, "no_finish": ["2", "10", "A"], "stack_face_up": True},
    "gris": {"letters": 1},
    "krig": {"teams": True, "max_turns": 30},
    "liverpool": {"rounds": [6], "buy_limit": 3},
    "remi": {"rounds": [5], "wild_twos": True},
    "kort-og-lang": {"rounds": [4], "max_buy": "any"},
}


def misfits(player):
    found = {}
    for size in SIZES:
        player.tab.resize(size)
        found[size] = player.misfits
    return {size: faults for size, faults in found.items() if faults}


@pytest.mark.parametrize("name", [listing.name for listing in LISTINGS])
def test_the_largest_table_fits_with_a_hand_of_forty_and_at_its_end(player, tab, client, name):
    def with_a_large_hand(route):
        update = route.fetch().json()
        update["view"]["hand"] = (update["view"]["hand"] * 40)[:40]
        route.fulfill(json=update)

    rules = RULES.get(name, {})
    players = find_game(name).players[-1]
    table = table_where(client, name, lambda view: view["turns"] > 2 and view["legal"], players=players, rules=rules)
    table.update["view"]["hand"] = (table.update["view"]["hand"] * 40)[:40]
    tab.page.route("**/v1/table", with_a_large_hand)
    player.sit_at(table)
    assert misfits(player) == {}
    tab.resize(PHONE)
    assert (
        min(tab.run("() => [...document.querySelectorAll('.hand .slot')].map(one => one.offsetWidth)"), default=23)
        >= 23
    )
    tab.page.unroute("**/v1/table")

    watched = Hosted(
        client,
        name,
        players=players,
        rules=rules | {"target": 0} if "target" in rules else rules,
        watch="expert-v1",
        opponents="expert-v1",
    )
    watched.follow_hints()
    player.sit_at(watched)
    assert misfits(player) == {}


def test_known_cards_and_wild_twos_can_be_read_on_a_phone(player, tab, client):
    def has_both(view):
        return any(view["known_cards"][1:]) and any(
            "run" in meld and "2" in [card[0] for card in meld["cards"]] for meld in view["melds"]
        )

    tab.resize(PHONE)
    player.sit_at(table_where(client, "remi", has_both, rules={"rounds": [3], "wild_twos": True}))
    # Each one's own rank is the uppermost thing where it is printed.
    script = """selector => [...document.querySelectorAll(selector)].map((card) => {
      const { x, y, width, height } = card.getBoundingClientRect();
      return width > 16 && document.elementFromPoint(x + width / 4, y + height / 5) === card;
    })"""
    for selector in (".fan [data-card]", ".meld [data-card^='2']"):
        assert set(tab.run(script, selector)) == {True}


def test_the_lobby_and_a_hint_fit(player, tab, client):
    tab.click("summary")
    for listing in LISTINGS:
        tab.click(f".tile[data-game='{listing.name}']")
        for size in SIZES:
            tab.resize(size)
            assert tab.run("() => document.documentElement.scrollWidth <= innerWidth")
    player.sit_at(table_where(client, "uno", lambda view: len(view["legal"]) > 3))
    tab.press("Hint")
    tab.wait_for(".hint")
    assert misfits(player) == {}
