"""What rule-based bots are written with.

A strategy is a `@rule` that gets a seat's knowledge, its mask and a random generator, and returns a move.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from kortspill.envs.jit.compiler import rule
from kortspill.envs.rulekit.rng import below, uniform
from kortspill.envs.spec import NONE, Ints, Knowledge, Mask

Strategy = Callable[[Any, Mask, Ints], int]

TIE_BREAK = 0.001


@rule
def any_move(k: Knowledge, mask: Mask, rng: Ints) -> int:
    """The strategy that makes a legal move at random."""
    count = 0
    for legal in mask:
        count += int(legal)
    skipped = below(rng, count)
    for move in range(len(mask)):
        skipped -= int(mask[move])
        if skipped < 0:
            return move
    return NONE


@rule
def _steady(k: Knowledge) -> float:
    return 0.0


def best_scoring(score: Callable[[Any, int], float], whim: Callable[[Any], float] = _steady) -> Strategy:
    """The strategy that makes the legal move with the highest `score(k, move)`.

    Each score gets a random amount of up to `whim(k)` on top, and a little more to break ties.
    """

    @rule
    def best_move(k: Knowledge, mask: Mask, rng: Ints) -> int:
        best, best_score = NONE, -np.inf
        noise = TIE_BREAK + whim(k)
        for move in range(len(mask)):
            if mask[move]:
                scored = score(k, move) + noise * uniform(rng)
                if scored > best_score:
                    best, best_score = move, scored
        return best

    return best_move
