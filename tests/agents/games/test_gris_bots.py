"""The rule-based bots of Gris, its restraint and its network."""

from types import SimpleNamespace

import numpy as np
import pytest

import kortspill
from kortspill.agents.games.gris.network import network
from kortspill.agents.games.gris.patience import PATIENCE, PATIENCE_WITH_RANKS, SPELL
from kortspill.agents.neural.restraint import restrained_mask, restrained_masks
from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.gris import GAME
from kortspill.envs.views.view import read_view
from tests.envs.games.test_gris import FOURS, gris
from tests.support.playing import dealt

RANKS = {"goal": "four-of-a-kind"}
ALL_HEARTS = "2H 3H 4H 5H 6H 2C", "7H 8H 9H 10H 3C 2D", "JH QH KH AH 3D 2S"


def view_of(hand, players=4, rules=None, **fields):
    """Seat 0 chooses first."""
    cards = hand.split()
    sizes = [len(cards)] * players
    if rules == RANKS:
        sizes = [52 // players + (seat >= players - 52 % players) for seat in range(players)]
    table = {"game": "gris", "players": players, "rules": rules or {}, "dealer": players - 1, "hand_sizes": sizes}
    return {**table, "seat": 0, "hand": cards, **fields}


def left_by_restraint(view):
    return {GAME.moves.names[move].removeprefix("pass ") for move in np.flatnonzero(restrained_mask(read_view(view)))}


@pytest.mark.parametrize(
    ("hand", "players", "rules", "left"),
    [
        ("2H 3H 4H 5H 6H 2C", 4, {}, "2C"),
        ("2H 3H 4H 5H 2C 3C", 4, {}, "2C 3C"),
        ("2H 3H 4H 2C 2D", 4, {"hand_size": 5}, "2C 2D"),
        ("2H 3H 4H 2C 3C 2D", 4, {}, "2H 3H 4H 2C 3C 2D"),
        ("2H 3H 4H 5H 6H 7H", 4, {}, "sign"),
        ("AH AS KC QC", 4, FOURS, "KC QC"),
        ("AH AS KC KD", 4, FOURS, "AH AS KC KD"),
        ("AH AS AC KC KD 2C", 8, RANKS, "KC KD 2C"),
        ("AH AS KC KD 3C 2C", 8, RANKS, "3C 2C"),
    ],
)
def test_the_restraint_keeps_what_a_hand_plainly_collects(hand, players, rules, left):
    assert left_by_restraint(view_of(hand, players, rules)) == set(left.split())


def test_when_ranks_drag_on_the_restraint_lets_no_spare_card_be_held_back():
    hand, turns = "AH AS AC KC 3C 2C", range(PATIENCE_WITH_RANKS, PATIENCE)
    left = [left_by_restraint(view_of(hand, 8, RANKS, turns=turn)) for turn in turns]
    assert ({len(cards) for cards in left}, set().union(*left)) == ({1}, {"KC", "3C", "2C"})


@pytest.mark.parametrize(
    ("turns", "suit"), [(PATIENCE - 1, "C"), (PATIENCE, "H"), (PATIENCE + SPELL, "C"), (PATIENCE + 4 * SPELL, "H")]
)
def test_in_a_long_deal_the_seats_take_turns_to_give_way(turns, suit):
    view = view_of(ALL_HEARTS[0], turns=turns)
    moves = [kortspill.load_bot(name, "gris", seed=0).act(view) for name in ("greedy", "expert")]
    assert {move[-1] for move in (*moves, *left_by_restraint(view))} == {suit}


@pytest.mark.parametrize("name", ["greedy", "expert"])
def test_three_who_hold_all_of_one_suit_do_not_block_each_other_for_ever(name):
    game, bot = gris(*ALL_HEARTS, letters=1, max_turns=100), kortspill.load_bot(name, "gris", seed=0)
    while not game["over"]:
        game.play(bot.act(game.view()))
    assert not game["capped"]


def bouncing(tables, rows, masks):
    """Pass on the card that has just come if that is allowed, and else the first."""
    came = tables.states["last_received"][rows, tables.actors(rows)]
    return np.where((came >= 0) & (masks[np.arange(len(rows)), came] > 0), came, masks.argmax(axis=1))


@pytest.mark.parametrize("rules", [{}, {"hand_size": 5}, RANKS, FOURS])
@pytest.mark.parametrize("players", [3, 4, 6, 8])
def test_a_bot_that_tries_to_stall_cannot_do_so_within_the_restraint(players, rules):
    tables = dealt(Variant.of("gris", players, {**rules, "letters": 1, "max_turns": 200}), 0, 500)
    rows = tables.rows
    while len(rows := rows[~tables.over(rows)]):
        tables.step(rows, bouncing(tables, rows, restrained_masks(tables, rows)))
    assert not tables.states["capped"].any()


def test_expert_collects_a_suit_as_expert_v1_does():
    new, old = (kortspill.simulate("gris", name, rules={"letters": 1}, games=200) for name in ("expert", "expert-v1"))
    assert new.mean_turns == old.mean_turns


def test_beside_three_of_a_kind_expert_breaks_a_pair_and_keeps_one_of_each_rank():
    view = view_of("AH AS AC KC KD 2C", 8, RANKS)
    assert kortspill.load_bot("greedy", "gris").act(view) == "pass 2C"
    assert kortspill.load_bot("expert", "gris").act(view) in ("pass KC", "pass KD")


def test_expert_beats_greedy_at_four_of_a_kind():
    assert kortspill.match("gris", "expert", "greedy", players=3, rules=RANKS, games=1500).payoff_ci[0] > 0


def facts_of_cards(view):
    """What the network's last sum sees of each card."""
    layers = network(GAME, [view["rules"]], SimpleNamespace(width=8, depth=1, rank_width=0))
    (gated,) = (layer for layer in layers if layer.kind == "select" and len(layer.inputs) == 2)
    facts = kortspill.encode(view, 1)["observation"][np.array(gated.index)]
    return {card: tuple(facts[GAME.cards.index[card]]) for card in view["hand"]}


def test_the_network_tells_cards_apart_by_their_rank_only_for_four_of_a_kind():
    hand = "AH AS AC KC KD 2C"
    assert not any(map(any, facts_of_cards(view_of(hand)).values()))
    facts = facts_of_cards(view_of(hand, 8, RANKS))
    assert (len(set(facts.values())), facts["AH"], facts["KC"]) == (3, facts["AC"], facts["KD"])
    memories = {"turns": 1, "ranks_passed": {"K": 1}, "ranks_received": {"Q": 1}}
    assert len(set(facts_of_cards(view_of("AH KH QH JH", 4, FOURS, **memories)).values())) == 3
