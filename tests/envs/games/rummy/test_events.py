"""What each seat is told of a game."""

from collections import Counter

import pytest

from kortspill.conformance.playing import random_play
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.rummy.moves import MOVES
from kortspill.envs.views.events import sentences, write_events
from kortspill.envs.views.view import write_view
from tests.envs.games.rummy.scripted import RummyScript

HANDS = ["2C 3C", "4D 5D", "6H 7H", "8S 9S"]
SET_AND_RUN = ["0: KC KD KH", "0: 4S joker 6S 7S"]


def logged(script, *moves):
    tables = LoggedTables(script.tables.variant, 1)
    tables.states[:] = script.tables.states
    tables.refresh(tables.rows)
    for move in moves:
        tables.step(tables.rows, tables.rows + MOVES.index[move])
    return tables


def events(script, *moves, seat=0):
    return write_events(logged(script, *moves), 0, seat)


def story(script, *moves):
    return list(sentences(script.tables.game, logged(script, *moves).log(0), 0, "Bot {}".format))


def event(kind, seat, cards=None, **more):
    return (
        {"kind": kind, "seat": seat} | ({"count": len(cards.split()), "cards": cards.split()} if cards else {}) | more
    )


def test_the_deal_and_the_cut():
    tables = LoggedTables(Variant.of("remi", 3, {"rounds": [7], "cut_chance": 1}), 1)
    tables.reset(1)
    view, told = write_view(tables, 0, 1), write_events(tables, 0, 1)
    assert Counter(told[4].pop("cards")) == Counter(view["hand"])
    assert told == [
        event("new-deal", view["dealer"]),
        {"kind": "round", "round": 7},
        {"kind": "shuffle", "count": 113},
        *(event("deal", seat, count=11) for seat in range(3)),
        {"kind": "turn-up", "count": 1, "cards": view["pile"]},
        event("score", (view["dealer"] - 1) % 3, count=-50, cause="cut"),
    ]


def test_a_buy_with_its_penalty_and_the_draw_that_waited():
    script = RummyScript("remi", HANDS, pile="AS KS", stock="JC JD", phase="draw")
    assert events(script, "draw", "decline") == []
    assert events(script, "draw", "decline", "buy", seat=2) == [
        event("buy", 2, "AS", cause="choice"),
        event("draw", 2, "JC", cause="buy"),
        event("count-buy", 2, count=1),
        {"kind": "draw", "seat": 0, "count": 1, "cause": "choice"},
    ]
    assert story(script, "draw", "buy") == ["Bot 1 buys AS.", "Bot 1 draws 1 card as a penalty.", "You draw JD."]
    assert events(script, "take", seat=3) == [event("take", 0, "AS", cause="choice")]


def test_offers_that_are_declined_leave_no_trace():
    offered, unoffered = (
        RummyScript("remi", HANDS, rules, pile="AS", stock="JC", phase="draw") for rules in ({}, {"buy_limit": 0})
    )
    for seat in range(4):
        assert events(offered, "draw", *["decline"] * 3, seat=seat) == events(unoffered, "draw", seat=seat)


def test_a_request_consent_and_refusal():
    script = RummyScript("kort-og-lang", HANDS, pile="AS KS", stock="JC JD JH", phase="draw")
    moves = "draw", "decline", "buy 2", "consent", "refuse"
    assert events(script, *moves)[:5] == [
        event("request", 2, count=2),
        event("consent", 0, other=2),
        event("refuse", 1, other=2),
        event("buy", 1, "AS KS", cause="refusal"),
        event("draw", 1, count=2, cause="buy"),
    ]
    assert story(script, "draw", "buy", "refuse") == [
        "Bot 1 asks to buy 1 discard.",
        "You refuse to let Bot 1 buy.",
        "You take AS.",
    ]


def test_the_stock_is_remade_within_a_draw():
    script = RummyScript("remi", HANDS, {"buy_limit": 0}, pile="AS KS KS", phase="draw").leave_in_stock(0)
    assert events(script, "draw") == [
        {"kind": "shuffle", "count": 2, "cause": "empty-stock"},
        event("draw", 0, "KS", cause="choice"),
    ]


def test_going_down_and_out_and_the_points():
    script = RummyScript("remi", ["KC KD KH 4S joker 6S 7S 8S", "4D 5D", "AS"], {"rounds": [2]}, round_number=2)
    assert events(script, "lay-down", seat=1) == [
        event("meld", 0, "4S joker 6S 7S 8S", cause="run", meld=0),
        event("meld", 0, "KC KD KH", cause="set", meld=1),
        event("go-down", 0, count=1),
        event("go-out", 0),
        *(event("score", seat, count=points, cause="cards-left") for seat, points in enumerate([0, 9, 20])),
        {"kind": "game-over"},
    ]


def test_each_lay_off_and_an_exchange():
    script = RummyScript("remi", ["KS 3S 5S 2C", *HANDS[1:]], melds=SET_AND_RUN, round_number=2)
    assert events(script, "lay-off KS", "lay-off 3S", "exchange 5S", seat=1) == [
        event("lay-off", 0, "KS", cause="set", meld=0),
        event("lay-off", 0, "3S", cause="low-end", meld=1),
        event("exchange", 0, "5S", meld=1),
        event("take-joker", 0, "joker", meld=1),
    ]


def test_melds_by_hand_and_taking_them_back():
    script = RummyScript("remi", ["QC QD QH KC KD KH", "2D", "2H"], {"mask": "full"})
    assert events(script, "set Q", "add QC") == [
        event("open-meld", 0, cause="set", meld=0),
        event("add", 0, "QC", meld=0),
    ]
    stuck = RummyScript("remi", ["2C 5D", "2D", "2H"], {"mask": "full"}, ["0: QC QD QH"], phase="open")
    assert events(stuck, "take-back") == [event("take-back", 0, "QC QD QH", meld=0)]


def test_the_liverpool_call():
    script = RummyScript(
        "remi", ["KS 2C", *HANDS[1:]], {"liverpool_call": True}, SET_AND_RUN, "AS", "JC", round_number=2
    )
    assert events(script, "discard KS", seat=1) == [
        event("discard", 0, "KS"),
        event("liverpool", 0, "KS"),
        event("take", 0, "KS", cause="liverpool"),
        event("draw", 0, count=1, cause="liverpool"),
    ]


def test_why_a_round_ends_with_nobody_out():
    empty, long = RummyScript("remi", HANDS).leave_in_stock(0), RummyScript("remi", HANDS, turns=999)
    assert events(empty, "discard 2C")[1] == {"kind": "stall", "cause": "empty-stock"}
    assert events(long, "discard 2C")[1] == {"kind": "capped", "cause": "max-turns"}


@pytest.mark.parametrize("game", ["remi", "kort-og-lang"])
def test_the_melds_follow_from_the_events(game):
    rules = {"contracts": ["SR"], "hand_size": 18, "mask": "full", "jokers": 12, "max_turns": 40}
    tables, seen = LoggedTables(Variant.of(game, 3, rules), 1), set()
    for seed in range(3):
        tables.reset(seed)
        for _ in random_play(tables, seed):
            pass
        melds = {}
        for one in write_events(tables, 0, 0):
            seen.add(one["kind"])
            if one["kind"] in ("meld", "add", "lay-off"):
                cards = melds.get(one["meld"], [])
                melds[one["meld"]] = one["cards"] + cards if one.get("cause") == "low-end" else cards + one["cards"]
            elif one["kind"] == "exchange":
                cards = melds[one["meld"]]
                cards[_place_in_run(cards, one["cards"][0])] = one["cards"][0]
        assert list(melds.values()) == [meld["cards"] for meld in write_view(tables, 0, 0)["melds"]]
    assert {"meld", "add", "lay-off", "exchange"} <= seen


def _place_in_run(cards, card):
    order = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    at, known = next((at, one[:-1]) for at, one in enumerate(cards) if one != "joker")
    return (at + order.index(card[:-1]) - order.index(known)) % 13
