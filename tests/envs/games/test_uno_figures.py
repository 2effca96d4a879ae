"""Uno against figures from counting, and from an independent simulator (github.com/evanlin23/niche)."""

import numpy as np
import pytest

import kortspill
from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.uno import cards
from tests.support.playing import dealt

GAMES = 40_000


def test_the_points_in_all_the_cards():
    assert (cards.PACKS @ cards.POINTS).tolist() == [1240, 1400, 1400]


def test_how_often_an_opening_hand_holds_a_wild():
    states = dealt(Variant.of("uno", 2), 0, GAMES).states
    # The dealer, because a first Draw Two adds to the other hand.
    hands = states["hands"][np.arange(GAMES), states["dealer"]]
    assert hands[:, cards.WILD :].any(axis=1).mean() == pytest.approx(0.55814, abs=0.0075)


def test_length_and_score_between_greedy_bots_that_challenge_three_in_ten():
    tables, greedy, random = (
        dealt(Variant.of("uno", 2), 0, GAMES),
        kortspill.load_bot("greedy", "uno"),
        np.random.default_rng(0),
    )
    while len(rows := tables.rows[~tables.over(tables.rows)]):
        challenges = (tables.masks[rows, cards.CHALLENGE] == 1) & (random.random(len(rows)) < 0.3)
        tables.step(rows, np.where(challenges, cards.CHALLENGE, greedy.choose(tables, rows)))
    assert tables.states["turns"].mean() == pytest.approx(33.9, abs=0.4)
    assert (tables.states["hands"].sum(axis=1) @ cards.POINTS).mean() == pytest.approx(54.9, abs=0.9)
