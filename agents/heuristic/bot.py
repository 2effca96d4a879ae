"""A rule-based bot: a game's strategy, compiled."""

from collections.abc import Mapping
from functools import cache, cached_property

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.envs.engine.kernels import INDEXES, MASKS, NO_MOVE, only_move
from kortspill.envs.engine.registry import for_bots
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.jit.compiler import Kernel, Source, array_of, compile_kernel
from kortspill.envs.rulekit.strategies import Strategy, any_move
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.spec.records import Floats, Ints, Records, dtype_of
from kortspill.envs.views.view import Position

TRIES = 100


def strategies(game: Game) -> Mapping[str, Strategy]:
    return {"random": any_move, **(for_bots(game, "BOTS") or {})}


def best_strategy(game: Game) -> str:
    return next(name for name in ("expert", "greedy", "random") if name in strategies(game))


@cache
def kernel_of(game: Game, strategy: Strategy) -> Kernel:
    return compile_kernel(*source_of(game, strategy))


def source_of(game: Game, strategy: Strategy) -> Source:
    def choose(knowledge: Records, rows: Ints, masks: Mask, rng: Ints, moves: Ints) -> None:
        for index in range(len(rows)):
            mask = masks[rows[index]]
            moves[index] = only_move(mask)
            if moves[index] == NO_MOVE:
                moves[index] = strategy(knowledge[index], mask, rng[rows[index]])

    signature = array_of(dtype_of(game.knowledge)), INDEXES, MASKS, array_of(np.int64, 2, "A"), INDEXES
    return Source(choose, signature, game.name, strategy.__name__)


class RuleBot(Bot):
    def __init__(self, name: str, game: Game, seed: int | None) -> None:
        super().__init__(name, game, seed)
        # A host may rename the bot.
        self.strategy_name = name

    @cached_property
    def strategy(self) -> Strategy:
        return strategies(self.game)[self.strategy_name]

    @property
    def version(self) -> int:
        versions: Mapping[str, int] = for_bots(self.game, "BOT_VERSIONS") or {}
        return versions.get(self.strategy_name, 1)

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
