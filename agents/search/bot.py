"""`search:BOT` and `master:BOT`: try moves on redeals of what the seat cannot see, and let BOT play on from each.

The search starts from the seat's view, so it cannot know more than the seat does.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.agents.external.faults import BotError
from kortspill.agents.heuristic.bot import RuleBot, best_strategy
from kortspill.agents.search.budget import Budget
from kortspill.agents.search.python_rollouts import search_in_python
from kortspill.agents.search.searcher import Network, Searcher
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.rulekit.rng import next_uint32
from kortspill.envs.spec import Ints, Mask
from kortspill.envs.views.view import Position, read_view, write_view

# It is raised when the search comes to play differently.
VERSION = 2


class Appraisal(NamedTuple):
    better: int  # the move that the search would make
    gain: float  # of that move, in the unit that `gain_unit` names. It is 0 unless the search is sure of it.


class SearchBot(Bot):
    def __init__(self, name: str, base: Bot, budget: Budget, seed: int | None) -> None:
        super().__init__(name, base.game, seed)
        self.base, self.budget, self.home, self.listens = base, budget, base.home, base.listens

    @property
    def quick(self) -> Bot:
        return self.base

    @property
    def version(self) -> int:
        return VERSION - 1 + self.base.version

    @cached_property
    def searcher(self) -> Searcher | None:
        """None if only Python can run the bot."""
        from kortspill.agents.neural.bot import TrainedBot
        from kortspill.agents.neural.compiled.forward import ForwardPass

        base = self.base
        if isinstance(base, TrainedBot) and not base.has_own_network:
            checkpoint = base.checkpoint
            metadata = checkpoint.metadata
            forward = ForwardPass(metadata.layers, metadata.shapes, checkpoint.weights)
            return Searcher(self.game, Network(metadata, forward), self.budget)
        if isinstance(base, RuleBot):
            return Searcher(self.game, base.strategy_name, self.budget)
        # A redeal has no past to tell, and the real one holds the other seats' secrets. So a listener sits out.
        return Searcher(self.game, best_strategy(self.game), self.budget) if base.listens else None

    def at(self, variant: Variant) -> "SearchBot":
        """The bot that does the searching at this table."""
        return self

    def untrained(self, variant: Variant) -> str | None:
        return self.base.untrained(variant)

    def reset(self) -> None:
        self.base.reset()

    def on_events(self, events: Sequence[Mapping[str, Any]]) -> None:
        self.base.on_events(events)

    def see_end(self, tables: Tables, rows: Rows, seats: Rows) -> None:
        self.base.see_end(tables, rows, seats)

    def answer(self, position: Position) -> int:
        next_uint32(self._rng[0])
        return self._search(position, self.base.answer(position), self._rng[0])

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        moves = self.base.choose(tables, rows)
        for index in np.flatnonzero(np.count_nonzero(tables.masks[rows], axis=1) > 1).tolist():
            position = read_view(write_view(tables, rows[index], tables.actor(rows[index])))
            try:
                # The rng is only read: the bots draw as they would have with no search, which keeps games comparable.
                moves[index] = self._search(position, int(moves[index]), tables.states["bot_rng"][rows[index]])
            except BotError as error:
                # That row was the rollout's, and none of these.
                error.row = None
                raise
        return moves

    def appraise(self, position: Position, move: int) -> Appraisal:
        """The gain is measured on other redeals than those that chose the better move, which would flatter it."""
        better = self.answer(position)
        legal = _legal(position)
        if better == move or not (self.searcher and legal[move] and legal[better]):
            return Appraisal(better, 0.0)
        next_uint32(self._rng[0])
        return Appraisal(better, self.searcher.gain(position.tables.states, legal, move, better, self._rng[0]))

    def _search(self, position: Position, base_move: int, rng: Ints) -> int:
        legal = _legal(position)
        if legal.sum() < 2 or not legal[base_move]:
            return base_move
        if self.searcher:
            return self.searcher.move(position.tables.states, legal, base_move, rng)
        return search_in_python(self.base, self.budget.in_python, position.tables, legal, base_move, rng)


def _legal(position: Position) -> Mask:
    """A view's own list of legal moves may differ from the rules'."""
    position.tables.refresh(position.tables.rows)
    legal: Mask = position.mask & position.tables.masks[0]
    return legal
