"""What an export tells its reader: the README and the modules' type declarations."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from jinja2 import StrictUndefined, Template

from kortspill.agents.export.fields import fixed_rules, unknown_kinds
from kortspill.agents.export.kit import Kit
from kortspill.agents.export.recording import RecordedGame
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.schema import view_schema
from kortspill.envs.views.view import View

# The others have the same name in TypeScript.
SIMPLE_TYPES = {"integer": "number", "array": "unknown[]"}


def write_readme(kit: Kit, games: list[RecordedGame], targets: list[str], has_site: bool) -> str:
    example = ",\n".join(f"  {name}: {json.dumps(value)}" for name, value in _example(kit, games).items())
    trained = kit.checkpoint and kit.checkpoint.metadata
    added = {"targets": targets, "has_site": has_site}
    return _render("README.md", kit, example=example, trained=trained, raw=unknown_kinds(kit.game), **added)


def _example(kit: Kit, games: list[RecordedGame]) -> View:
    """The first view with a choice, without what it can do without."""
    views = [decision["view"] for game in games for decision in game["decisions"]]
    view = next((view for view in views if len(view["legal"]) > 1), views[0]) | {"rules": kit.variant.changed_rules}
    for name, field in shown_fields(kit.game.knowledge).items():
        default = [field.shown.default] * kit.variant.players if field.shown.by_seat else field.shown.default
        is_optional = field.shown.memory or field.shown.derived or name == "to_move" or view[name] == default
        if is_optional and name not in kit.fields_to_give:
            del view[name]
    return view


def write_declarations(kit: Kit) -> dict[str, str]:
    """By file. A table's views have every key, and those that an app gives to the bot may leave some out."""
    game, schema = kit.game, view_schema(kit.game)
    named = {"Move": game.moves.names, "Card": game.cards.names, "BotName": tuple(kit.bots)}
    types = _Types(named, schema.get("$defs", {}))
    given = schema | {"required": [*schema["required"], *kit.fields_to_give, "legal"]}
    rules = schema["properties"]["rules"]
    whole = schema | {
        "properties": schema["properties"] | {"rules": {"type": "Rules"}},
        "required": schema["properties"],
    }
    details: dict[str, dict[str, None]] = {}
    for kind in game.events.kinds:
        if kind.detail:
            details.setdefault(kind.detail, {}).update(dict.fromkeys([*map(json.dumps, kind.values)] or ["number"]))
    aliases = {name: _union(names) for name, names in named.items()}
    aliases["BotName"] += " | `skill@${number}`" * kit.has_dial
    of_game = {
        "rules": types.of(rules | {"required": rules["properties"]}),
        "kinds": _union(dict.fromkeys(kind.name for kind in game.events.kinds)),
        "causes": _union(dict.fromkeys(cause.name for cause in game.events.causes)),
        "details": {key: " | ".join(choices) for key, choices in details.items()},
    }
    return {
        "game.d.mts": _render("game.d.mts", kit, named=aliases, view=types.of(whole), **of_game),
        "bot.d.mts": _render("bot.d.mts", kit, named=aliases, view=types.of(given)),
    }


def _render(name: str, kit: Kit, **values: Any) -> str:
    values |= {"kit": kit, "game": kit.game, "variant": kit.variant, "fixed": fixed_rules(kit.game)}
    text = files(__package__).joinpath(f"{name}.jinja").read_text(encoding="utf-8")
    return str(Template(text, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True).render(values))


def _union(values: Any) -> str:
    return " | ".join(map(json.dumps, values))


class _Types:
    """TypeScript for the part of JSON Schema that views use."""

    def __init__(self, named: Mapping[str, tuple[str, ...]], definitions: Mapping[str, Any]) -> None:
        self._aliases = {names: alias for alias, names in named.items()}
        self._definitions = definitions

    def of(self, schema: Mapping[str, Any], indent: str = "") -> str:
        match schema:
            case {"$ref": reference}:
                return self.of(self._definitions[reference.rpartition("/")[2]], indent)
            case {"anyOf": choices}:
                return " | ".join(self.of(choice, indent) for choice in choices)
            case {"const": value}:
                return json.dumps(value)
            case {"enum": values}:
                names = tuple(value for value in values if value is not None)
                return self._aliases.get(names, _union(names)) + " | null" * (None in values)
            case {"items": items}:
                return f"ReadonlyArray<{self.of(items, indent)}>"
            case {"properties": properties}:
                members = (self._member(name, schema, indent + "  ") for name in properties)
                return f"{{\n{''.join(members)}{indent}}}"
            case {"propertyNames": keys, "additionalProperties": values}:
                return f"Partial<Record<{self.of(keys, indent)}, {self.of(values, indent)}>>"
        name: str = schema.get("type", "unknown")
        return SIMPLE_TYPES.get(name, name)

    def _member(self, name: str, owner: Mapping[str, Any], indent: str) -> str:
        schema, mark = owner["properties"][name], "" if name in owner.get("required", ()) else "?"
        comment = f"{indent}/** {' '.join(schema['description'].split())} */\n" if "description" in schema else ""
        return f"{comment}{indent}{name}{mark}: {self.of(schema, indent)};\n"
