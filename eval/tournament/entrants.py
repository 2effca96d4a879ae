"""Who plays in a tournament, and under what rules."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from kortspill.agents.bot import Bot
from kortspill.agents.heuristic.bot import RuleBot, strategies
from kortspill.agents.loading import load_bot, variant_for
from kortspill.common.errors import KortspillError, quote, unknown
from kortspill.envs.engine.variant import Variant
from kortspill.eval.tournament.config import TournamentConfig, check_bot_count, numbered

# The frozen yardstick first, since only ratings anchored on it compare across releases.
ANCHORS = ("expert-v1", "expert", "greedy", "random")


@dataclass(frozen=True)
class Entrants:
    variant: Variant
    bots: list[Bot]
    names: list[str]
    anchor: int

    @property
    def warnings(self) -> list[str]:
        """For each bot that was not trained for these players and rules, with the name that it has here."""
        named = zip(self.names, self.bots, strict=True)
        found = ((name, bot, warning) for name, bot in named if (warning := bot.untrained(self.variant)))
        return [warning if name == bot.name else f"{name}: {warning}" for name, bot, warning in found]

    @classmethod
    def of(cls, config: TournamentConfig, given: Iterable[Any] | Mapping[str, Any]) -> Self:
        """An anchor that is not among the bots joins them."""
        if isinstance(given, str | os.PathLike) or not isinstance(given, Iterable):
            raise KortspillError(f"Give the bots as a list, such as ['expert', 'greedy'], not {quote(given)}.")
        sources = list(given.values() if isinstance(given, Mapping) else given)
        check_bot_count(len(sources))
        variant, bots = variant_for(config.game, sources, config.players, config.rules)
        names = list(given) if isinstance(given, Mapping) else [bot.name for bot in bots]
        for name in names:
            if not (isinstance(name, str) and name.strip() and name.isprintable()):
                raise KortspillError(f"A bot's name must be a line of text, not {quote(name)}.")
        names = numbered(names)
        if config.anchor in names:
            return cls(variant, bots, names, names.index(config.anchor))
        rule_based = [bot.name if isinstance(bot, RuleBot) else None for bot in bots]
        fallbacks = (name for among in (rule_based, strategies(variant.game)) for name in ANCHORS if name in among)
        anchor = (config.anchor or next(fallbacks)).casefold()
        if anchor in rule_based:
            return cls(variant, bots, names, rule_based.index(anchor))
        if anchor not in strategies(variant.game):
            raise KortspillError(unknown("anchor", config.anchor, dict.fromkeys([*names, *strategies(variant.game)])))
        return cls(variant, [*bots, load_bot(anchor, variant.game)], numbered([*names, anchor]), len(bots))
