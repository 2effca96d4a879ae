"""What Vri åtter's `expert` makes of the house rules, and what its restraint leaves a trained bot."""

from random import Random

import numpy as np
import pytest

import kortspill
from kortspill.agents.games.vri_atter import RESTRAINT
from kortspill.agents.games.vri_atter.sure_wins import goes_out
from kortspill.envs.games.vri_atter import GAME
from kortspill.envs.views.view import read_view
from tests.envs.games.test_vri_atter import A, B, eights, vri

NINE_CLUBS = "2C 3C 4C 6C 7C 9C 10C JC QC"
MEMORIES = ("stock_size", "discards", "drew_on", "changed_from", "changed_to")


def left(game):
    """It is the same with no memories."""
    view, answers = game.view(), []
    for given in (view, {name: value for name, value in view.items() if name not in MEMORIES}):
        position = read_view(given)
        RESTRAINT(position.knowledge[0], position.mask)
        answers.append({GAME.moves.names[move] for move in np.flatnonzero(position.mask)})
    assert answers[0] == answers[1]
    return answers[0]


def expert(game):
    return kortspill.load_bot("expert", "vri-atter", seed=0).act(game.view())


@pytest.mark.parametrize(
    ("hand", "rules", "moves"),
    [
        ("KH", {}, {"play KH"}),
        ("8C", {}, eights("8C")),
        ("KH KS", {"several_at_once": True}, {"play KH"}),
        ("JH 3H", {"skip_rank": "J"}, {"play JH"}),
        ("5C 5S 3S", {"skip_rank": "5"}, {"play 5C"}),
        ("8C 3H", {"skip_rank": "8"}, {"play 8C hearts"}),
    ],
)
def test_a_way_out_is_always_taken(hand, rules, moves):
    game = vri(hand, "3D", **rules)
    assert left(game) == moves
    assert expert(game) in moves


def test_a_pass_that_wins_a_blocked_deal_is_always_made():
    game = vri(A, "KH 3D", rest=0).play("pass")
    assert (left(game), expert(game)) == ({"pass"}, "pass")
    assert game.play("pass").payoffs == [-1, 1]
    assert left(vri("3C 4C", "KH 3D", "3S", rest=2).play("pass")) == {"play KH"}


def empties_the_hand(states, move):
    """By trying every line in which seat 0 draws nothing and no other seat moves."""
    s, mask = states.copy()[0], np.zeros(len(GAME.moves), np.int8)
    GAME.apply(s, move)
    if s.hand_sizes[0] == 0 or s.actor != 0:
        return s.hand_sizes[0] == 0
    GAME.legal(s, mask)
    moves = [move for move in np.flatnonzero(mask) if GAME.moves.names[move] not in ("draw", "accept")]
    return any(empties_the_hand(np.array([s]), move) for move in moves)


def test_goes_out_finds_exactly_the_ways_out_that_a_full_search_does():
    random, long_ways = Random(0), 0
    flags = ("several_at_once", "eight_on_eight", "finish_on_eight", "stack_twos")
    for _ in range(600):
        skip, players = random.choice("258"), random.choice((2, 2, 3))
        cards = [rank + suit for rank in (skip, random.choice("38J")) for suit in "CDS"] + ["KH"]
        hand = sorted(set(random.sample(cards, random.randint(2, 4))))
        view = {"game": "vri-atter", "players": players, "seat": 0, "hand": hand, "top": f"{skip}H", "suit": "hearts"}
        view["rules"] = {"skip_rank": skip} | {flag: random.random() < 0.6 for flag in flags}
        position = read_view(view | {"hand_sizes": [len(hand), 5, 5][:players]})
        plays = [move for move in np.flatnonzero(position.mask) if GAME.typed_moves[move].card]
        found = {move for move in plays if goes_out(position.knowledge[0], move)}
        searched = {move for move in plays if empties_the_hand(position.tables.states, move)}
        assert found <= searched, view
        assert bool(found) == bool(searched), view
        long_ways += bool(found) and len(hand) > 2
    assert long_ways > 30


def test_an_eight_names_only_a_suit_in_hand():
    assert left(vri("8S 3C 7D", B)) == {"play 8S clubs", "play 8S diamonds", "draw"}
    assert left(vri("8S 8C", B)) == eights("8S") | eights("8C")


def test_expert_names_no_suit_that_it_lacks_however_few_are_left_of_it():
    game = vri("8S 3C", B)
    game.s.discards[game.numbers("2H 3H 4H 6H 7H 9H 10H JH QH KH AH")] = 1
    game.s.drew_on[1, 2] = 0
    view = {name: value for name, value in game.view().items() if name != "stock_size"}
    moves = [kortspill.load_bot(name, "vri-atter", seed=0).act(view) for name in ("expert-v1", "expert")]
    assert moves == ["play 8S hearts", "play 8S clubs"]


def test_drawing_by_choice_is_for_saving_an_eight_or_stopping_the_next_player():
    assert left(vri(f"8S {A}", B)) == {"play 8S clubs", "draw"}
    assert left(vri(f"KH {A}", B)) == {"play KH"}
    assert left(vri(f"KH {A}", "3D")) == {"play KH", "draw"}
    assert left(vri(A, B, stock="KH", max_draws=1).play("draw")) == {"play KH"}


def test_a_search_for_a_stop_ends_at_an_eight_and_never_passes_with_the_suit_in_force():
    assert left(vri(f"KH 8S {A}", "3D")) == {"play KH", "play 8S clubs", "play 8S hearts"}
    assert left(vri(f"KH {A}", "3D", stock="KS", max_draws=1).play("draw")) == {"play KH"}
    assert left(vri(f"5C {A}", "3D", stock="KS", max_draws=1).play("draw")) == {"play 5C", "pass"}


def test_between_two_players_an_eight_is_saved_up_to_fifteen_cards():
    hand = f"8S {NINE_CLUBS} KC AC 2D 7D"
    assert "draw" in left(vri(hand, B))
    assert "draw" not in left(vri(f"{hand} 9D", B))


def test_with_a_full_hand_a_card_is_played_if_one_can_be():
    game = vri(f"8S {NINE_CLUBS}", B, "3S")
    assert (left(game), expert(game)) == ({"play 8S clubs"}, "play 8S clubs")
    assert left(vri(f"KS {NINE_CLUBS}", B)) == {"draw"}


def test_an_eight_that_may_not_be_last_is_not_left_alone():
    assert left(vri("8S KH", B, finish_on_eight=False)) == {"play 8S hearts"}


def test_twos_are_answered():
    game = vri(f"2H {A}", f"2S {B}", stack_twos=True).play("play 2H")
    assert left(game) == {"play 2S"}
    for name in ("greedy", "expert", "expert-v1"):
        assert kortspill.load_bot(name, "vri-atter", seed=0).act(game.view()) == "play 2S"


@pytest.mark.parametrize(("rank", "rule"), [("A", "ace_all_draw"), ("2", "twos_draw_two")])
def test_two_cards_do_not_go_round_the_table_for_ever_when_the_stock_is_spent(rank, rule):
    table = {"top": f"{rank}H", rule: True}
    game = vri(f"{rank}C 3H {A}", B, "3S", rest=2, **table)
    assert (left(game), expert(game)) == ({"play 3H"}, "play 3H")
    game = vri(f"{rank}C 3H {A}", B, "3S", **table)
    assert (left(game), expert(game)) == ({"play 3H", f"play {rank}C"}, f"play {rank}C")


@pytest.mark.parametrize("bot", ["greedy", "expert", "hard"])
def test_the_eights_do_not_go_round_the_table_for_ever(bot):
    rules = {"max_draws": 52, "hand_size": 8, "ace_all_draw": True}
    assert kortspill.simulate("vri-atter", bot, players=6, rules=rules, games=400).capped < 0.005


@pytest.mark.parametrize("rule", ["skip_rank", "reverse_rank"])
def test_expert_takes_the_turn_from_a_player_with_one_card_and_never_hands_it_to_one(rule):
    assert expert(vri(f"JH KH {A}", "3S", B, **{rule: "J"})) == "play JH"
    assert expert(vri(f"JH KH {A}", B, "3S", **{rule: "J"})) == "play KH"


def test_expert_gets_rid_of_an_eight_that_is_about_to_cost_fifty():
    hands = f"8S 3H {A}", "3D"
    assert [expert(vri(*hands, eliminate_at=limit)) for limit in (0, 100)] == ["play 3H", "play 8S clubs"]


def test_search_knows_that_the_points_count_against_it():
    view = vri("8S 3H", "3D", eliminate_at=100).view()
    assert kortspill.load_bot("search@200:greedy", "vri-atter", seed=0).act(view).startswith("play 8S")
