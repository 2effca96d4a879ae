"""The games' recipes, as values and as a commented config to start from."""

import json
import re
import textwrap
import tomllib
from collections import defaultdict
from importlib.resources import files
from typing import Any

import tomli_w

from kortspill.envs.engine.registry import find_listing, listings
from kortspill.envs.spec.game import Game
from kortspill.training.config.schema import FORMAT_VERSION, TrainConfig

HEADER = re.compile(r"^\[(\w+)\]\n", re.MULTILINE)


def reference_of(name: str) -> str:
    """What names this game in a new process: `module:GAME`, unless it is installed."""
    listing = find_listing(name)
    return name if listing in listings() else f"{listing.rules}:{listing.attribute}"


def _text(game: Game) -> str:
    recipe = files("kortspill.configs") / f"{game.name}.toml"
    if recipe.is_file():
        return recipe.read_text(encoding="utf-8")
    return tomli_w.dumps({"format_version": FORMAT_VERSION, "game": reference_of(game.name)})


def recipe_values(game: Game) -> dict[str, Any]:
    return tomllib.loads(_text(game))


def commented_recipe(game: Game) -> str:
    """The recipe, and as comments every key and house rule that it leaves at its default."""
    top, *rest = HEADER.split(_text(game))
    sections = defaultdict(str, {"": top, "rules": "", **dict(zip(rest[::2], rest[1::2], strict=True))})
    schemas = TrainConfig.schemas() | {f"rules.{name}": one for name, one in game.options.schemas().items()}
    for dotted, schema in schemas.items():
        section, _, key = dotted.rpartition(".")
        if dotted != "rules" and not re.search(rf"^{key} *=", sections[section], re.MULTILINE):
            meaning = textwrap.fill(schema["description"], 120, initial_indent="# ", subsequent_indent="# ")
            setting = f"\n# {key} = {_inline(schema['default'])}" if schema.get("default") is not None else ""
            meaning = meaning if setting else meaning.replace("# ", f"# {key}: ", 1)
            sections[section] = f"{sections[section].rstrip()}\n\n{meaning}{setting}"
    return "\n".join(f"[{name}]\n" * bool(name) + f"{text.strip()}\n" for name, text in sections.items())


def _inline(value: Any) -> str:
    """A TOML value on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_inline(one)}" for key, one in value.items()) + "}"
    return json.dumps(value)
