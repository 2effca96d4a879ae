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


def test_expert_plays_where_the_first_expert_hoards():
    held = "blue-1 blue-2 blue-4 blue-6 yellow-7 yellow-8 green-2 green-3 green-4 green-6 green-7"
    game = uno(f"wild {A} {held}", f"{A} {held}")
    assert (moves("expert-v1", game, 5).keys(), "draw" in moves("expert", game, 5)) == ({"draw"}, False)


def test_expert_plays_several_so_that_its_longest_colour_comes_last():
    game = uno("red-4 blue-4 green-4 blue-1 blue-2", A, several_at_once=True).play("play red-4")
    assert moves("expert", game, 5).keys() == {"play green-4"}
    assert moves("expert", game.play("play green-4"), 5).keys() == {"play blue-4"}


@pytest.mark.parametrize(("allowed", "move"), [(True, "play red-1"), (False, "play red-skip")])
def test_expert_sheds_special_cards_first_when_it_cannot_go_out_on_them(allowed, move):
    game = uno("red-1 red-skip blue-2", f"blue-1 blue-3 {A} {A}", "green-1", finish_on_special=allowed)
    assert moves("expert", game, 5).keys() == {move}
