"""The outs, and what each discard and buy would do."""

import pytest

from kortspill.envs.engine.variant import Variant
from kortspill.envs.views.view import read_view, write_view
from tests.envs.games.rummy.scripted import typed
from tests.support.playing import dealt, random_play

BY_DEPTH = ("cards_added", "points_added", "wilds_added", "deadwood_added", "nearer", "outs_after")
ONE_RUN = {"contracts": ["R"], "max_buy": 5}


def seen(hand, rules=ONE_RUN, **fields):
    return read_view(typed("liverpool", hand, rules, **fields)).view


def test_an_out_is_a_wanted_card_that_could_still_come():
    assert seen("5H 6H 7H KC")["outs"] == 4
    assert seen("5H 6H 7H KC", pile=["4H"], known_cards=[[], ["8H"], [], []])["outs"] == 2
    assert seen("5H 6H 7H KC", melds=["1: 8H 9H 10H JH"])["outs"] == 3
    assert seen("3H 4H 5H KC", ONE_RUN | {"wild_twos": True})["outs"] == 2


def test_wild_twos_count_among_the_unseen_jokers():
    assert seen("5H 6H joker KC", pile=["joker"])["unseen_wilds"] == 2
    assert seen("5H 2H joker KC", ONE_RUN | {"wild_twos": True})["unseen_wilds"] == 3 + 7


def test_a_discard_loses_the_outs_of_the_plans_that_need_it():
    view = seen("5H 6H 7H 9S JS QS 2C")
    assert view["outs_lost"] == {"5H": 4, "6H": 4, "7H": 4, "9S": 2, "JS": 2, "QS": 2}
    assert seen("5H 6H 7H 2C")["outs_lost"] == seen("5H 6H 7H 8H 9H")["outs_lost"] == {}


def test_each_buy_is_told_with_its_penalty_cards():
    pile = ["KC", "7H", "joker"]
    in_turn = seen("5H 6H 2C", phase="draw", pile=pile)
    assert [list(in_turn[name].values()) for name in BY_DEPTH[:-1]] == [
        [1, 3, 5],
        [10, 17, 37],
        [0, 0, 1],
        [1, 1, 1],
        [0, 1, 2],
    ]
    assert in_turn["outs_after"]["2"] == 4
    assert seen("5H 6H 2C", phase="buy", turn=3, to_move=True, pile=pile)["cards_added"] == {"1": 2, "2": 4, "3": 6}


def test_a_seat_that_must_consent_is_told_of_that_buy_alone():
    asked = {"phase": "consent", "turn": 0, "request": [0, 2, 0, 0], "pile": ["KC", "7H", "joker"]}
    assert seen("5H 6H 2C", ONE_RUN | {"consent": True}, **asked)["nearer"] == {"2": 1}


def test_a_seat_that_is_down_or_waits_is_told_of_no_buy():
    for fields in ({"melds": ["0: 8H 9H 10H JH"]}, {"turn": 1}):
        view = seen("5H 6H 2C", phase="draw", pile=["7H"], **fields)
        assert not any(view[name] for name in BY_DEPTH)


def test_forgotten_discards_count_as_unseen():
    assert seen("5H 6H 7H KC", pile=["2C", "3C", "4C", "5C", "6C", "7C"], stock_size=2)["outs"] == 4


@pytest.mark.parametrize("contract", ["SS", "SR", "RRR"])
def test_nearer_never_promises_more_than_the_cards_give(contract):
    rules, checked = {"contracts": [contract], "max_buy": 6, "joker_limit": "one", "max_turns": 40}, 0
    tables = dealt(Variant.of("liverpool", 3, rules), 0)
    for _ in random_play(tables, 0):
        view = write_view(tables, 0, tables.actor(0))
        for depth, nearer in view["nearer"].items():
            hand = view["hand"] + view["pile"][: int(depth)]
            gain = view["short"] - seen(" ".join(hand[:40]), rules, players=3)["short"]
            assert nearer == gain if depth == "1" else 0 <= nearer <= gain
            checked += nearer > 0
    assert checked
