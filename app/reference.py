"""A game's guide and house rules, as players are shown them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import tomlkit

from kortspill.common.settings import Settings, allowed_values
from kortspill.envs.engine.registry import find_listing
from kortspill.envs.spec import Game

GUIDE_SECTIONS = ("Rules", "Rulings", "Moves", "Payoff")


def guide(game: Game) -> dict[str, str]:
    """The sections that its author wrote, by title."""
    parts = re.split(r"^## (.+)\n", game.guide, flags=re.MULTILINE)
    missing = {title: f"The game's guide has no section `## {title}`." for title in GUIDE_SECTIONS}
    return missing | {title.strip(): text.strip() for title, text in zip(parts[1::2], parts[2::2], strict=True)}


def page(game: Game, titles: Iterable[str]) -> str:
    """A heading and these sections of the guide, as Markdown."""
    aliases = find_listing(game.name).aliases
    lead = f"`{game.name}`, for {game.players[0]} to {game.players[-1]} players ({game.default_players} by default)."
    lead += f" Also known as {', '.join(aliases)}." if aliases else ""
    texts = guide(game)
    return f"# {game.title}\n\n{lead}\n" + "".join(f"\n## {title}\n\n{texts[title]}\n" for title in titles)


def as_toml(value: Any) -> str:
    """A setting's value as one would type it."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        value = table
    return "" if value is None else str(tomlkit.item(value).as_string())


def setting_rows(settings: type[Settings], last: Iterable[str] = ()) -> Iterator[tuple[str, str, str, str]]:
    """Each setting's name, default, allowed values and meaning."""
    for name, schema in sorted(settings.schemas().items(), key=lambda item: item[0] in last):
        meaning = " ".join(schema.get("description", "").split())
        yield name, as_toml(schema.get("default")), allowed_values(schema), meaning
