"""A game with its player count and house rules, checked once."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from kortspill.common.errors import KortspillError, whole_number
from kortspill.envs.engine.registry import find_game
from kortspill.envs.spec import NONE, Game, Names, Numbers, Options
from kortspill.envs.spec.records import Records, blank, rule_fields, whole_settings
from kortspill.envs.spec.spaces import Spaces

Rules = Mapping[str, Any]

REFUSAL_NUMBERS = 8


@lru_cache(maxsize=1024)
def _warn_once(remark: str) -> None:
    logging.getLogger("kortspill").warning(remark)


@dataclass(frozen=True, eq=False)
class Variant:
    game: Game
    players: int
    options: Options

    @classmethod
    def of(
        cls, game: str | Game, players: int | None = None, rules: Rules | None = None, *, quiet: bool = False
    ) -> "Variant":
        """The game's remarks on these house rules are logged, unless `quiet`: for rules that no user has chosen."""
        if not isinstance(game, Game):
            game = find_game(game)
        if players is None:
            players = game.default_players
        players = whole_number(f"The number of players in {game.name}", players, game.players[0], game.players[-1])
        options = game.options.parse({} if rules is None else rules, f"{game.name} house rule")
        options.check(players)
        variant = cls(game, players, options)
        # Making the template runs the game's own check.
        variant.template  # noqa: B018
        for remark in () if quiet else options.remarks():
            _warn_once(f"{game.title}: {remark}")
        return variant

    def __deepcopy__(self, memo: object) -> "Variant":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process looks the game up, and so shares its compiled code.
        return partial(Variant.of, quiet=True), (self.game.name, self.players, self.rules)

    @property
    def rules(self) -> dict[str, Any]:
        """Every house rule, as JSON."""
        return self.options.model_dump(mode="json")

    @property
    def changed_rules(self) -> dict[str, Any]:
        return self.options.model_dump(mode="json", exclude_defaults=True)

    def spaces(self, env_version: int | None = None) -> Spaces:
        """Those of this version, or without one the oldest that can hold this table."""
        game = self.game
        lacks = [*(older.lacks(self.players, self.options) for older in game.older_spaces), None]
        if env_version is None:
            return game.spaces[lacks.index(None)]
        version = whole_number(f"The env_version of {game.name}", env_version, 0, len(lacks) - 1)
        if lacks[version]:
            raise KortspillError(
                f"In env_version {version} of {game.name}, the observation and the moves have no place for "
                f"{lacks[version]}. This table needs env_version {lacks.index(None, version)}."
            )
        return game.spaces[version]

    @cached_property
    def template(self) -> Records:
        """One state before the deal."""
        states = unprepared(self.game, self.players, self.options)
        # Uncompiled, so that a mistake is told at once.
        numbers = np.zeros(REFUSAL_NUMBERS, np.int64)
        if self.game.check and (refusal := self.game.check(states[0], numbers)) != NONE:
            named = {"players": self.players, **self.rules}
            raise KortspillError(self.game.refusals[refusal].format(*numbers.tolist(), **named))
        if self.game.prepare:
            self.game.prepare(states[0])
        return states


def unprepared(game: Game, players: int, options: Options) -> Records:
    """One blank state with the players and the house rules, as the game's `check` and `prepare` take it."""
    states = blank(game.state)
    states["players"] = players
    for name in whole_settings(type(options)):
        states["rules"][name] = getattr(options, name)
    for name, field in rule_fields(game.state).items():
        value = getattr(options, name)
        if isinstance(kind := field.shown.kind, Names | Numbers) and np.size(value) > kind.longest:
            raise KortspillError(f"The house rule {name!r} lists {len(value)}, and the limit is {kind.longest}.")
        field.load(value, states[0], players)
    options.prepare(states[0], players)
    return states
