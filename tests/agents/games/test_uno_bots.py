from collections import Counter

import pytest

import kortspill
from tests.envs.games.test_uno import A, uno


def moves(name, game, count=400):
    bot, view = kortspill.load_bot(name, "uno", seed=0), game.view()
    return Counter(bot.act(view) for _ in range(count))


def test_greedy_plays_a_random_card_never_bluffs_and_names_its_longest_colour():
    counts = moves("greedy", uno("red-1 red-1 wild wild-draw4 blue-5 blue-6 blue-7", A))
    assert counts.keys() == {"play red-1", "play blue-5", "play wild blue"}
    assert counts["play red-1"] / 400 == pytest.approx(0.5, abs=0.07)


def test_greedy_plays_a_drawn_card_and_never_challenges():
    assert moves("greedy", uno(A, "blue-1", stock="red-9").play("draw"), 20).keys() == {"play red-9"}
    assert moves("greedy", uno(f"wild-draw4 {A}", "blue-1").play("play wild-draw4 red"), 20).keys() == {"accept"}


def test_expert_challenges_a_bluff_that_it_has_seen():
    game = uno("wild-draw4 wild-draw4 yellow-1", "yellow-2 blue-1").play("play wild-draw4 yellow", "challenge")
    assert moves("expert", game.play("play wild-draw4 red"), 20).keys() == {"challenge"}


@pytest.mark.parametrize(("players", "least"), [(2, 0.55), (4, 0.285)])
def test_experts_margin_over_greedy(players, least):
    assert kortspill.match("uno", "expert", "greedy", players=players).win_rate_ci[0] > least
