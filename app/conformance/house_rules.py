"""House rules: they are checked and prepared alike in all hosts, and families use them all."""

import contextlib
import random
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pytest

from kortspill.common.errors import KortspillError
from kortspill.conformance.playing import other_values
from kortspill.envs.engine.families import family_tables, unfamiliar_rules
from kortspill.envs.engine.variant import REFUSAL_NUMBERS, unprepared
from kortspill.envs.jit.compiler import array_of, compile_kernel, rule
from kortspill.envs.spec.fields import NONE
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.records import Ints, Records, dtype_of
from kortspill.envs.spec.table import State

TRIES = 200


@rule
def _accept(s: State, numbers: Ints) -> int:
    return NONE


@rule
def _leave(s: State) -> None:
    pass


def _unchecked_states(game: Game) -> Iterator[Records]:
    """Random players and house rules, whether or not the game's `check` accepts them."""
    rng = random.Random(0)
    values = {name: other_values(schema) for name, schema in game.options.schemas().items()}
    for _ in range(TRIES):
        players, share = rng.choice(game.players), rng.random()
        rules = {name: rng.choice(others) for name, others in values.items() if others and rng.random() < share}
        with contextlib.suppress(KortspillError):
            options = game.options.parse(rules, "house rule")
            options.check(players)
            yield unprepared(game, players, options)


def test_house_rules_are_checked_and_prepared_alike_when_compiled(game: Game) -> None:
    if not (game.check or game.prepare):
        pytest.skip("The game has no `check` and no `prepare`.")
    check, prepare = game.check or _accept, game.prepare or _leave

    def set_up(states: Records, numbers: Ints) -> int:
        refusal = check(states[0], numbers)
        if refusal == NONE:
            prepare(states[0])
        return refusal

    compiled = compile_kernel(set_up, (array_of(dtype_of(game.state)), array_of(np.int64)), game.name)
    answers = set()
    for states in _unchecked_states(game):
        twin, (numbers, twin_numbers) = states.copy(), np.zeros((2, REFUSAL_NUMBERS), np.int64)
        answers.add(answer := set_up(states, numbers))
        assert compiled(twin, twin_numbers) == answer
        assert twin_numbers.tolist() == numbers.tolist()
        assert (twin == states).all()
    assert NONE in answers
    assert answers <= {NONE, *range(len(game.refusals))}


def test_families_use_every_player_count_and_every_rule_that_changes_play(game: Game) -> None:
    if not game.families:
        pytest.skip("The game has no `families`.")
    tables = list(islice(family_tables(game, random.Random(0)), 1000))
    assert {table.players for table in tables} == set(game.players)
    assert not any(map(unfamiliar_rules, tables))
    drawn = [table.rules for table in tables]
    for name, schema in game.options.schemas().items():
        if name not in game.options.neutral and f"`{name}` changes nothing" not in game.guide:
            values = [rules[name] for rules in drawn]
            is_choice = "enum" in schema or schema.get("type") == "boolean"
            assert all(
                value in values for value in (schema["default"], *(other_values(schema) if is_choice else ()))
            ), name
            assert any(value != schema["default"] for value in values), name
