"""A game's guide, house rules and moves, as players and their frontends are shown them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache
from random import Random
from typing import Any

import tomlkit
from markdown_it import MarkdownIt
from pydantic_core import to_jsonable_python

from kortspill.agents.naming import has_master
from kortspill.common.settings import Settings, allowed_values
from kortspill.envs.engine.registry import find_listing
from kortspill.envs.spec import Game, Move
from kortspill.envs.spec.wording import own_fields
from kortspill.envs.views.schema import view_schema

GUIDE_SECTIONS = ("Rules", "Rulings", "Moves", "Payoff")
# A house rule is common if this share of the families' tables change it.
COMMON_SHARE, SAMPLED_TABLES = 0.2, 400
# Of a `Move`, what only bots read.
UNSHOWN = ("group", "searchable")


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


def game_entry(game: Game) -> dict[str, Any]:
    """The game in the API's list of games, without its bots."""
    return {
        "name": game.name,
        "title": game.title,
        "players": list(game.players),
        "default_players": game.default_players,
        "options": game.options.schemas(),
        "common_rules": _common_rules(game),
        "reviews": has_master(game),
        "fields": [
            {"name": name, "kind": field.shown.kind.label, "by_seat": field.shown.by_seat}
            for name, field in own_fields(game.knowledge).items()
        ],
    }


def game_details(game: Game) -> dict[str, Any]:
    texts = guide(game)
    html = MarkdownIt("js-default").render(f"{texts['Rules']}\n\n### Rulings\n\n{texts['Rulings']}")
    events = {
        "declared": game.events.are_declared,
        "kinds": [
            {key: getattr(kind, key) for key in ("name", "says", "source", "target")} for kind in game.events.kinds
        ],
        "causes": dict(game.events.causes),
    }
    moves = [*map(_what_applies, game.typed_moves)]
    return {"guide": html, "view_schema": view_schema(game), "moves": moves, "events": events}


def _what_applies(move: Move) -> dict[str, Any]:
    given = (field.name for field in fields(move) if getattr(move, field.name) != field.default)
    return {name: to_jsonable_python(getattr(move, name)) for name in given if name not in UNSHOWN}


@cache
def _common_rules(game: Game) -> list[str]:
    if game.families is None:
        return []
    random, defaults, changes = Random(0), game.options().model_dump(mode="json"), Counter[str]()
    for _ in range(SAMPLED_TABLES):
        drawn = to_jsonable_python(game.families.draw(random, {}))
        changes.update(name for name, default in defaults.items() if drawn.get(name, default) != default)
    return [name for name, count in changes.most_common() if count >= COMMON_SHARE * SAMPLED_TABLES]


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
