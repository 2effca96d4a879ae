"""The status line, the badges and the buttons say what is so."""

import pytest

from kortspill.envs.engine.registry import find_game
from tests.support.hosting import Hosted, table_where

pytestmark = pytest.mark.slow

FULL = {"mask": "full"}


def test_a_last_special_card_is_not_said_to_misfit(player, client):
    def save_a_wild(seed):
        table = Hosted(client, "glass", seed, players=2, opponents="random")
        while table.update["next"] != "over" and (view := table.update["view"])["hand"] + view["legal"] != [
            "wild",
            "draw",
        ]:
            table.send(min(view["legal"], key=lambda move: ("wild" in move, "play" not in move)))
        return table

    player.sit_at(next(table for table in map(save_a_wild, range(40)) if table.update["next"] != "over"))
    assert player.status == "You may not go out on Wild. Draw two, which ends your turn."


def test_unos_jump_in_is_no_inkast(player, tab, client):
    table = table_where(
        client, "uno", lambda view: "decline" in view["legal"] and len(view["hand"]) > 2, rules={"jump_in": True}
    )
    player.hold_clocks()
    player.sit_at(table)
    assert tab.texts(".shout") == ["Jump in!"]
    player.react()
    tab.wait_for("[role=log]", "You call the jump-in.")
    assert not any("Inkast" in line for line in player.log)


def test_a_challenge_has_its_price_and_shows_the_hand(player, tab, client):
    player.sit_at(table_where(client, "uno", lambda view: "challenge" in view["legal"]))
    assert player.status.endswith("Take 4 cards, or challenge it as a bluff. If you are wrong, you take 6.")
    tab.press("Challenge")
    tab.wait_for("[role=log]", " shows ")


@pytest.mark.parametrize("is_in_turn", [True, False])
def test_the_price_of_refusing_is_the_one_that_is_paid(player, tab, client, is_in_turn):
    def is_asked(view):
        return "refuse" in view["legal"] and (view["turn"] == 0) == is_in_turn

    table = table_where(client, "kort-og-lang", is_asked, rules=FULL)
    player.sit_at(table)
    cards = max(player.view["request"])
    penalty = cards - is_in_turn
    price = f", with {penalty} penalty card{'s' * (penalty > 1)}" * (penalty > 0) + ", as your draw" * is_in_turn
    assert player.status.endswith(f"If you refuse, you take {'them' if cards > 1 else 'it'}{price}.")
    assert len(tab.texts(".discards [aria-pressed=true]")) == cards
    shown = len(table.get("/log").json()["steps"])
    tab.click("[data-move=refuse]")
    tab.wait("() => document.querySelector('.my-move') && !document.querySelector('[data-move=refuse]')")
    events = table.get("/log").json()["steps"][shown]["events"]
    assert sum(event["count"] for event in events if event["kind"] == "draw" and event["seat"] == 0) == penalty


def test_remis_last_round_asks_for_the_whole_hand(player, client):
    player.sit_at(
        table_where(
            client, "remi", lambda view: view["phase"] == "play" and view["legal"], rules=FULL | {"rounds": [7]}
        )
    )
    assert player.status == "Pick a card to discard. You go out only when your whole hand makes 3 runs of 4."


@pytest.mark.parametrize("slip", [0, 1])
def test_the_badge_follows_the_call_and_a_bot_that_forgot_is_caught(player, tab, client, slip):
    def has_one_left(view):
        return view["hand_sizes"][1] == 1 and "draw" in view["legal"]

    player.sit_at(table_where(client, "uno", has_one_left, players=2, rules={"slip": slip}))
    assert tab.texts(".seat .chip") == ["Uno!"] * (1 - slip)
    assert tab.texts(".catch") == ["Fox made no call. Catch!"] * slip
    if slip:
        tab.click(".catch")
        tab.wait_for("[role=log]", "Fox draws 2 cards")
        assert tab.texts(".seat .size") == ["3"]


def test_a_rule_that_is_off_is_not_described_as_on(player, tab, client):
    player.sit_at(Hosted(client, "uno", rules={"challenge": False, "reverse_skips": False, "stacking": True}))
    assert "Challenge" not in tab.texts(".actions button")
    tab.press("Rules")
    tab.wait_for("dialog[open]", "Rulings")
    assert [line.split(" Answer")[0] for line in tab.texts(".house li")] == [
        "Challenge: off. Here, only an honest one is legal.",
        "Reverse skips: off. This does not apply: With two players, Reverse acts as Skip.",
        "Stacking: on.",
    ]


def test_a_war_shows_the_cards_that_tied(player, tab, client):
    table = table_where(client, "krig", lambda view: view["wars"] == 1)
    player.sit_at(table)
    events = table.get("/log").json()["steps"][-1]["events"]
    for seat, side in enumerate((".battle:first-child", ".battle:last-child")):
        flips = [event["cards"][0] for event in events if event["kind"] == "flip" and event["seat"] == seat]
        assert tab.attributes(f"{side} .card", "data-card") == [flips[0], None, None, None, flips[1]]


def test_a_lay_off_is_marked_until_the_next_thing_happens(player, tab, client):
    def can_lay_off(view):
        return any(move.startswith("lay-off") for move in view["legal"]) and len(view["hand"]) > 2

    table = table_where(client, "liverpool", can_lay_off, rules=FULL)
    player.sit_at(table)
    move = next(move for move in player.view["legal"] if move.startswith("lay-off"))
    player.make(find_game("liverpool"), move)
    tab.wait_for(".just-laid")
    assert tab.attributes(".just-laid", "data-card") == [move.split()[1]]
    player.wait()
    player.hold_clocks()
    player.set_pace(1700)
    player.make(find_game("liverpool"), f"discard {player.hand[0]}")
    tab.wait_for("[role=log] li:last-child", "You discard")
    assert not tab.texts(".just-laid")
