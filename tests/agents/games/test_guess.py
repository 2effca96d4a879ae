"""The games' guesses at the unseen cards, which search makes after a redeal."""

import copy

import numpy as np
import pytest

import kortspill
from kortspill.agents.search.game_rules import guess_kernel
from kortspill.envs.engine.seeds import REDEAL, origins, seed_words
from kortspill.envs.engine.variant import Variant
from kortspill.envs.views.view import write_view
from tests.support.playing import dealt


def three_tables(variant, moves):
    """Games after so many of `expert`'s moves: as they are, redealt for the mover, and then guessed."""
    true, bot = dealt(variant, 1, count=200), kortspill.load_bot("expert", variant.game.name)
    rows = true.rows
    for _ in range(moves):
        true.step(rows, bot.choose(true, rows), skip_forced=True)
        rows = rows[~true.over(rows)]
    redealt = copy.deepcopy(true)
    redealt.redeal(rows, true.actors(rows), origins(seed_words(0, REDEAL), rows))
    guessed = copy.deepcopy(redealt)
    guess_kernel(variant.game)(guessed.states, rows)
    return rows, true, redealt, guessed


@pytest.mark.parametrize(
    ("game", "rules", "moves"),
    [
        ("gris", {}, 14),
        ("remi", {}, 50),
        ("liverpool", {"wild_twos": True}, 50),
        ("kort-og-lang", {}, 90),
        ("uno", {"seven_zero": True}, 25),
        ("glass", {}, 25),
        ("vri-atter", {}, 20),
    ],
)
def test_a_guess_keeps_every_card_and_all_that_the_seat_knows(game, rules, moves):
    rows, true, redealt, guessed = three_tables(Variant.of(game, 4, rules), moves)
    assert (guessed.states["hands"] != redealt.states["hands"]).any()
    assert guessed.states["hands"].min() == 0
    assert (guessed.states["hands"].sum(axis=2) == true.states["hands"].sum(axis=2)).all()
    if "known_cards" in true.states.dtype.names:
        assert (guessed.states["hands"] >= true.states["known_cards"]).all()
    guessed.refresh(rows)
    for row, seat in zip(rows[:40], true.actors(rows), strict=False):
        assert write_view(guessed, row, seat) == write_view(true, row, seat)
        assert (true.game.count_cards(guessed.states[row]) == true.game.count_cards(true.states[row])).all()


def assert_nearer(true, redealt, guessed):
    assert abs(guessed - true) < abs(redealt - true) / 2


def test_guessed_rummy_hands_are_as_far_along_as_real_ones():
    rows, *tables = three_tables(Variant.of("remi", 4, {"rounds": [3]}), 60)
    seats = (tables[0].actors(rows) + 2) % 4
    down = tables[0].states["down"][rows, seats] > 0
    assert_nearer(*(one.know(rows, seats)["short"][~down].mean() for one in tables))
    assert_nearer(*(one.know(rows, seats)["hand_points"][down].mean() for one in tables))


def test_guessed_gris_hands_have_collected_a_suit():
    rows, *tables = three_tables(Variant.of("gris", 4, {"letters": 1}), 12)
    seats = (tables[0].actors(rows) + 2) % 4
    hands = (one.states["hands"][rows, seats].reshape(len(rows), 4, 13) for one in tables)
    assert_nearer(*(np.mean(hand.sum(axis=2).max(axis=1)) for hand in hands))


@pytest.mark.parametrize("game", ["uno", "glass", "vri-atter"])
def test_a_seat_that_drew_on_a_suit_is_given_about_as_little_of_it_as_it_holds(game):
    rows, *tables = three_tables(Variant.of(game, 4), 14)
    states, suits = tables[0].states, np.array(tables[0].game.cards.groups)
    just_drew = np.argwhere(np.isin(states["drew_on"][rows, :4], (0, 1)))
    places = [(rows[at], seat, suit) for at, seat, suit in just_drew if seat != states["actor"][rows[at]]]
    true, redealt, guessed = (
        np.mean([one.states["hands"][row, seat, suits == suit].sum() for row, seat, suit in places]) for one in tables
    )
    assert abs(guessed - true) < (redealt - true) / 3
