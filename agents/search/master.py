"""The shipped `master` of a game in which it has a network of its own for the default rules."""

from functools import cache

import numpy as np

from kortspill.agents.search.bot import Appraisal, SearchBot
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import Game, Ints
from kortspill.envs.spec.records import CELL, cell_of, dtype_of, rule_fields, whole_settings
from kortspill.envs.views.view import Position


@cache
def default_rules(game: Game) -> Ints:
    """A row for each cell of a state that holds a house rule which changes play: its number, and its default."""
    names = [name for name in whole_settings(game.options) if name not in game.options.neutral]
    cells = [cell_of(game.state, f"rules.{name}") for name in names]
    for name in rule_fields(game.state):
        first = cell_of(game.state, name)
        cells += range(first, first + dtype_of(game.state)[name].itemsize // CELL().itemsize)
    return np.stack([cells, Variant.of(game).template.view(CELL)[cells]], axis=1)


class Master(SearchBot):
    def __init__(self, usual: SearchBot, at_defaults: SearchBot, seed: int | None) -> None:
        super().__init__(usual.name, usual.base, usual.budget, seed)
        self._usual, self._at_defaults = usual, at_defaults

    def at(self, variant: Variant) -> SearchBot:
        cells, defaults = default_rules(self.game).T
        return self._at_defaults if (variant.template.view(CELL)[cells] == defaults).all() else self._usual

    def answer(self, position: Position) -> int:
        return self.at(position.variant).answer(position)

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        return self.at(tables.variant).choose(tables, rows)

    def appraise(self, position: Position, move: int) -> Appraisal:
        return self.at(position.variant).appraise(position, move)
