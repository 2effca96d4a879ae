"""bot.mjs works out from a view what the engine does from its state, also on hands that strain the solver."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import kortspill
from kortspill.envs.engine.registry import find_game
from kortspill.envs.games.rummy.options import Round
from kortspill.envs.rulekit.pack import CARD_NAMES, RANKS
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.view import read_view, write_view
from tests.support.kits import kit_of
from tests.support.playing import dealt, random_play, try_variant
from tests.support.tools import run_node

GAME = find_game("liverpool")
PLAYERS = 5  # with three packs
DERIVED = {name for name, field in shown_fields(GAME.knowledge).items() if field.shown.derived}
CONTRACTS = [
    "S",
    "SS",
    "SR",
    "RR",
    "SSS",
    "SSR",
    "SRR",
    "RRR",
    "SSRR",
    "RRRR",
    "R7",
    "RS5",
    "RRR!",
    "SR!",
    "SSR!",
    "R!",
]
PLACES = ["A", *RANKS]


def in_node(views):
    given = [{name: view[name] for name in view.keys() - DERIVED} for view in views]
    return run_node(Path(__file__).with_name("solve.mjs"), given, (kit_of(GAME.name) / "bot.mjs").as_uri())


def assert_same_features(view, answer):
    assert answer["observation"] == kortspill.encode(view, 1)["observation"].tolist(), view


def some_variant(rng, contract):
    rules = {
        "contracts": [contract],
        "jokers": 12,
        "run_length": rng.choice([3, 4]),
        "wild_twos": rng.random() < 0.3,
        "joker_limit": rng.choice(["any", "half"]),
        "exchange": rng.choice(["none", "lay-again", "lay-again"]),
        "max_buy": rng.choice([1, 6]),
        "points": {"A": rng.choice([1, 25])},
        "mask": rng.choice(["assisted", "full"]),
        "max_turns": 60,
    }
    return try_variant(GAME, PLAYERS, rules) or some_variant(rng, contract)


def some_hand(rng, terms):
    """Melds that vie for the cards of a few suits and ranks, with jokers in some places and a few stray cards."""
    suits, low = rng.sample("CDHS", rng.randint(1, 4)), rng.randrange(9)
    cards = [rank + rng.choice(suits) for rank in rng.sample(PLACES[low : low + 6], terms.sets) for _ in range(3)]
    for _ in range(terms.runs):
        length, suit = terms.run_length + rng.choice([0, 0, 0, 1, 2]), rng.choice(suits)
        start = min(low + rng.randrange(4), len(PLACES) - length)
        cards += [rank + suit for rank in PLACES[start : start + length]]
    jokers, strays = rng.choice([0, 0.1, 0.25, 0.45]), rng.choice([0, 0, 0.1, 0.5])
    cards = [
        "joker" if rng.random() < jokers else rng.choice(CARD_NAMES) if rng.random() < strays else card
        for card in cards
    ]
    cards += rng.choices(CARD_NAMES, k=rng.choice([0, 0, 0, 1, 3, 12]))
    return list((Counter(cards) & Counter([*CARD_NAMES * 3, *["joker"] * 10])).elements())


@pytest.mark.parametrize("seed", range(2))
def test_both_make_the_same_of_a_hand(seed):
    rng, views, laid = random.Random(seed), [], []
    lay_down = GAME.moves.index["lay-down"]
    for variant in (some_variant(rng, contract) for contract in CONTRACTS * 2):
        for _ in range(30):
            hand = some_hand(rng, Round(*variant.template[0].schedule[1].tolist()))
            view = {"game": GAME.name, "players": PLAYERS, "rules": variant.changed_rules, "seat": 0, "hand": hand}
            view |= {"hand_sizes": [len(hand), 1, 1, 1, 1], "round_number": 1, "phase": "play"}
            view["pile"] = rng.sample([card for card in (*CARD_NAMES, "joker") if card not in hand], 2)
            if variant.options.exchange == "lay-again":
                view["owed"] = min(hand.count("joker"), rng.choice([0, 0, 1, 2]))
            position = read_view(view)
            views.append(position.view | view)
            if position.mask[lay_down]:
                position.tables.step(position.tables.rows, np.array([lay_down]))
                laid.append(write_view(position.tables, 0, 0)["melds"])
            else:
                laid.append("The view's 'hand' does not hold this round's contract.")
    assert 0.2 < np.mean([isinstance(melds, list) for melds in laid]) < 0.8
    for view, melds, answer in zip(views, laid, in_node(views), strict=True):
        assert_same_features(view, answer)
        assert answer["laid"] == melds, view


def test_both_make_the_same_of_a_table_also_where_the_melds_shapes_are_left_out():
    rng, views = random.Random(0), []
    for seed, contract in enumerate(["S", "SR", "RR", "R", "SS", "R5"] * 2):
        tables = dealt(some_variant(rng, contract), seed)
        views += [write_view(tables, 0, int(tables.states[0].actor)) for _ in random_play(tables, seed)]
    unsaid = [
        view | {"melds": [{"seat": meld["seat"], "cards": meld["cards"]} for meld in view["melds"]]}
        for view in views
        if view["phase"] != "meld"
    ]
    assert all(any(view[name] for view in views) for name in ("fits", "frees", "gains"))
    for view, answer in zip(views + unsaid, in_node(views + unsaid), strict=True):
        assert_same_features(view, answer)
