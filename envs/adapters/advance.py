"""All of a batch's step in one compiled loop.

It takes a few games through every stage before the next few, so that each record is fetched from memory once.
"""

from functools import cache
from typing import Any

import numba
import numpy as np

from kortspill.envs.engine.kernels import CELLS, INDEXES, MASKS, NO_MOVE, ORIGINS, PLAN, kernels_of
from kortspill.envs.jit.callers import compile_caller
from kortspill.envs.jit.compiler import Kernel, array_of
from kortspill.envs.rulekit.flow import copy
from kortspill.envs.spec.features import Layout
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.spec.records import Ints, Records, dtype_of

AT_ONCE = 16


def _advance(
    step: Kernel,
    pay: Kernel,
    start: Kernel,
    mask: Kernel,
    observe: Kernel,
    states: Records,
    rows: Ints,
    moves: Ints,
    masks: Mask,
    skip_forced: bool,
    dealing: Any,
    observing: Any,
    out: Any,
) -> int:
    """Return NO_MOVE, or, with nothing changed, the first game whose move is illegal."""
    template, origin, payoffs = dealing
    scratch, cells, steps, entries = observing
    observations, shown_masks, seats, rewards, done, truncated = out
    for row in rows:
        if not (0 <= moves[row] < masks.shape[1] and masks[row, moves[row]]):
            return int(row)
    for first in range(0, len(rows), AT_ONCE):
        some = slice(first, first + AT_ONCE)
        step(states, rows[some], moves[some], masks, skip_forced)
        for row in rows[some]:
            s, alone = states[row], rows[row : row + 1]
            done[row], truncated[row] = s.over, s.over and s.capped
            if s.over:
                pay(states, alone, payoffs)
                copy(s.origin, origin[0])
                origin[0, 3] += 1
                start(states, alone, origin, template)
                mask(states, alone, masks)
            for seat in range(rewards.shape[1]):
                rewards[row, seat] = payoffs[0, seat] if done[row] else 0
            seats[row] = s.actor
            copy(masks[row, : shown_masks.shape[1]], shown_masks[row])
        observe(states, rows[some], seats[some], scratch, cells, steps, entries, observations[some])
    return NO_MOVE


@cache
def advance_of(game: Game, layout: Layout) -> Kernel:
    kernels, states = kernels_of(game), array_of(dtype_of(game.state))
    grid, flags = array_of(np.float32, 2), array_of(np.bool_)
    groups = (
        (states, ORIGINS, array_of(np.float64, 2)),
        (array_of(dtype_of(game.knowledge)), CELLS, *PLAN),
        (grid, MASKS, INDEXES, grid, flags, flags),
    )
    called = kernels.step, kernels.pay, kernels.start, kernels.mask, kernels.observe(layout)
    signature = states, INDEXES, INDEXES, MASKS, numba.boolean, *map(numba.types.Tuple, groups)
    return compile_caller(_advance, called, signature, game.name, "advance")
