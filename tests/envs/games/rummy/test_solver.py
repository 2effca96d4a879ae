"""The solver, through the engine, against brute force and against counting."""

import copy
import math
import random
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.rummy.cards import CARDS
from kortspill.envs.games.rummy.moves import LAY_DOWN, MOVES
from kortspill.envs.games.rummy.state import Phase
from kortspill.envs.views.view import write_view
from tests.envs.games.rummy import oracle
from tests.envs.games.rummy.oracle import NATURALS, Terms
from tests.support.playing import dealt

POINTS = Variant.of("liverpool").options.points


def table_with(terms, hand, **rules):
    """Seat 0 has drawn, at a table with three packs."""
    tables = dealt(Variant.of("liverpool", 5, terms.rules | rules), 0)
    s = tables.states[0]
    s.turn, s.actor, s.phase, s.hand_sizes[0] = 0, 0, Phase.PLAY, len(hand)
    s.hands[0] = np.bincount([CARDS.index[card] for card in hand], minlength=len(CARDS))
    tables.refresh(tables.rows)
    return tables


def generate(seed, sizes, most_melds=3, most_jokers=5, at_once=False):
    """Terms, and a hand from a few suits and ranks around the ace, so that melds compete for its cards."""
    chance = random.Random(seed)
    melds = chance.randint(1, most_melds)
    runs = chance.randint(0, melds)
    length = chance.choice([4, 4, 4, 3, 5, 7][: 6 if runs < 3 else 5])
    terms = Terms(melds - runs, runs, length, chance.random() < 0.5, chance.random() < 0.2, at_once)
    terms = replace(terms, one=seed % 5 == 1, last_discard=seed % 4 == 2)
    size, jokers = chance.randint(*sizes), chance.randint(0, most_jokers)
    suits, first = chance.sample("CDHS", chance.randint(1, 4)), chance.randrange(13)
    ranks = (oracle.RANKS * 2)[first : first + max(chance.randint(3, 13), size // len(suits) // 2)]
    if at_once:
        return terms, nearly_all_in_melds(chance, terms, suits, size)
    pack = [rank + suit for rank in ranks for suit in suits] * 3
    return terms, ["joker"] * jokers + chance.sample(pack, min(len(pack), max(1, size - jokers)))


def nearly_all_in_melds(chance, terms, suits, size):
    hand = []
    for kind in terms.kinds:
        length = min(13, max(terms.least(kind), size // len(terms.kinds) + chance.randint(-1, 1)))
        rank, runs = chance.choice(oracle.RANKS), [run for run in oracle.stretches([length]) if run[0][-1] in suits]
        hand += chance.choice(runs) if kind == "R" else [rank + chance.choice("CDHS") for _ in range(length)]
    hand = [chance.choices([card, "joker", chance.choice(NATURALS)], [15, 4, 1])[0] for card in hand]
    return [card for index, card in enumerate(hand) if card == "joker" or hand[:index].count(card) < 3]


def laid(tables, terms):
    """The melds of `lay-down`, checked against the rules, and what is left in the hand."""
    before, s = write_view(tables, 0, 0), tables.states[0]
    tables.step(tables.rows, np.array([LAY_DOWN]))
    after = write_view(tables, 0, 0)
    kinds = ["S" if "set" in meld else "R" for meld in after["melds"]]
    assert "".join(kinds) == terms.kinds
    assert all(oracle.is_meld(terms, kind, meld["cards"]) for kind, meld in zip(kinds, after["melds"], strict=True))
    assert len({meld["set"] for meld in after["melds"] if "set" in meld}) == terms.sets
    assert Counter(after["hand"] + after["melded"]) == Counter(before["hand"])
    assert s.owed == 0
    return after["hand"]


def test_how_far_off_a_hand_is():
    distances = Counter()
    for seed in range(120):
        terms, hand = generate(seed, (5, 10))
        short = write_view(table_with(terms, hand), 0, 0)["short"]
        assert short == oracle.cards_short(terms, hand), (terms, hand)
        distances[min(short, 4)] += 1
    assert min(distances[short] for short in range(5)) >= 5


@pytest.mark.parametrize(("sizes", "melds", "jokers", "count"), [((7, 14), 3, 6, 300), ((20, 40), 4, 2, 60)])
def test_whether_a_hand_meets_the_contract(sizes, melds, jokers, count):
    answers = Counter()
    for seed in range(count):
        terms, hand = generate(seed, sizes, melds, jokers)
        tables = table_with(terms, hand)
        can_lay = any(oracle.ways_to_lay(terms, hand))
        view = write_view(tables, 0, 0)
        assert tables.masks[0, LAY_DOWN] == can_lay == (view["short"] == view["to_buy"] == 0), (terms, hand)
        answers[can_lay] += 1
        if can_lay:
            laid(tables, terms)
    assert min(answers[True], answers[False]) >= count // 20


def test_a_whole_hand_at_once():
    answers = Counter()
    for seed in range(150):
        terms, hand = generate(seed, (6, 13), most_jokers=6, at_once=True)
        tables = table_with(terms, hand)
        can_lay = any(oracle.ways_to_lay(terms, hand))
        assert tables.masks[0, LAY_DOWN] == can_lay, (terms, hand)
        answers[can_lay] += 1
        if can_lay:
            assert laid(tables, terms) == []
    assert min(answers[True], answers[False]) >= 20


def test_the_best_way_has_the_shortest_melds_then_the_fewest_jokers_cards_and_points():
    checked = 0
    for seed in range(250):
        terms, hand = generate(seed, (8, 13), most_jokers=3)
        costs = []
        for melds, naturals, jokers in oracle.ways_to_lay(terms, hand):
            left = oracle.left_after_growing(melds, naturals)
            costs.append((sum(meld[1] for meld in melds), -jokers, len(left), sum(POINTS[card[:-1]] for card in left)))
        # A hand that can go out may have to lay otherwise, and a last discard stops the melds from growing.
        if costs and not (terms.last_discard or oracle.goes_down_and_out(terms, (), hand)):
            left, jokers = terms.split(laid(table_with(terms, hand), terms))
            assert (-jokers, len(left), sum(POINTS[card[:-1]] for card in left)) == min(costs)[1:], (terms, hand)
            checked += 1
    assert checked >= 40


def test_the_cards_that_a_hand_needs_and_wants():
    for seed in range(25):
        terms, hand = generate(seed, (6, 12), most_melds=3, most_jokers=1)
        if terms.runs < 2 or (terms.runs == 2 and seed % 3 == 0):
            view, (naturals, _) = write_view(table_with(terms, hand), 0, 0), terms.split(hand)
            gaps = oracle.gaps(terms, naturals)
            assert view["gaps"] == gaps
            needed = {card for card in naturals if oracle.gaps(terms, oracle.less(naturals, [card])) > gaps}
            assert needed == set(view["needed"]) <= set(view["used"]) <= set(naturals)
            cards = [card for card in NATURALS if not terms.is_wild(card)]
            assert view["wanted"] == [card for card in cards if oracle.gaps(terms, (*naturals, card)) < gaps]


def test_owed_jokers_lie_in_the_contract():
    answers = Counter()
    for seed in range(200):
        terms, hand = generate(seed, (7, 11), most_melds=2)
        owed = terms.split(hand)[1]
        tables = table_with(terms, hand, exchange="lay-again")
        tables.states[0].owed = owed
        tables.refresh(tables.rows)
        can_lay = any(jokers == 0 for _, _, jokers in oracle.ways_to_lay(terms, hand))
        assert tables.masks[0, LAY_DOWN] == can_lay, (terms, hand)
        answers[can_lay] += 1
        if can_lay:
            assert terms.split(laid(tables, terms))[1] == 0
    assert min(answers[True], answers[False]) >= 20


def ends_by_hand(tables, terms):
    """Follow every sequence of full-mask moves, and yield what each leaves in the hand."""
    view = write_view(tables, 0, 0)
    if view["down"][0]:
        assert all(oracle.is_meld(terms, "S" if "set" in meld else "R", meld["cards"]) for meld in view["melds"])
        yield terms.split(view["hand"])
        return
    assert set(view["legal"]) - {"take-back"}, "a dead end"
    for move in view["legal"]:
        if move.split()[0] in ("set", "run", "add", "close"):
            branch = copy.deepcopy(tables)
            branch.step(branch.rows, np.array([MOVES.index[move]]))
            yield from ends_by_hand(branch, terms)


@pytest.mark.parametrize("at_once", [False, True])
def test_the_full_mask_reaches_every_way_to_lay_and_no_dead_end(at_once):
    checked = 0
    for seed in range(150):
        terms, hand = generate(seed, (5, 8), most_melds=2, most_jokers=2, at_once=at_once)
        ways = list(islice(oracle.ways_to_lay(terms, hand), 12))
        if len(ways) < 12 and (terms.runs or len(hand) < 7):
            ends = set(ends_by_hand(table_with(terms, hand, mask="full"), terms))
            assert ends == {(naturals, jokers) for _, naturals, jokers in ways}, (terms, hand)
            checked += bool(ends)
    assert checked >= 8


def partitions(total, largest):
    if total == 0:
        yield ()
    for first in range(min(total, largest), 0, -1):
        yield from ((first, *rest) for rest in partitions(total - first, first))


@pytest.mark.parametrize("half", [False, True])
@pytest.mark.parametrize(("jokers", "percent"), [(0, 2.4233), (4, 8.8588), (9, 16.6088)])
def test_the_share_of_ten_card_hands_that_hold_two_sets(jokers, percent, half):
    hands = 0
    for held in range(jokers + 1):
        for counts in partitions(10 - held, 8):
            hand = [
                rank + "CDHS"[n % 4] for rank, count in zip(oracle.RANKS, counts, strict=False) for n in range(count)
            ]
            if table_with(Terms(2, 0, half=half), hand + ["joker"] * held).masks[0, LAY_DOWN]:
                rankings = math.perm(13, len(counts)) // math.prod(map(math.factorial, Counter(counts).values()))
                hands += rankings * math.prod(math.comb(8, count) for count in counts) * math.comb(jokers, held)
    assert 100 * hands / math.comb(104 + jokers, 10) == pytest.approx(percent, abs=5e-5)
