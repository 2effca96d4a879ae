"""How families vary a game: a distribution over its player counts and house rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

# Each value with its weight, or a function of the random numbers and of what is drawn so far, `players` too.
Odds = Mapping[Any, float] | Callable[[Random, Mapping[str, Any]], Any]


@dataclass(frozen=True, kw_only=True)
class Families:
    """The rules are drawn in their order. One that is not listed keeps its default."""

    players: Mapping[int, float]
    rules: Mapping[str, Odds] = field(default_factory=dict)

    def draw(self, random: Random, fixed: Mapping[str, Any]) -> dict[str, Any]:
        """A value for `players` and for each rule, other than those that are fixed. The game may still refuse them."""
        drawn = dict(fixed)
        for name, odds in {"players": self.players, **self.rules}.items():
            if name not in fixed:
                drawn[name] = _choice(random, odds) if isinstance(odds, Mapping) else odds(random, drawn)
        return drawn

    def covers(self, name: str, value: Any) -> bool:
        """Whether a rule's value is listed, or is a number between two that are. A function covers every value."""
        odds = self.rules.get(name, {})
        if not isinstance(odds, Mapping):
            return True
        numbers = [one for one in odds if type(one) in (int, float)]
        is_between = type(value) in (int, float) and bool(numbers) and min(numbers) <= value <= max(numbers)
        return is_between or (tuple(value) if isinstance(value, list) else value) in list(odds)


def _choice(random: Random, odds: Mapping[Any, float]) -> Any:
    return random.choices(list(odds), list(odds.values()))[0]
