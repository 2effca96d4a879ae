"""A game's `RESTRAINT`, which clears the legal moves that a player would call absurd. Python and the kit share it."""

from functools import cache

import numpy as np

from kortspill.envs.engine.kernels import CELLS, INDEXES, MASKS, PLAN, kernels_of
from kortspill.envs.engine.registry import for_bots
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.jit.callers import compile_caller
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel, rule
from kortspill.envs.rulekit.flow import copy, total
from kortspill.envs.spec import Floats, Game, Ints, Knowledge, Mask
from kortspill.envs.spec.features import Layout
from kortspill.envs.spec.records import Records, blank, dtype_of
from kortspill.envs.views.view import Position


def has_restraint(game: Game) -> bool:
    return for_bots(game, "RESTRAINT") is not None


def restrained_masks(tables: Tables, rows: Rows) -> Mask:
    """What the restraint leaves of the actor's legal moves at each of these tables, as a new array."""
    loop = _loop(tables.game)
    if loop is None:
        plain: Mask = tables.masks[rows]
        return plain
    narrowed = np.empty((len(rows), tables.masks.shape[1]), np.int8)
    scratch = blank(tables.game.knowledge), np.zeros((2, 1), np.int64)
    loop(tables.states, np.ascontiguousarray(rows, np.int64), tables.masks, *scratch, narrowed)
    return narrowed


def observe_restrained(tables: Tables, rows: Rows, layout: Layout, observations: Floats) -> Mask:
    """As `restrained_masks`, and write the actors' observations too. What each knows is then worked out only once."""
    narrowed = np.empty((len(rows), tables.masks.shape[1]), np.int8)
    knowledge, cells, *plan = tables.observing(layout)
    scratch = knowledge, cells, np.zeros((2, 1), np.int64)
    rows = np.ascontiguousarray(rows, np.int64)
    _observing_loop(tables.game)(tables.states, rows, tables.masks, *scratch, *plan, observations, narrowed)
    return narrowed


def restrained_mask(position: Position) -> Mask:
    """What the restraint leaves of a view's legal moves, as a new array."""
    narrowed = position.mask.copy()
    if has_restraint(position.variant.game):
        narrow_kernel(position.variant.game)(position.knowledge, position.mask, narrowed)
    return narrowed


def narrow_loop(game: Game) -> Kernel:
    restrain = for_bots(game, "RESTRAINT") or _leave_all

    def narrow(knowledge: Records, mask: Mask, narrowed: Mask) -> None:
        copy(mask, narrowed)
        if total(mask) > 1:
            restrain(knowledge[0], narrowed)
            # A view that is written by hand may list other moves than the rules allow.
            for move in range(len(mask)):
                narrowed[move] &= mask[move]
            if not total(narrowed):
                copy(mask, narrowed)

    return narrow


@rule
def _leave_all(k: Knowledge, mask: Mask) -> None:
    return


@cache
def narrow_kernel(game: Game) -> Kernel:
    signature = array_of(dtype_of(game.knowledge)), array_of(np.int8), array_of(np.int8)
    return compile_kernel(narrow_loop(game), signature, game.name)


def _narrow_all(
    know: Kernel, narrow: Kernel, states: Records, rows: Ints, masks: Mask, knowledge: Records, scratch: Ints, out: Mask
) -> None:
    # One reused record stays in the processor's cache, where an array of them would not.
    row, seat = scratch[0], scratch[1]
    for index in range(len(rows)):
        row[0], seat[0] = rows[index], states[rows[index]].actor
        if total(masks[rows[index]]) > 1:
            know(states, row, seat, knowledge)
        narrow(knowledge, masks[rows[index]], out[index])


@cache
def _loop(game: Game) -> Kernel | None:
    if not has_restraint(game):
        return None
    states, knowledge = array_of(dtype_of(game.state)), array_of(dtype_of(game.knowledge))
    signature = states, INDEXES, MASKS, knowledge, array_of(np.int64, 2), MASKS
    return compile_caller(_narrow_all, (kernels_of(game).know, narrow_kernel(game)), signature, game.name, "narrow_all")


def _observe_all(
    know: Kernel,
    narrow: Kernel,
    encode: Kernel,
    states: Records,
    rows: Ints,
    masks: Mask,
    knowledge: Records,
    cells: Ints,
    scratch: Ints,
    steps: Records,
    entries: Records,
    observations: Floats,
    out: Mask,
) -> None:
    row, seat = scratch[0], scratch[1]
    for index in range(len(rows)):
        row[0], seat[0] = rows[index], states[rows[index]].actor
        know(states, row, seat, knowledge)
        encode(cells, steps, entries, seat[0], observations[index])
        narrow(knowledge, masks[rows[index]], out[index])


@cache
def _observing_loop(game: Game) -> Kernel:
    states, knowledge, kernels = array_of(dtype_of(game.state)), array_of(dtype_of(game.knowledge)), kernels_of(game)
    signature = states, INDEXES, MASKS, knowledge, CELLS, array_of(np.int64, 2), *PLAN, array_of(np.float32, 2), MASKS
    called = kernels.know, narrow_kernel(game), kernels.encode
    return compile_caller(_observe_all, called, signature, game.name, "observe_all")
