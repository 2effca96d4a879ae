"""`lay-down`, `lay-off` and `exchange` never spoil going out, and the search for a way out agrees with brute force."""

import random
from collections import Counter
from itertools import count

import numpy as np

import kortspill
from kortspill.envs.games.rummy import way_out
from kortspill.envs.games.rummy.cards import hand_of
from kortspill.envs.games.rummy.going_out import can_go_down_and_out
from kortspill.envs.games.rummy.moves import MOVES
from kortspill.envs.views.view import read_view, write_view
from tests.envs.games.rummy import oracle
from tests.envs.games.rummy.oracle import NATURALS, ORDER, Terms
from tests.envs.games.rummy.scripted import typed
from tests.envs.games.rummy.test_melding import playing

PLAYERS = 5  # with three packs
POSITIONS = 300


def test_the_contract_is_laid_so_that_the_hand_goes_out():
    hand, table = "2C 2S 4C 4H 7D 7D 7H 7S 7S 8S 9S 10S joker", ["1: 4C 4D 4S", "1: KC KD KH", "1: 9H 10H JH QH"]
    script = playing("liverpool", hand, 6, {"rounds": [6]}, table).play("lay-down")
    assert script.melds[3:] == ["7S 8S 9S 10S", "2C 2S joker", "7D 7D 7H 7S"]
    assert script.play("lay-off 4C", "lay-off 4H").payoffs[0] == 1


def test_a_joker_that_is_freed_after_going_down_can_lengthen_the_contract():
    table = ["1: KC KD KH", "1: 4S 5S joker 7S"]
    script = playing("remi", "QC QD QH 2H 3H 4H 5H 7H 8H 9H 6S 3C", 2, {"rounds": [2]}, table).play("lay-down")
    script.play("exchange 6S", "lay-off joker", "lay-off 7H", "lay-off 8H", "lay-off 9H")
    assert script.play("discard 3C").payoffs[0] == 1


def test_a_joker_is_laid_off_where_it_leads_out():
    script = playing("liverpool", "joker joker JH 3C", melds=["0: 9C 9D 9H", "0: 5H 6H 7H 8H"]).play("lay-off joker")
    assert script.melds[1] == "5H 6H 7H 8H joker"


def some_meld(chance, terms, kind, suits, ranks, extra):
    """Legal, and from few suits and ranks, so that melds vie for cards."""
    length = terms.least(kind) + extra
    if kind == "S":
        name = ranks.pop()
        cards = [name + chance.choice(suits * 2 + "CDHS") for _ in range(length)]
    else:
        start, suit = chance.randint(0, len(ORDER) - length), chance.choice(suits)
        cards = name = tuple(rank + suit for rank in ORDER[start : start + length])
    for _ in range(20):
        laid = ["joker" if terms.is_wild(card) or chance.random() < 0.25 else card for card in cards]
        if terms.allows(kind, length, length - laid.count("joker")):
            return name, laid
    return name, ["joker" if terms.is_wild(card) else card for card in cards]


def some_position(seed, suit_counts=(1, 2), extra_cards=(1, 4)):
    """A hand of the contract and of cards that nearly fit somewhere, with the view and the others' melds."""
    chance = random.Random(seed)
    sets, runs = chance.choice([(2, 0), (1, 1), (1, 1), (0, 2), (0, 1), (1, 0)])
    limit, exchange = chance.randrange(3), chance.choice(["none", "to-hand", "lay-again", "to-hand-any-time"])
    flags = {"wild_twos": chance.random() < 0.15, "last_discard": chance.random() < 0.3}
    terms = Terms(sets, runs, chance.choice([3, 4, 4]), half=limit == 1, one=limit == 2, exchange=exchange, **flags)
    suits = "".join(chance.sample("CDHS", chance.randint(*suit_counts)))

    def contract(extras):
        ranks = chance.sample(["3", "5", "6", "7", "Q", "A"], 2)
        return [some_meld(chance, terms, kind, suits, ranks, chance.choice(extras)) for kind in terms.kinds]

    table = [(seat, *meld) for seat in range(1, chance.randint(1, 3)) for meld in contract([0, 0, 1, 2])]
    own = contract([0, 0, 0, 1])
    near = ["joker"] * 3 + [card for card in NATURALS if card[-1] in suits]
    for name, cards in [meld[1:] for meld in table] + own:
        is_set = isinstance(name, str)
        near += [name + suit for suit in "CDHS"] if is_set else [card for card in name if card not in cards] * 4
    hand = [card for _, cards in own for card in cards] + chance.choices(near, k=chance.randint(*extra_cards))
    counts = Counter(hand + [card for _, _, cards in table for card in cards])
    if counts.pop("joker", 0) > 12 or max(counts.values()) > 3 or terms.split(hand)[1] > 3:
        return some_position(seed + 1_000_000, suit_counts, extra_cards)
    owed = chance.randint(0, terms.split(hand)[1]) if exchange == "lay-again" else 0
    melds = [
        {"seat": seat, "cards": cards} | ({"set": name} if isinstance(name, str) else {"run": name[0]})
        for seat, name, cards in table
    ]
    view = typed("liverpool", " ".join(hand), terms.rules, players=PLAYERS, owed=owed) | {"melds": melds}
    return terms, view


def table_of(terms, view):
    def of(meld):
        cards = ["*" if terms.is_wild(card) else meld.get("set", card) for card in meld["cards"]]
        if "set" in meld:
            return meld["set"], tuple(sorted(cards))
        start = ORDER.index(meld["run"][:-1])
        return tuple(rank + meld["run"][-1] for rank in ORDER[start : start + len(cards)]), tuple(cards)

    return tuple(map(of, view["melds"]))


def can_go_out(terms, view):
    table, (naturals, jokers) = table_of(terms, view), terms.split(view["hand"])
    if view["down"][0]:
        return oracle.goes_out(terms, table, ("*",) * jokers + naturals, view["owed"] > 0)
    return oracle.goes_down_and_out(terms, table, view["hand"], view["owed"])


def after(view, move):
    tables = read_view(view).tables
    tables.refresh(tables.rows)
    tables.step(tables.rows, np.array([MOVES.index[move]]))
    return write_view(tables, 0, 0)


def test_a_hand_that_can_go_out_still_can_after_lay_down_and_expert_then_does():
    expert, answers = kortspill.load_bot("expert", "liverpool", seed=0), Counter()
    for seed in range(POSITIONS):
        terms, view = some_position(seed)
        position = read_view(view)
        view, k = position.view, position.knowledge[0]
        answers[is_possible := can_go_out(terms, view)] += 1
        assert can_go_down_and_out(k, hand_of(k.hand, terms.wild_twos), view["owed"], False) == is_possible, seed
        if "lay-down" in view["legal"]:
            view = after(view, "lay-down")
            kinds = ["S" if "set" in meld else "R" for meld in view["melds"]]
            assert all(map(oracle.is_meld, [terms] * len(kinds), kinds, [meld["cards"] for meld in view["melds"]]))
            assert view["owed"] == 0
            assert view["hand"] or not terms.last_discard
        while is_possible and view["turns"] == 0:
            assert can_go_out(terms, view), seed
            view = after(view, expert.act(view))
        assert not is_possible or view["hand"] == [], seed
    assert min(answers[True], answers[False]) >= 50


def test_remembering_dead_ends_saves_work_and_loses_no_way_out(monkeypatch):
    positions = [some_position(seed, (3, 4), (2, 7)) for seed in range(POSITIONS)]
    asked = [(read_view(view).knowledge[0], terms.wild_twos, view["owed"]) for terms, view in positions]

    def search_all():
        placings, place = count(), way_out._place
        with monkeypatch.context() as patch:
            patch.setattr(way_out, "_place", lambda *arguments: (next(placings), place(*arguments)))
            found = [can_go_down_and_out(k, hand_of(k.hand, twos), owed, True) for k, twos, owed in asked]
        return found, next(placings)

    found, work = search_all()
    unique = count()
    monkeypatch.setattr(way_out, "_summary", lambda *arguments: next(unique))
    expected, full_work = search_all()
    assert found == expected
    assert sum(found) >= 30
    assert work < 0.95 * full_work
