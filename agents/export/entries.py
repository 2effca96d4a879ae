"""What is linked into a kit's core: the border, and a game's own rules behind it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from kortspill.agents.export.core.game import Ask
from kortspill.agents.export.core.manners import Manners
from kortspill.agents.export.core.requests import GENERATOR_CELLS, kortspill_core
from kortspill.agents.heuristic.bot import strategies
from kortspill.agents.neural.restraint import narrow_loop
from kortspill.agents.search.core import ORIGIN
from kortspill.agents.search.game_rules import guess_loop, score_loop
from kortspill.envs.engine import kernels
from kortspill.envs.engine.variant import REFUSAL_NUMBERS
from kortspill.envs.hosting.manners import begin_trial, end_trial, keep_report, settle_slips, unnoticed_slips
from kortspill.envs.jit.addresses import array_at
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.portable import Address, Entry
from kortspill.envs.jit.primitives import scratch
from kortspill.envs.spec import NONE, Game
from kortspill.envs.spec.records import dtype_of

INT8, INT64, REAL = np.dtype(np.int8), np.dtype(np.int64), np.dtype(np.float64)
INT64_BYTES = INT64.itemsize

Rule = Callable[..., int]


@cache
def entries_of(game: Game) -> list[Entry]:
    """Each is compiled and cached apart. All games share the first, and those on one engine the last two."""
    functions = kortspill_core, _set_up(game), _manners(game), _rules(game)
    return [Entry(function.__name__, function) for function in functions]


@rule
def _nothing(first: Any, second: Any = 0, third: Any = 0) -> int:
    return NONE


def _one_of(rules: Sequence[Rule]) -> Rule:
    """A rule that calls the one with a given number."""
    first = rules[0]
    rest = _one_of(rules[1:]) if len(rules) > 1 else None

    def only(which: int, k: Any, given: Any, numbers: Any) -> int:
        return first(k, given, numbers)

    def either(which: int, k: Any, given: Any, numbers: Any) -> int:
        return first(k, given, numbers) if which == 0 else later(which - 1, k, given, numbers)

    later = rest or only
    return rule(either if rest else only)


def _set_up(game: Game) -> Rule:
    state_type, knowledge_type = dtype_of(game.state), dtype_of(game.knowledge)
    check, prepare = game.check or _nothing, game.prepare or _nothing
    derive = _one_of([game.derive or _nothing, *(preview.rule for preview in game.previews)])

    def kortspill_set_up(ask: int, which: int, state: Address, knowledge: Address, numbers: Address) -> int:
        s, given = array_at(state, (1,), state_type)[0], array_at(numbers, (REFUSAL_NUMBERS,), INT64)
        for index in range(REFUSAL_NUMBERS):
            given[index] = 0
        if ask == Ask.DERIVE:
            return derive(which, array_at(knowledge, (1,), knowledge_type)[0], s, given)
        refusal = check(s, given)
        if refusal == NONE:
            prepare(s)
        return refusal

    return kortspill_set_up


def _manners(game: Game) -> Rule:
    state_type = dtype_of(game.state)
    # A game's `penalise` need not be a rule. Its kit then lets nobody catch a slip.
    can_catch = hasattr(game.penalise, "registration")
    penalise: Callable[..., Any] = game.penalise if game.penalise and can_catch else _nothing

    def kortspill_manners(ask: int, seat: int, given: int, state: Address, reals: Address) -> int:
        s = array_at(state, (1,), state_type)[0]
        if ask == Manners.REPORT:
            keep_report(s, seat, given, array_at(reals, (1,), REAL)[0])
        elif ask == Manners.BEGIN_TRIAL:
            begin_trial(s, seat, given)
        elif ask == Manners.END_TRIAL:
            end_trial(s, seat)
        elif ask == Manners.CATCH:
            penalise(s, seat, settle_slips(s, seat))
        return unnoticed_slips(s, seat) if can_catch else 0

    return kortspill_manners


def _rules(game: Game) -> Rule:
    state_type, knowledge_type, move_count = dtype_of(game.state), dtype_of(game.knowledge), len(game.moves)
    loops = kernels.start_loop, kernels.mask_loop, kernels.step_loop, kernels.know_loop, kernels.pay_loop
    start, refresh, step, know, pay, narrow = (rule(loop(game)) for loop in (*loops, narrow_loop))
    redeal, guess = (rule(loop(game)) for loop in (kernels.redeal_loop, guess_loop))
    score: Rule = rule(score_loop(game))
    choose = _one_of(list(strategies(game).values()))

    def kortspill_rules(
        ask: int, which: int, state: Address, knowledge: Address, mask: Address, numbers: Address
    ) -> int:
        states, known = array_at(state, (1,), state_type), array_at(knowledge, (1,), knowledge_type)
        masks, space = array_at(mask, (1, move_count), INT8), scratch(2, 1)
        rows, given = space[0], space[1]
        rows[0], given[0] = 0, which
        if ask in (Ask.STEP.value, Ask.PLAY_ON.value):
            step(states, rows, given, masks, ask == Ask.PLAY_ON)
        elif ask == Ask.KNOW:
            know(states, rows, given, known)
        elif ask == Ask.CHOOSE:
            return choose(which, known[0], masks[0], array_at(numbers, (GENERATOR_CELLS,), INT64))
        elif ask == Ask.RESTRAIN:
            narrow(known, masks[0], array_at(numbers, (move_count,), INT8))
        elif ask == Ask.PAY:
            pay(states, rows, array_at(numbers, (1, states[0].players + 0), REAL))
        elif ask == Ask.SCORE:
            return score(states, rows, which >> 1, which & 1 == 1, array_at(numbers, (1, states[0].players + 0), REAL))
        else:
            if ask == Ask.REDEAL:
                given[0] = states[0].actor
                redeal(states, rows, given, array_at(numbers + ORIGIN * INT64_BYTES, (1, GENERATOR_CELLS), INT64))
                guess(states, rows)
            elif ask == Ask.DEAL:
                start(states, rows, array_at(numbers, (1, GENERATOR_CELLS), INT64), states)
            refresh(states, rows, masks)
        return NONE

    return kortspill_rules
