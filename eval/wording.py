"""Results in words, for the terminal and the report alike."""

import json
from typing import Any, Protocol

from kortspill.common.errors import amount
from kortspill.envs.engine.variant import Variant
from kortspill.eval.statistics import Interval


class Played(Protocol):
    @property
    def game(self) -> str: ...
    @property
    def players(self) -> int: ...
    @property
    def rules(self) -> dict[str, Any]: ...
    @property
    def games(self) -> int: ...


def estimate(value: float, interval: Interval, style: str = ".1%") -> str:
    return f"{value:{style}} ({interval[0]:{style}} to {interval[1]:{style}})"


def table_in_words(variant: Variant) -> str:
    rules = ", ".join(f"{name}={json.dumps(value)}" for name, value in variant.changed_rules.items())
    return f"{variant.game.title}, {variant.players} players, {rules or 'default rules'}"


def setting(result: Played) -> str:
    return f"{table_in_words(Variant.of(result.game, result.players, result.rules))}, {amount(result.games, 'game')}"


def seat_names(players: int) -> list[str]:
    return [*(f"{steps} left of the dealer" for steps in range(1, players)), "the dealer"]


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.1f} {unit}"
