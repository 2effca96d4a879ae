"""What `expert` has learned from the trained bots, and `expert-v1` has not."""

import pytest

import kortspill
from tests.envs.games.rummy.scripted import typed
from tests.envs.games.test_glass import glass
from tests.envs.games.test_uno import A, B
from tests.envs.games.test_vri_atter import vri

PLAIN = "3C 4C 6C 7C"
NO_PAIRS = "2C 3D 5H 6S 8C 9D JH QS KC AD"


def old_and_new(view):
    return tuple(kortspill.load_bot(name, view["game"], seed=0).act(view) for name in ("expert-v1", "expert"))


def test_it_draws_to_save_an_eight_early_in_vri_atter():
    assert old_and_new(vri(f"8S {PLAIN}", "3D 4D 6D").view()) == ("play 8S clubs", "draw")


@pytest.mark.parametrize(
    ("other", "rules"), [("3D 4D", {}), ("3D 4D 6D", {"max_draws": 52}), ("3D 4D 6D", {"finish_on_eight": False})]
)
def test_it_spends_the_eight_when_another_is_near_out_or_keeping_it_is_dear(other, rules):
    assert old_and_new(vri(f"8S {PLAIN}", other, **rules).view()) == ("play 8S clubs",) * 2


def test_it_does_not_turn_play_toward_a_leader_in_glass():
    game = glass("red-reverse red-1 blue-3 blue-4 blue-2", "green-2 green-3 green-4", B, "green-7")
    assert old_and_new(game.view()) == ("play red-reverse", "play red-1")


@pytest.mark.parametrize(("in_turn", "move"), [(A, "decline"), ("yellow-1", "play red-5")])
def test_it_lets_an_inkast_go_only_when_that_would_give_a_leader_the_turn(in_turn, move):
    game = glass(in_turn, "red-5 blue-1 blue-2 blue-3", "green-1 green-2")
    assert old_and_new(game.view()) == ("play red-5", move)


@pytest.mark.parametrize(("players", "move"), [(3, "decline"), (4, "buy")])
def test_at_a_large_table_it_buys_on_a_prospect_when_sets_are_far_off(players, move):
    offer = {"phase": "buy", "turn": players - 1, "to_move": True, "pile": ["4S"], "hand_sizes": [10] * players}
    assert old_and_new(typed("remi", NO_PAIRS, players=players, round_number=4, **offer)) == ("decline", move)


def test_the_habits_pay():
    assert kortspill.match("vri-atter", "expert", "expert-v1", players=2, games=40_000).payoff_ci[0] > 0
    rummy = kortspill.match("remi", "expert", "expert-v1", rules={"rounds": [5]}, games=3000)
    assert rummy.penalty_points < rummy.opponent_penalty_points - 2
