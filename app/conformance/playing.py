"""Helpers that play any game."""

import copy
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from hypothesis import Phase, settings
from hypothesis import strategies as st

from kortspill.common.errors import KortspillError
from kortspill.envs.engine.seeds import REDEAL, origins, seed_words
from kortspill.envs.engine.tables import Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.game import Game

# Keeps turn caps and targets, and so the tests, short.
WIDEST_RANGE = 90
# With no shrinking: an example is a whole game, so it would take minutes.
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=20, phases=[Phase.generate])
seeds = st.integers(0, 2**32)

SomeTables = TypeVar("SomeTables", bound=Tables)


def dealt(variant: Variant, seed: int, count: int = 1) -> Tables:
    tables = Tables(variant, count)
    tables.reset(seed)
    return tables


def redealt(tables: SomeTables, seat: int, seed: int) -> SomeTables:
    twin = copy.deepcopy(tables)
    twin.redeal(twin.rows, np.array([seat]), origins(seed_words(seed, REDEAL), twin.rows))
    return twin


def random_play(tables: Tables, seed: int) -> Iterator[None]:
    """Play a table of one to its end at random, and yield before each move and at the end.

    In a long game a kind of move is drawn first, or the commonest would crowd out the rest. Once a choice of kinds
    has come up there, it is seldom yielded before again.
    """
    random, met, is_long = np.random.default_rng(seed), set(), tables.game.hints.is_long
    kinds = np.array([move.kind for move in tables.game.typed_moves])
    while not tables.states[0].over:
        choice = frozenset(kinds[tables.masks[0] > 0])
        if not (is_long and choice in met and random.random() > 0.04):
            yield
        met.add(choice)
        legal = np.flatnonzero(tables.masks[0])
        if is_long:
            legal = legal[kinds[legal] == random.choice(sorted(choice))]
        tables.step(tables.rows, random.choice(legal, 1))
    yield


def other_values(schema: dict[str, Any]) -> list[Any]:
    """A few values of an option other than its default."""
    if "anyOf" in schema and "examples" not in schema:
        return other_values({**schema["anyOf"][0], "default": schema["default"]})
    if "examples" in schema or "enum" in schema:
        values = schema.get("examples") or schema["enum"]
    elif schema["type"] == "boolean":
        values = [False, True]
    elif schema["type"] == "number":
        values = [schema["maximum"] / 2, schema["maximum"]]
    else:
        highest = min(schema["maximum"], schema["minimum"] + WIDEST_RANGE)
        values = sorted({highest, (schema["minimum"] + highest) // 2, schema["minimum"]}, reverse=True)
    return [value for value in values if value != schema.get("default")]


def try_variant(game: Game, players: int, rules: Any) -> Variant | None:
    try:
        return Variant.of(game, players, rules, quiet=True)
    except KortspillError:
        return None


def variants(game: Game) -> st.SearchStrategy[Any]:
    """A Hypothesis strategy for the player counts and house rules that the game accepts."""
    options = {
        name: st.sampled_from([schema["default"], *other_values(schema)])
        for name, schema in game.options.schemas().items()
    }
    options["max_turns"] = st.sampled_from([60, 150, 5, 1])
    if "max_deals" in options:
        options["max_deals"] = st.integers(1, 3)
    options |= {name: st.sampled_from(values) for name, values in game.hints.values.items()}
    tried = st.builds(try_variant, st.just(game), st.sampled_from(game.players), st.fixed_dictionaries(options))
    return tried.filter(lambda variant: variant is not None)


def busy_variant(game: Game, players: int, **rules: Any) -> Variant:
    """The game with each flag on and each example given, so that every phase comes up. A match has two deals."""
    flags = {"max_deals": 2} if "max_deals" in game.options.model_fields else {}
    for name, schema in game.options.schemas().items():
        value = True if schema.get("type") == "boolean" else schema.get("examples", [None])[0]
        if value and try_variant(game, players, {**flags, name: value}):
            flags[name] = value
    return Variant.of(game, players, flags | rules, quiet=True)
