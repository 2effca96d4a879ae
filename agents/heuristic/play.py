"""Let rule-based bots play on without a return to Python.

One table is played for many moves before the next, so that it stays in the processor's cache.
"""

from collections.abc import Sequence
from functools import cache

import numba
import numpy as np

from kortspill.agents.bot import Bot
from kortspill.agents.heuristic.bot import RuleBot, kernel_of, source_of
from kortspill.envs.engine.kernels import INDEXES, MASKS, NO_MOVE, kernels_of
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.jit.callers import compile_caller
from kortspill.envs.jit.compiler import Kernel, array_of, compiling_meanwhile
from kortspill.envs.rulekit.strategies import Strategy
from kortspill.envs.spec.fields import NONE
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.spec.records import Ints, Records, blank, dtype_of

# Bounds the work of one call, so that Ctrl-C answers.
MOST_MOVES = 256


def load_rules_and_bots(game: Game, bots: Sequence[Bot]) -> None:
    """With an empty cache, the rule-based bots are then compiled side by side with the rules."""
    _load(game, tuple(dict.fromkeys(bot.strategy for bot in bots if isinstance(bot, RuleBot))))


@cache
def _load(game: Game, strategies: tuple[Strategy, ...]) -> None:
    kernels = kernels_of(game)
    with compiling_meanwhile([source_of(game, strategy) for strategy in strategies]):
        _ = kernels.start, kernels.mask, kernels.step, kernels.pay


def play_on(tables: Tables, rows: Rows, bots: Sequence[Bot], seating: Ints, most: int = MOST_MOVES) -> None:
    """Play while a rule-based bot is to move, to the end of the deal at most. `seating[i]` is for `rows[i]`.

    The games go exactly as with `choose` and `step`, with forced moves skipped.
    """
    game = tables.game
    knowledge, rng, scratch = blank(game.knowledge), tables.states["bot_rng"], np.zeros((3, 1), np.int64)
    choosers = [kernel_of(game, bot.strategy) if isinstance(bot, RuleBot) else None for bot in bots]
    if distinct := tuple(chooser for chooser in dict.fromkeys(choosers) if chooser):
        numbers = np.array([distinct.index(chooser) if chooser else NONE for chooser in choosers], np.int64)
        data = tables.states, rows, tables.masks, rng, knowledge, scratch
        if not _loop(game, distinct)(numbers[seating], most, *data):
            # A bot's move was illegal, and this says so.
            tables.step(scratch[0], scratch[2])


@cache
def _loop(game: Game, choosers: tuple[Kernel, ...]) -> Kernel:
    def play_on(
        know: Kernel,
        step: Kernel,
        choosers: tuple[Kernel, ...],
        seating: Ints,
        most: int,
        states: Records,
        rows: Ints,
        masks: Mask,
        rng: Ints,
        knowledge: Records,
        scratch: Ints,
    ) -> bool:
        row, seat, move = scratch[0], scratch[1], scratch[2]
        for index in range(len(rows)):
            row[0], s = rows[index], states[rows[index]]
            deals = s.deals
            for _ in range(most):
                if s.over or s.deals != deals or seating[index, s.actor] == NONE:
                    break
                seat[0] = s.actor
                know(states, row, seat, knowledge)
                choosers[seating[index, s.actor]](knowledge, row, masks, rng, move)
                if step(states, row, move, masks, True) != NO_MOVE:
                    return False
        return True

    kernels = kernels_of(game)
    states, knowledge, grid = array_of(dtype_of(game.state)), array_of(dtype_of(game.knowledge)), array_of(np.int64, 2)
    signature = grid, numba.int64, states, INDEXES, MASKS, array_of(np.int64, 2, "A"), knowledge, grid
    return compile_caller(
        play_on, (kernels.know, kernels.step, choosers), signature, game.name, f"play_on{len(choosers)}"
    )
