"""What the restraint leaves a trained bot, and what the rule-based bots make of the house rules."""

from itertools import islice
from random import Random

import numpy as np
import pytest

import kortspill
from kortspill.agents.games.rummy import RESTRAINT
from kortspill.agents.neural.restraint import restrained_masks
from kortspill.envs.engine.families import family_tables
from kortspill.envs.engine.registry import find_game
from kortspill.envs.games.rummy.moves import MOVES
from kortspill.envs.views.view import read_view
from tests.envs.games.rummy.scripted import typed
from tests.envs.games.rummy.test_melding import MINE, THEIRS
from tests.support.playing import dealt

ONE = {"joker_limit": "one"}
FAR = "2C 3D 5H 6S 8C 9D JH QS KC AD"
NEARLY_THREE_RUNS = "2C 3C 4C 8D 9D 10D 5H 6H 7H"
OFFER = {"phase": "buy", "turn": 3, "to_move": True}


def left(view):
    position = read_view(view)
    mask = position.mask.copy()
    RESTRAINT(position.knowledge[0], mask)
    return {MOVES.names[move] for move in np.flatnonzero(mask)}


def second_round(game, hand, rules=None, melds=(), **fields):
    return typed(game, hand, rules, melds, round_number=2, **fields)


def act(bot, view):
    return kortspill.load_bot(bot, view["game"], seed=0).act(view)


@pytest.mark.parametrize(
    ("view", "move"),
    [
        (second_round("remi", "QC QD QH 5C 6C 7C 8C KS 3D", melds=THEIRS), "lay-down"),
        (second_round("remi", "9H 10H 3C", melds=MINE), "lay-off 9H"),
        (second_round("remi", "6S 10S 9S 3C", melds=MINE + THEIRS), "exchange 6S"),
        (second_round("remi", "10H 3C", melds=MINE, phase="draw", pile=["9H"]), "take"),
        (second_round("remi", "6H", {"last_discard": True}, MINE), "discard 6H"),
        (typed("remi", f"{NEARLY_THREE_RUNS} 5C JD", round_number=7, phase="draw", pile=["8H"]), "take"),
        # Without the joker first, the set would be the kings, and both queens would be left.
        (second_round("kort-og-lang", "KH KS KS QC QD 5C 6C 7C 8C 6S", melds=THEIRS), "exchange 6S"),
    ],
)
def test_a_sure_way_out_is_taken(view, move):
    assert left(view) == {move}
    assert act("expert", view) == move


def test_a_turn_does_not_end_while_there_is_something_to_lay():
    assert left(second_round("remi", "QC QD QH 5C 6C 7C 8C 2D 3D")) == {"lay-down"}
    assert left(second_round("remi", "9S 6H 2C 3C JD", melds=MINE)) == {"lay-off 9S", "exchange 6H"}


def test_a_joker_is_discarded_only_if_it_is_one_too_many_or_the_round_is_all_but_lost():
    assert "discard joker" not in left(typed("remi", f"{FAR} joker joker", round_number=7))
    four_jokers = typed("remi", "2C 3C 4C 8D 9D 10D 5H 6H joker joker joker joker", ONE, round_number=7)
    assert left(four_jokers) == {"discard joker"}
    assert act("expert", four_jokers) == act("greedy", four_jokers) == "discard joker"
    across = [meld.replace("1:", "2:") for meld in THEIRS]
    for cards, may in ((3, False), (1, True)):
        view = second_round("remi", f"{FAR} joker", melds=across, hand_sizes=[11, 9, cards, 9])
        assert ("discard joker" in left(view)) == may


def test_no_discard_wastes_the_turn_or_breaks_a_plan_that_is_nearly_met():
    hand = "QC QD QH 5C 6C 7C 2D 9S KH"
    assert left(second_round("liverpool", hand, taken="9S")) == {"discard 2D", "discard KH"}
    assert left(second_round("liverpool", hand, {"liverpool_call": True}, THEIRS)) == {"discard 2D", "discard 9S"}
    assert "discard 5C" in left(second_round("liverpool", hand, turns=80))


@pytest.mark.parametrize(
    ("top", "moves"), [("joker", {"take"}), ("8C", {"take"}), ("2S", {"draw", "take"}), ("JS", {"draw"})]
)
def test_the_top_discard_is_taken_if_it_is_a_gift_and_never_if_it_is_of_no_use(top, moves):
    assert left(second_round("remi", "QC QD QH 5C 6C 7C 2D 9H KH", phase="draw", pile=[top])) == moves


def test_buying_has_its_limits_and_a_stuck_hand_buys_the_cards_that_it_lacks():
    assert left(typed("remi", FAR, pile=["4S"], **OFFER)) == {"buy", "decline"}
    assert left(typed("remi", f"{FAR} {FAR}", pile=["4S"], **OFFER)) == {"decline"}
    assert left(typed("remi", f"{NEARLY_THREE_RUNS} KS KS", round_number=7, pile=["4S"], **OFFER)) == {"decline"}
    assert left(typed("liverpool", FAR, round_number=7, pile=["4S"], turns=81, **OFFER)) == {"buy"}


def test_a_round_that_has_long_been_stuck_gets_the_card_that_it_waits_for():
    view = second_round("liverpool", "QC QD QH 5C 6C 7C 2D 9S KH", melds=THEIRS, turns=160)
    assert left(view) == {act("expert", view)} == {"discard KH"}


def test_the_last_buy_is_deep_enough_for_the_contract():
    rules = {"contracts": ["SSRR"], "max_buy": 5}
    offer = {"pile": ["4S", "7H"], **OFFER}
    assert left(typed("liverpool", FAR, rules | {"buy_limit": 1}, **offer)) == {"buy 2", "decline"}
    assert left(typed("liverpool", FAR, rules | {"buy_limit": 2}, **offer)) == {"buy", "buy 2", "decline"}


def test_in_a_round_without_end_each_card_is_let_go_at_last():
    def let_go(hand, melds, turns):
        return set().union(*(left(second_round("liverpool", hand, melds=melds, turns=turn)) for turn in turns))

    assert all(len(left(second_round("liverpool", "2C 3C 4D", melds=MINE, turns=turn))) == 1 for turn in (240, 280))
    assert let_go("2C 3C JD", MINE, range(240, 460, 4)) == {"discard 2C", "discard 3C", "discard JD"}
    assert len(left(second_round("liverpool", FAR, turns=240))) == 1
    assert len(left(second_round("liverpool", FAR, turns=280))) == len(left(second_round("liverpool", FAR, turns=200)))


def test_nobody_buys_out_of_turn_when_down():
    view = second_round("remi", "2C 3D", {"buy_when_down": True}, MINE, pile=["9S"], **OFFER)
    assert read_view(view).view["legal"] == ["decline", "buy"]
    assert left(view) == {act("expert", view)} == {act("greedy", view)} == {"decline"}


def test_expert_frees_a_joker_before_going_down_unless_it_needs_the_card_more():
    rules = {"exchange": "to-hand-any-time"} | ONE
    assert act("expert", second_round("remi", f"{FAR} 4H", rules, THEIRS)) == "exchange 6S"
    assert act("expert", second_round("remi", "6S 6D 9C 10C joker joker 2H", rules, THEIRS)) != "exchange 6S"


def test_expert_buys_less_where_few_cards_can_be_laid_off():
    offer = {"pile": ["4C"], "hand_sizes": [10] * 4, **OFFER}
    assert act("expert", typed("remi", "3C 5C 7H 8H 9H 10H JH 2S 9D KS", {"contracts": ["SSR"]}, **offer)) == "buy"
    assert act("expert", typed("remi", "3C 5C 7H 8H 9H 10H JH 2S 9D KS", {"contracts": ["R7"]}, **offer)) == "decline"


def test_random_play_within_the_restraint_always_has_a_move():
    random = np.random.default_rng(0)
    for variant in islice(family_tables(find_game("remi"), Random(1), rules={"max_turns": 120}), 12):
        tables = dealt(variant, 0, 8)
        while len(rows := tables.rows[~tables.over(tables.rows)]):
            masks = restrained_masks(tables, rows)
            if tables.states["turns"][rows[0]] % 16 == 0:
                mask, k = tables.masks[rows[0]].copy(), tables.know(rows[:1], tables.actors(rows[:1]))[0]
                RESTRAINT(k, mask)
                assert mask.any()
                assert mask.tolist() == masks[0].tolist()
            tables.step(rows, (masks * (1 + random.random(masks.shape))).argmax(axis=1))
