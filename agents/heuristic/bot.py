"""Compiled bots. A strategy is a `@rule` that gets a seat's knowledge, its mask and rng, and returns a move."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.envs.engine.kernels import INDEXES, MASKS, NO_MOVE, only_move
from kortspill.envs.engine.registry import find_listing
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel, rule
from kortspill.envs.rulekit.rng import below, uniform
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.spec.records import Floats, Ints, Records, dtype_of
from kortspill.envs.spec.table import Knowledge
from kortspill.envs.views.view import Position

Strategy = Callable[[Any, Mask, Ints], int]

TIE_BREAK = 0.001
TRIES = 100


@rule
def any_move(k: Knowledge, mask: Mask, rng: Ints) -> int:
    count = 0
    for legal in mask:
        count += int(legal)
    skipped = below(rng, count)
    for move in range(len(mask)):
        skipped -= int(mask[move])
        if skipped < 0:
            return move
    return NO_MOVE


@rule
def _steady(k: Knowledge) -> float:
    return 0.0


def best_scoring(score: Callable[[Any, int], float], whim: Callable[[Any], float] = _steady) -> Strategy:
    """The strategy that makes the legal move with the highest `score(k, move)`.

    Each score gets a random amount of up to `whim(k)` on top, and a little more to break ties.
    """

    @rule
    def best_move(k: Knowledge, mask: Mask, rng: Ints) -> int:
        best, best_score = NO_MOVE, -np.inf
        noise = TIE_BREAK + whim(k)
        for move in range(len(mask)):
            if mask[move]:
                scored = score(k, move) + noise * uniform(rng)
                if scored > best_score:
                    best, best_score = move, scored
        return best

    return best_move


def strategies(game: Game) -> Mapping[str, Strategy]:
    return {"random": any_move, **getattr(import_module(find_listing(game.name).bots), "BOTS", {})}


@cache
def kernel_of(game: Game, strategy: Strategy) -> Kernel:
    def choose(knowledge: Records, rows: Ints, masks: Mask, rng: Ints, moves: Ints) -> None:
        for index in range(len(rows)):
            mask = masks[rows[index]]
            moves[index] = only_move(mask)
            if moves[index] == NO_MOVE:
                moves[index] = strategy(knowledge[index], mask, rng[rows[index]])

    signature = array_of(dtype_of(game.knowledge)), INDEXES, MASKS, array_of(np.int64, 2, "A"), INDEXES
    return compile_kernel(choose, signature, game.name, strategy.__name__)


class RuleBot(Bot):
    def __init__(self, name: str, game: Game, seed: int | None) -> None:
        super().__init__(name, game, seed)
        self.strategy = strategies(game)[name]

    def answer(self, position: Position) -> int:
        return int(self._moves(position.knowledge, position.tables.rows, position.mask[None], self._rng)[0])

    def weigh(self, position: Position) -> tuple[int, Floats]:
        """A strategy gives only a move, so the probabilities are its shares of many tries."""
        mask = position.mask
        if self.strategy is any_move or mask.sum() == 1:
            return self.answer(position), mask / mask.sum()
        moves = self._moves(position.knowledge.repeat(TRIES), np.zeros(TRIES, np.int64), mask[None], self._rng)
        return int(moves[0]), np.bincount(moves, minlength=len(mask)) / TRIES

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        return self._moves(tables.know(rows, tables.actors(rows)), rows, tables.masks, tables.states["bot_rng"])

    def _moves(self, knowledge: Records, rows: Rows, masks: Mask, rng: Ints) -> Rows:
        moves = np.empty(len(rows), np.int64)
        kernel_of(self.game, self.strategy)(knowledge, rows, masks, rng, moves)
        return moves
