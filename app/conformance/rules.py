"""What holds in every game, under any house rules, at every table."""

import copy
from collections.abc import Iterator
from itertools import starmap, zip_longest
from operator import ne
from typing import Any

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kortspill import IllegalMoveError
from kortspill.conformance.playing import (
    SEEDED,
    busy_variant,
    dealt,
    other_values,
    random_play,
    seeds,
    try_variant,
    variants,
)
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.game import Game
from kortspill.envs.views.view import write_view


@SEEDED
@given(st.data(), seeds)
def test_cards_are_conserved_the_mover_has_a_move_and_payoffs_sum_to_zero(
    game: Game, data: st.DataObject, seed: int
) -> None:
    tables = dealt(data.draw(variants(game)), seed)
    s = tables.states[0]
    pack = game.count_cards(s)
    for _ in random_play(tables, seed):
        assert (game.count_cards(s) == pack).all()
        assert tables.masks[0].any() != bool(s.over)
    payoffs = tables.payoffs(tables.rows)[0]
    assert payoffs.sum() == pytest.approx(0)
    assert np.abs(payoffs).max() <= 1
    assert game.pay or np.abs(payoffs).sum() == pytest.approx(2) or not payoffs.any()


@SEEDED
@given(st.data(), seeds)
def test_each_legal_move_applies_and_each_illegal_one_raises_and_changes_nothing(
    game: Game, data: st.DataObject, seed: int
) -> None:
    tables = dealt(data.draw(variants(game)), seed)
    for step, _ in enumerate(random_play(tables, seed)):
        legal, before = np.flatnonzero(tables.masks[0]).tolist(), tables.states.tobytes()
        for move in legal:
            branch = copy.deepcopy(tables)
            unmoved = branch.states.tobytes()
            branch.step(branch.rows, np.array([move]))
            assert branch.states.tobytes() != unmoved
            assert (game.count_cards(branch.states[0]) == game.count_cards(tables.states[0])).all()
        if step % 10 == 0:
            for move in sorted(set(range(-1, len(game.moves) + 1)) - set(legal)):
                with pytest.raises(IllegalMoveError) as raised:
                    tables.step(tables.rows, np.array([move]))
                assert all(repr(game.moves.names[one]) in str(raised.value) for one in legal)
            assert tables.states.tobytes() == before


@pytest.mark.parametrize("habit", ["first", "last", "random"])
def test_games_end_at_every_table_even_for_a_bot_that_stalls(game: Game, habit: str) -> None:
    """The last moves of a game's table are those like draw and pass, so "last" never plays if it can help it."""
    random = np.random.default_rng(0)
    order = np.arange(1, len(game.moves) + 1)
    for players in game.players:
        for variant in (Variant.of(game, players, {"max_turns": 120}), busy_variant(game, players, max_turns=120)):
            tables = dealt(variant, players, 24)
            for _ in range(50_000):
                rows = tables.rows[~tables.over(tables.rows)]
                if not len(rows):
                    break
                liking = {"first": order[::-1], "last": order}.get(habit, random.permutation(order))
                tables.step(rows, (tables.masks[rows] * liking).argmax(axis=1))
            assert tables.over(tables.rows).all()
            assert (tables.states["turns"] <= 120).all()
            assert np.allclose(tables.payoffs(tables.rows).sum(axis=1), 0)


def _course(variant: Variant) -> Iterator[bytes]:
    """The masks of many games in which the first legal move is always made, and of some played at random."""
    tables = dealt(variant, 0, 240)
    liking = np.random.default_rng(0).integers(1, 100, tables.masks.shape, np.int8)
    liking[:200] = 1
    for _ in range(400):
        if not len(rows := tables.rows[~tables.over(tables.rows)]):
            break
        yield tables.masks.tobytes()
        tables.step(rows, (tables.masks * liking)[rows].argmax(axis=1))
    yield from (tables.states[name].tobytes() for name in ("places", "hand_sizes"))


def _play_differently(one: Variant, other: Variant) -> bool:
    return any(starmap(ne, zip_longest(_course(one), _course(other))))


def by_seat(schema: dict[str, Any], players: int) -> list[Any]:
    return [[other_values(schema)[0]] + [schema["default"]] * (players - 1)] if "anyOf" in schema else []


def test_each_option_changes_some_game(game: Game) -> None:
    schemas = game.options.schemas()
    # Some options matter only beside another, as max_deals does beside a target.
    contexts = [{}, *({name: other_values(schema)[0]} for name, schema in schemas.items())]
    for name, schema in schemas.items():
        pairs = (
            (try_variant(game, players, context), try_variant(game, players, {**context, name: value}))
            for context in contexts
            for players in (game.players[0], game.default_players, game.players[-1])
            for value in (*other_values(schema), *by_seat(schema, players))
            if name not in context
        )
        if f"`{name}` changes nothing" not in game.guide:
            assert any(_play_differently(one, other) for one, other in pairs if one and other), name


def test_each_player_count_seats_that_many(game: Game) -> None:
    for players in game.players:
        tables = dealt(Variant.of(game, players), 0, 200)
        assert set(tables.states["dealer"]) == set(range(players))
        assert len(write_view(tables, 0, players - 1)["hand_sizes"]) == players
        assert (tables.states["hand_sizes"][:, :players] > 0).all()
        assert not tables.states["hand_sizes"][:, players:].any()
