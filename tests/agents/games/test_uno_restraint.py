"""What the restraint leaves in Uno and in Glass."""

from itertools import islice
from random import Random

import numpy as np
import pytest

import kortspill
from kortspill.envs.engine.families import family_tables
from kortspill.envs.engine.registry import find_game, for_bots
from kortspill.envs.views.view import read_view
from tests.envs.games.test_glass import glass, opened
from tests.envs.games.test_uno import A, B, C, uno, wilds
from tests.support.playing import dealt

MANY = f"{B} green-4 green-6 green-8 green-9"


def left(game):
    position = read_view(game.view())
    mask, rules = position.mask.copy(), position.variant.game
    for_bots(rules, "RESTRAINT")(position.knowledge[0], mask)
    return {rules.moves.names[move] for move in np.flatnonzero(mask)}


@pytest.mark.parametrize(
    ("hand", "options", "moves"),
    [
        ("wild", {}, wilds("wild")),
        ("red-1 red-skip", {}, {"play red-skip"}),
        ("red-skip red-reverse blue-skip blue-1", {}, {"play red-reverse"}),
        ("red-skip red-draw2 blue-draw2 blue-1", {}, {"play red-skip"}),
        ("wild-draw4 blue-skip green-skip green-1", {}, {"play wild-draw4 blue"}),
        ("wild-draw4 red-skip blue-1", {}, {"play red-skip"}),
        ("wild-draw4 wild-draw4 blue-1", {}, {f"play wild-draw4 {colour}" for colour in ("red", "yellow", "green")}),
        ("red-skip red-1 blue-1", {"several_at_once": True}, {"play red-skip"}),
        ("red-skip red-1 red-1", {"jump_in": True}, {"play red-skip"}),
    ],
)
def test_only_sure_wins_are_left(hand, options, moves):
    assert left(uno(hand, A, **options)) == moves


@pytest.mark.parametrize(
    ("hand", "others", "options"),
    [
        ("red-1 red-skip", (A, B), {}),
        ("red-1 red-reverse", (A,), {"reverse_skips": False}),
        ("red-1 red-draw2", (A,), {"stacking": True}),
        ("red-1 wild-draw4", (A,), {}),
        ("red-reverse red-skip", (A,), {"finish_on_special": False, "reverse_skips": False}),
    ],
)
def test_a_win_that_another_can_stop_is_not_forced(hand, others, options):
    assert {move.split()[1] for move in left(uno(hand, *others, **options))} == set(hand.split())


def test_a_plus_two_is_sure_in_glass_only_against_a_last_card():
    assert left(glass("red-draw2 red-1 blue-1", "green-1")) == {"play red-draw2"}
    assert left(glass("red-draw2 red-1 blue-1", B)) == {"play red-draw2", "play red-1"}


def test_it_goes_out_on_a_jump_in_and_with_the_rest_of_a_number():
    assert left(glass(A, B, "red-5")) == {"play red-5"}
    assert left(glass("red-0 blue-0", "green-1").play("play red-0")) == {"play blue-0"}


@pytest.mark.parametrize(
    ("hand", "other", "options", "draws"),
    [
        (f"wild {A}", B, {}, True),
        (f"wild red-1 {A}", B, {}, False),
        (f"wild blank {A}", B, {}, True),
        (f"wild {MANY} blue-1 blue-1 blue-2 blue-2 blue-3 blue-3", A, {}, True),
        (f"wild {MANY} blue-1 blue-1 blue-2 blue-2 blue-3 blue-3 blue-4", A, {}, False),
        (f"red-1 {MANY} blue-1 blue-2", "green-1", {}, False),
        (f"red-1 {A}", "green-1", {}, True),
        (f"red-1 red-skip {A}", "green-1", {}, False),
        (f"wild {A}", "green-1 green-2", {}, True),
        (f"wild {A}", "green-1", {}, False),
        (f"wild {A}", B, {"max_draws": 3}, False),
        ("red-1 wild-draw4", B, {"finish_on_special": False, "challenge": False}, True),
    ],
)
def test_it_draws_by_choice_only_with_a_reason(hand, other, options, draws):
    assert ("draw" in left(uno(hand, other, **options))) == draws


def test_it_keeps_a_drawn_card_that_fits_only_with_a_reason():
    assert left(uno(A, B, stock="red-9").play("draw")) == {"play red-9"}
    assert left(uno(A, B, stock="wild").play("draw")) == {"play wild yellow", "pass"}
    assert left(uno("wild", B, stock="red-9", finish_on_special=False).play("draw")) == {"pass"}


def test_it_names_a_colour_that_it_holds():
    assert left(uno("wild blank blue-1 green-1", A, B)) - {"draw"} == {
        f"play {card} {colour}" for card in ("wild", "blank") for colour in ("blue", "green")
    }
    assert left(opened("wild")) == {"colour yellow"}


@pytest.mark.parametrize(("held", "moves"), [(C, {"accept"}), (MANY, {"accept", "challenge"})])
def test_it_challenges_only_a_large_hand(held, moves):
    assert left(uno(f"wild-draw4 {held}", A).play("play wild-draw4 green")) == moves


def test_it_does_not_doubt_a_player_who_has_just_drawn_on_the_colour():
    assert left(uno(MANY, A, stock="wild-draw4").play("draw", "play wild-draw4 green")) == {"accept"}


def test_it_challenges_a_bluff_that_it_has_seen():
    game = uno("wild-draw4 wild-draw4 yellow-1", "yellow-2 blue-1").play("play wild-draw4 yellow", "challenge")
    assert left(game.play("play wild-draw4 red")) == {"challenge"}


def test_it_passes_on_a_stack_but_may_save_a_four_from_a_two():
    assert left(glass(f"red-draw2 {A}", f"blue-draw2 {B}").play("play red-draw2")) == {"play blue-draw2"}
    assert "accept" in left(glass(f"red-draw2 {A}", f"wild-draw4 {B}").play("play red-draw2"))
    assert "accept" not in left(glass(f"wild-draw4 {A}", f"wild-draw4 {B}").play("play wild-draw4 red"))


def test_it_does_not_trade_for_a_much_larger_hand():
    assert left(glass("red-0 red-1 blue-2", A, MANY)) == {"play red-1"}
    assert left(glass("red-0 blue-0 red-1", A, MANY)) == {"play red-0", "play red-1"}
    assert left(glass("red-0 blue-0 red-1", A, MANY).play("play red-0")) == {"play blue-0"}
    assert left(uno(f"red-7 {A}", MANY, "blue-1", seven_zero=True).play("play red-7")) == {"swap +2"}


def test_it_keeps_a_number_to_go_out_on():
    assert left(glass("red-1 wild", A, B)) == {"play wild red"}


def test_it_holds_back_a_card_of_the_number_only_to_keep_its_colour():
    assert left(glass("red-4 blue-4 blue-1 green-2", A).play("play red-4")) == {"play blue-4"}
    assert left(glass("red-4 blue-4 red-1 green-2", A).play("play red-4")) == {"play blue-4", "pass"}


def test_it_does_not_play_to_a_last_card_that_it_knows():
    game = uno("red-1 blue-5 green-8", "red-9", B)
    game.s.seen[0, 1] = game.s.hands[1]
    assert left(game) == {"play blue-5", "draw"}


@pytest.mark.parametrize("name", ["uno", "glass"])
def test_it_leaves_some_legal_moves_at_family_tables_with_or_without_memories(name):
    game = find_game(name)
    restrain, bot = for_bots(game, "RESTRAINT"), kortspill.load_bot("random", name, seed=0)
    for variant in islice(family_tables(game, Random(0), rules={"max_turns": 100}), 15):
        tables = dealt(variant, 0)
        while not tables.states[0].over and tables.states[0].deals == 0:
            k = tables.know(tables.rows, tables.actors(tables.rows))[0]
            for _ in range(2):
                restrain(k, mask := tables.masks[0].copy())
                assert mask.any()
                assert (mask <= tables.masks[0]).all()
                k.known_cards, k.drew_on = 0, -1
            tables.step(tables.rows, bot.choose(tables, tables.rows))
