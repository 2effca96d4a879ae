"""Dealing, drawing, buying and scoring."""

import numpy as np
import pytest

import kortspill
from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.rummy.rounds import points_of
from tests.envs.games.rummy.scripted import RummyScript

HANDS = ["2C 3C", "4D 5D", "6H 7H", "8S 9S"]
DOWN = ["{0}: KC KD KH", "{0}: QC QD QH"]


def down(seat):
    return [meld.format(seat) for meld in DOWN]


@pytest.mark.parametrize(
    ("game", "players", "cards", "points"),
    [("liverpool", 4, 108, 872), ("liverpool", 5, 162, 1308), ("remi", 5, 113, 1282), ("kort-og-lang", 2, 108, 1000)],
)
def test_the_pack_and_its_points(game, players, cards, points):
    s = Variant.of(game, players).template[0]
    assert (s.pack.sum(), points_of(s, s.pack)) == (cards, points)


@pytest.mark.parametrize(
    ("game", "contracts", "dealt"),
    [
        ("liverpool", "SS SR RR SSS SRR SSR SSRR", [10] * 7),
        ("remi", "SS SR RR SSS SSR SRR RRR!", [10] * 6 + [11]),
        ("kort-og-lang", "SS SR RR SSR SRR RRR", [10] * 6),
    ],
)
def test_a_match_plays_each_contract_with_the_deal_rotating(game, contracts, dealt):
    env, bot, firsts = kortspill.env(game), kortspill.load_bot("expert", game), {}
    env.reset(seed=1)
    tables = env._tables
    while not tables.states[0].over:
        if (number := int(tables.states[0].round_number)) not in firsts:
            firsts[number] = env.view("player_0")
        env.step(bot.choose(tables, tables.rows)[0])
    views, end = list(firsts.values()), env.view("player_0")
    assert ["S" * view["sets"] + "R" * view["runs"] + "!" * view["at_once"] for view in views] == contracts.split()
    assert [view["hand_sizes"] for view in views] == [[size] * 4 for size in dealt]
    assert [view["turn"] for view in views] == [(views[0]["dealer"] + 1 + deal) % 4 for deal in range(len(dealt))]
    assert all(len(view["pile"]) == 1 and not view["melds"] and not any(view["known_cards"]) for view in views)
    assert np.shape(end["sheet"]) == (4, len(dealt))
    assert np.sum(end["sheet"], axis=1).tolist() == end["scores"] == env.infos["player_0"]["scores"]
    assert np.argmax(list(env.rewards.values())) == np.argmin(end["scores"])


def test_chosen_rounds_keep_their_contracts_and_cards():
    script = RummyScript("remi", ["2C", *HANDS[1:]], {"rounds": [1, 7]}, down(0)).play("discard 2C")
    assert (script["round_number"], script["deals"], script["at_once"], script["hand_sizes"]) == (7, 1, True, [11] * 4)


def test_taking_the_discard_ends_all_offers():
    script = RummyScript("remi", HANDS, pile="AS KS", phase="draw")
    assert script.legal == {"draw", "take"}
    script.play("take")
    assert (script["phase"], script.held(0), script["pile"]) == ("play", ["2C", "3C", "AS"], ["KS"])
    assert script.view(1)["known_cards"][0] == ["AS"]


def test_the_nearest_to_the_left_buys_with_a_penalty_card_and_does_nothing_else():
    script = RummyScript("liverpool", HANDS, pile="AS KS", stock="JC JD", phase="draw").play("draw")
    assert (script["seat"], script["turn"], script.legal, script.view(0)["asked"]) == (1, 0, {"buy", "decline"}, 1)
    script.play("decline", "buy")
    assert (script.held(2), script.held(0)) == (["6H", "7H", "AS", "JC"], ["2C", "3C", "JD"])
    assert (script["seat"], script["phase"], script["buys"], script["turns"]) == (0, "play", [0, 0, 1, 0], 0)


def asked_in_order(script):
    seats = []
    script.play("draw")
    while script["phase"] == "buy":
        seats.append(script["seat"])
        script.play("decline")
    return seats


@pytest.mark.parametrize(
    ("rules", "fields", "seats"),
    [
        ({}, {}, [1, 2, 3]),
        ({}, {"melds": down(2)}, [1, 3]),
        ({"buying_priority": "right"}, {}, [3, 2, 1]),
        ({"buying_priority": "fewest-buys"}, {"buys": [0, 2, 1, 1]}, [2, 3, 1]),
        ({"buy_limit": 2}, {"buys": [0, 2, 1, 1]}, [2, 3]),
    ],
)
def test_who_is_offered_the_discard(rules, fields, seats):
    assert asked_in_order(RummyScript("remi", HANDS, rules, pile="AS", phase="draw", **fields)) == seats


def test_nobody_is_offered_their_own_discard():
    assert asked_in_order(RummyScript("remi", HANDS).play("discard 2C")) == [2, 3]


@pytest.mark.parametrize(
    ("stock", "pile", "offered"), [(2, "AS", 1), (1, "AS KS", 0), (0, "AS KS QS", 0), (1, "AS KS QS", 1)]
)
def test_a_buy_needs_its_penalty_and_the_draw_from_the_stock_and_its_refill(stock, pile, offered):
    script = RummyScript("remi", HANDS, pile=pile, phase="draw").leave_in_stock(stock).play("draw")
    assert (script["phase"] == "buy") == offered
    if offered:
        assert script.play("buy")["hand_sizes"] == [3, 4, 2, 2]


def test_an_empty_stock_is_refilled_from_all_but_the_top_discard():
    script = RummyScript("remi", HANDS, {"buy_limit": 0}, pile="AS KS KS", phase="draw").leave_in_stock(0).play("draw")
    assert (script.held(0), script["pile"], script["stock_size"]) == (["2C", "3C", "KS"], ["AS"], 1)


def test_with_nothing_to_draw_the_round_ends_and_all_score():
    script = RummyScript("remi", HANDS, {"rounds": [1]}).leave_in_stock(0).play("discard 2C")
    assert (script["scores"], script["capped"], script.payoffs[0]) == ([3, 9, 13, 17], False, 1)


def test_at_the_turn_cap_all_score_and_the_match_goes_on():
    script = RummyScript("remi", HANDS, turns=999).play("discard 2C")
    assert (script["scores"], script["capped"], script["round_number"]) == ([3, 9, 13, 17], True, 2)


def test_a_hand_has_no_room_to_buy_past_its_cap():
    big = " ".join(rank + suit for rank in "23456" for suit in "CDHSCDHS")
    for size, offered in ((37, [1]), (38, [])):
        hands = ["7C", " ".join(big.split()[:size]), "8C"]
        assert (
            asked_in_order(RummyScript("remi", hands, pile="AS", phase="draw", passed=[False, False, True])) == offered
        )


def lang(**fields):
    return RummyScript("kort-og-lang", HANDS, pile="AS KS QS JS", stock="2H 3H 4H 5H", phase="draw", **fields)


def test_in_turn_several_discards_cost_one_card_fewer_and_replace_the_draw():
    script = lang()
    assert script.legal == {"draw", "take", "buy 2", "buy 3", "buy 4"}
    script.play("buy 3")
    assert (script.hand(0), script["pile"], script["phase"]) == (
        {"2C", "3C", "AS", "KS", "QS", "2H", "3H"},
        ["JS"],
        "play",
    )


def test_out_of_turn_all_between_must_consent():
    script = lang().play("draw", "decline", "buy 2")
    assert (script["seat"], script.legal, script["request"]) == (0, {"consent", "refuse"}, [0, 0, 2, 0])
    assert script.play("consent")["seat"] == 1
    script.play("consent")
    assert (script.hand(2), script.hand(0)) == ({"6H", "7H", "AS", "KS", "2H", "3H"}, {"2C", "3C", "4H"})
    assert (script["seat"], script["phase"]) == (0, "play")


def test_the_first_to_refuse_buys_at_their_own_price():
    script = lang().play("draw", "decline", "buy 2", "consent", "refuse")
    assert (script.hand(1), script["hand_sizes"]) == ({"4D", "5D", "AS", "KS", "2H", "3H"}, [3, 6, 2, 2])
    script = lang().play("draw", "decline", "buy 2", "refuse")
    assert (script.hand(0), script["hand_sizes"]) == ({"2C", "3C", "AS", "KS", "2H"}, [5, 2, 2, 2])


def test_a_player_who_is_down_consents_unasked_and_cannot_buy():
    script = lang(melds=down(0))
    assert script.legal == {"draw", "take"}
    assert "Nobody buys once down" in script.refusal("buy 2")
    assert script.play("draw", "buy")["hand_sizes"] == [3, 4, 2, 2]


def test_max_buy_limits_the_cards():
    assert lang(rules={"max_buy": 2}).play("draw").legal == {"decline", "buy", "buy 2"}


@pytest.mark.parametrize(
    ("game", "rules", "points"),
    [
        ("liverpool", {}, 2 + 10 + 10 + 15 + 20),
        ("remi", {}, 2 + 10 + 10 + 20 + 50),
        ("kort-og-lang", {}, 5 + 5 + 10 + 25 + 50),
        ("remi", {"points": {"a": 1, "Joker": 0}}, 2 + 10 + 10 + 1),
    ],
)
def test_points_and_a_shared_win(game, rules, points):
    hands = ["KS", "2C 10C JC AC joker", "5H"]
    script = RummyScript(game, hands, {"rounds": [1], **rules}, down(0), scores=[5, 0, 0]).play("lay-off KS")
    assert (script["scores"], script.payoffs) == ([5, points, 5], [0.5, -1, 0.5])


def test_the_liverpool_call_gives_back_a_card_that_fits_with_a_penalty():
    script = RummyScript("remi", ["KS", *HANDS[1:]], {"liverpool_call": True}, down(1), pile="AS", stock="JC")
    script.play("discard KS")
    assert (script.held(0), script["pile"], script["seat"], script.legal) == (["JC", "KS"], ["AS"], 1, {"draw", "take"})
    assert asked_in_order(script) == []
    script = RummyScript("kort-og-lang", ["KS", *HANDS[1:]], {"liverpool_call": True}, down(2), pile="AS QS")
    assert script.play("discard KS").legal == {"draw", "take"}
    assert RummyScript("remi", HANDS, {"liverpool_call": True}, down(1)).play("discard 2C")["pile"] == ["2C"]


def test_the_cutter_gets_the_bonus_as_often_as_stated():
    env = kortspill.batch_env("remi", 2000, rules={"cut_chance": 0.25})
    env.reset(seed=0)
    states = env.get_state()
    cutters = states["scores"][np.arange(2000), (states["dealer"] - 1) % 4]
    assert (cutters == states["scores"].sum(axis=1)).all()
    assert set(cutters) == {0, -50}
    assert (cutters == -50).mean() == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize(("held_back", "blocked"), [("", True), ("AS", False), ("joker", False)])
def test_a_round_in_which_no_card_can_ever_be_laid_ends(held_back, blocked):
    rules = {"contracts": ["S"], "jokers": int(held_back == "joker")}
    melds = [f"{seat}: " + " ".join(rank + suit for suit in "CDHSCDHS") for seat, rank in enumerate("QKA")]
    melds[2] = melds[2].removesuffix(held_back)
    assert RummyScript("liverpool", HANDS[:3], rules, melds).play("discard 2C")["over"] == blocked
