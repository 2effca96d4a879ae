"""From a network's logits to a move. Python and the kit both choose with these rules."""

import math
from functools import cache

import numba
import numpy as np

from kortspill.envs.engine.kernels import INDEXES, MASKS
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel, rule
from kortspill.envs.rulekit.rng import uniform
from kortspill.envs.spec import NONE, Floats, Ints, Mask

# Taken from the logits of the moves that a bot never learned.
LAST_RESORT = 1000
# The random numbers of one choice.
FOR_MOVE, FOR_MISS, FOR_NEAR_MOVE, DRAWS = range(4)


@rule
def draw_numbers(rng: Ints, temperature: float, near_miss: float, draws: Floats) -> None:
    """Only those that the choice needs, so that a bot which always makes its best move leaves `rng` as it is."""
    draws[FOR_MOVE] = uniform(rng) if temperature > 0 else 0
    draws[FOR_MISS] = uniform(rng) if near_miss > 0 else 1
    draws[FOR_NEAR_MOVE] = uniform(rng) if near_miss > 0 else 0


@rule
def write_logits(outputs: Floats, unlearned_start: int, unlearned_stop: int, logits: Floats) -> None:
    """For all the game's moves, from the `outputs` of a network that may be older than some."""
    for move in range(len(logits)):
        logits[move] = outputs[move] if move < len(outputs) else -LAST_RESORT
    for move in range(unlearned_start, min(unlearned_stop, len(outputs))):
        logits[move] -= LAST_RESORT


@rule
def _best(logits: Floats, mask: Mask) -> int:
    best = NONE
    for move in range(len(mask)):
        if mask[move] and (best == NONE or logits[move] > logits[best]):
            best = move
    return best


@rule
def write_odds(logits: Floats, mask: Mask, temperature: float, odds: Floats) -> float:
    """Write what each move's probability is in proportion to, and return the sum."""
    highest, total = logits[_best(logits, mask)], 0.0
    for move in range(len(mask)):
        odds[move] = math.exp(float(logits[move] - highest) / temperature) if mask[move] else 0
        total += odds[move]
    return total


@rule
def pick(
    logits: Floats, mask: Mask, temperature: float, near_miss: float, margin: float, draws: Floats, odds: Floats
) -> int:
    """`odds` is working space."""
    best, left = _best(logits, mask), 0.0
    if draws[FOR_MISS] < near_miss:
        for move in range(len(mask)):
            odds[move] = mask[move] != 0 and logits[move] >= logits[best] - np.float32(margin)
            left += odds[move]
        left *= draws[FOR_NEAR_MOVE]
    elif temperature > 0:
        left = draws[FOR_MOVE] * write_odds(logits, mask, temperature, odds)
    else:
        return best
    for move in range(len(mask)):
        # Rounding can leave a little over, which the last move takes.
        if odds[move] and left >= 0:
            best, left = move, left - odds[move]
    return best


def _pick_all(
    logits: Floats,
    masks: Mask,
    temperature: float,
    near_miss: float,
    margin: float,
    rng: Ints,
    space: Floats,
    moves: Ints,
) -> None:
    for row in range(len(masks)):
        draw_numbers(rng[row], temperature, near_miss, space)
        moves[row] = pick(logits[row], masks[row], temperature, near_miss, margin, space, space[DRAWS:])


@cache
def pick_kernel() -> Kernel:
    """`pick` for each row, with the numbers from that row of `rng`. `space` has DRAWS cells more than a mask."""
    numbers = (numba.float64,) * 3
    signature = array_of(np.float32, 2), MASKS, *numbers, array_of(np.int64, 2), array_of(np.float64), INDEXES
    return compile_kernel(_pick_all, signature, "the forward pass", "pick")
