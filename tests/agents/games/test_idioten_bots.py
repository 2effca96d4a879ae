"""Idioten's rule-based bots, the restraint of its trained ones, and its network."""

import copy
from itertools import islice
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

import kortspill
from kortspill.agents.games.idioten import NETWORK, RESTRAINT
from kortspill.agents.games.idioten.endgame import starts_sure_way_out
from kortspill.envs.engine.families import family_tables
from kortspill.envs.games.idioten import GAME
from kortspill.envs.games.idioten.moves import COUNT_OF, RANK_OF
from kortspill.envs.spec.network import shapes_of, weight_shapes
from kortspill.envs.views.view import read_view
from tests.envs.games.test_idioten import FIRST, POWERS, SECOND, B, C, idioten, opened
from tests.support.playing import dealt

FAMILY = {"powers": {2: "reset", 10: "burn", 7: "lower", 3: "transparent", 8: "skip"}, "no_finish": ["2", "10", "A"]}
STOCK = "5H 6H"


def left(view):
    position = read_view(view)
    mask = position.mask.copy()
    RESTRAINT(position.knowledge[0], mask)
    return {GAME.moves.names[move] for move in np.flatnonzero(mask)}


def move_of(bot, game):
    return kortspill.load_bot(bot, "idioten", seed=0).act(game.view())


@pytest.mark.parametrize(
    ("seats", "table", "move"),
    [
        (("AC AD", B), {"pile": "QD KD"}, "play A x2"),
        (("10C 5C", B), {"pile": "4H"}, "play 10"),
        (("9C 9D 3C", B), {"pile": "9H 9S"}, "play 9 x2"),
        (("10C 10D 5C 5D 5H 5S KC", B), {"pile": "AH"}, "play 10 x2"),
        (("8C 9C", B), {"pile": "4H", "powers": POWERS}, "play 8"),
        (("10C // 3C", B), {"pile": "4H"}, "play 10"),
    ],
)
def test_a_sure_way_out_is_the_only_move(seats, table, move):
    game = idioten(*seats, **table)
    assert left(game.view()) == {move} == {move_of("expert", game)}


@pytest.mark.parametrize(
    ("seats", "table"),
    [
        (("10C 5C 6C", B), {}),
        (("10C 5C // 3C", B), {}),
        (("8C 5C", B), {"powers": POWERS}),
        (("8C 9C", B, C), {"powers": POWERS}),
    ],
)
def test_a_way_out_that_is_not_sure_leaves_a_choice(seats, table):
    assert len(left(idioten(*seats, pile="4H", **table).view())) > 1


@pytest.mark.parametrize(
    ("pile", "may_take"), [("KH", True), ("4H JH KH", True), ("4H KH", False), ("JH JS QH QS KH KS", False)]
)
def test_only_a_small_pile_of_good_cards_is_taken_by_choice(pile, may_take):
    assert ("take" in left(idioten("AC 5C 6C", B, pile=pile).view())) == may_take


def test_the_pile_is_picked_up_by_choice_three_times_at_most():
    view = idioten("AC 5C 6C", B, pile="KH", stock=STOCK).view()
    assert left(view | {"chosen_takes": 2}) == {"play A", "take", "chance"}
    assert left(view | {"chosen_takes": 3}) == {"play A"}
    assert left({name: view[name] for name in view.keys() - {"chosen_takes", "burnt", "known_cards"}}) == left(view)
    assert left(idioten("4C 5C 6C", B, pile="KH", stock=STOCK).view() | {"chosen_takes": 3}) == {"take", "chance"}


@pytest.mark.parametrize(
    ("top", "stock", "moves"),
    [("QH KH", "5H AH", {"chance"}), ("KH", "5H AH", {"take", "chance"}), ("QH KH", STOCK, {"take", "chance"})],
)
def test_a_large_pile_is_not_taken_while_the_stock_may_beat_it(top, stock, moves):
    game = idioten("4C 5C 6C", "3S 4S 5S", pile=f"3H 3D 4H 4D 7H 7D 8H {top}", stock=stock)
    assert left(game.view()) == moves


def test_expert_does_not_skip_onto_a_card_that_it_cannot_follow():
    view = idioten("KC AC AD AH", "4D 4H 4S", pile="QH", powers={"A": "skip"}).view()
    assert kortspill.load_bot("expert", "idioten", seed=0).act(view) == "play K"


@pytest.mark.parametrize(("players", "move"), [(3, "play K"), (6, "play K x2")])
def test_expert_splits_a_high_pair_only_at_a_small_table(players, move):
    others = [f"{rank}D {rank}H {rank}S" for rank in "45678"]
    view = idioten("3C KC KD", *others[: players - 1], pile="QH").view()
    assert kortspill.load_bot("expert", "idioten", seed=0).act(view) == move


@pytest.mark.parametrize(
    ("seat", "table", "moves"),
    [
        ("// 3C KC", {"pile": "KH"}, {"blind"}),
        ("10C 10D 2C 2D 5C", {"pile": "4H", "stock": STOCK}, {"play 10", "play 2", "play 5"}),
        ("10C 2C 5C", {"stock": STOCK}, {"play 5"}),
        ("10C 10D 2C", {"stock": STOCK}, {"play 10", "play 10 x2", "play 2"}),
        ("5C AC", {"pile": "4H", "no_finish": ["A"]}, {"play A"}),
        ("AC AD", {"pile": "4H", "no_finish": ["A"]}, {"play A", "take"}),
    ],
)
def test_cards_are_not_thrown_away_and_a_card_to_finish_on_is_kept(seat, table, moves):
    assert left(idioten(seat, B, **table).view()) == moves


def test_a_lone_low_card_is_not_laid_face_up_beside_good_ones():
    assert left(opened(FIRST, SECOND).view()) == {f"face-up {rank}" for rank in ("2", "9", "10", "K")}


def narrowed(tables):
    k, mask = tables.know(tables.rows, tables.actors(tables.rows))[0], tables.masks[0].copy()
    RESTRAINT(k, mask)
    return k, mask


def test_at_family_tables_a_move_is_always_left_and_a_sure_way_out_is_sure():
    ways = 0
    for seed, variant in enumerate(islice(family_tables(GAME, Random(3), rules={"max_turns": 300}), 40)):
        tables = dealt(variant, seed)
        while not tables.states[0].over:
            k, mask = narrowed(tables)
            assert mask.any()
            assert (mask <= tables.masks[0]).all()
            move = Random(int(k.turns)).choice(np.flatnonzero(mask).tolist())
            if COUNT_OF[move] and starts_sure_way_out(k, RANK_OF[move], COUNT_OF[move]):
                ways, twin = ways + 1, copy.deepcopy(tables)
                while not (twin.states[0].gone_out[k.seat] or twin.states[0].over):
                    assert twin.actor(0) == k.seat
                    twin.step(twin.rows, narrowed(twin)[1].argmax(keepdims=True))
            tables.step(tables.rows, np.array([move]))
    assert ways > 0


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_the_bots_keep_a_card_to_finish_on_and_follow_with_a_low_card(bot):
    assert move_of(bot, idioten("5C AC", B, pile="4H", no_finish=["A"])) == "play A"
    assert move_of(bot, idioten("5C KC AC", B, stock="5H 6H", play_drawn=True).play("play 5")) == "play 5"


def test_expert_beats_greedy_at_a_table_with_many_powers():
    assert kortspill.match("idioten", "expert", "greedy", players=3, rules=FAMILY, games=4000).payoff_ci[0] > 0


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_the_bots_seldom_stall_when_the_best_cards_cannot_finish(bot):
    rules = {"no_finish": ["2", "10", "A", "joker"], "jokers": 2}
    assert kortspill.simulate("idioten", bot, players=3, rules=rules, games=2000).capped < 0.005


def test_the_network_scores_a_move_in_the_row_of_its_rank():
    layers = NETWORK(GAME, [{}], SimpleNamespace(width=64, depth=2, rank_width=48))
    shapes = shapes_of(layers, GAME.layout.size, len(GAME.moves))
    assert sum(map(np.prod, weight_shapes(layers, shapes).values())) < 40_000
    (order,) = next(layer.index for layer in layers if layer.name == "logits")
    assert len(set(order)) == len(order)
    assert [divmod(order[GAME.moves.index[name]], 9) for name in ("play 3 x5", "face-up joker")] == [(1, 5), (13, 0)]
