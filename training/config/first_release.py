"""The configs of runs that the first release began, in today's terms."""

from collections.abc import Mapping
from typing import Any

from kortspill.agents.naming import frozen_name
from kortspill.envs.spec import Game

BOT_KEYS = ("start_from", "opponents.bots", "teacher.bot", "evaluation.opponents")


def upgraded(saved: Mapping[str, Any], game: Game) -> dict[str, Any]:
    """A run's config names every key, so one without `restraint` is of the first release."""
    values = dict(saved)
    if "restraint" in values:
        return values
    for dotted in BOT_KEYS:
        section, _, key = dotted.rpartition(".")
        if not section and key in values:
            values[key] = frozen(values[key], game)
        elif isinstance(inner := values.get(section), Mapping) and key in inner:
            values[section] = {**inner, key: frozen(inner[key], game)}
    return values | {"restraint": False}


def frozen(bots: Any, game: Game) -> Any:
    """A bot's name or a list of them, with `hard-v1` for `hard`."""
    if isinstance(bots, list):
        return [frozen(bot, game) for bot in bots]
    return frozen_name(bots, game) if isinstance(bots, str) else bots
