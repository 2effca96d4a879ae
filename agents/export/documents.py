"""What an export tells its reader: the README and the module's type declarations."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from jinja2 import StrictUndefined, Template

from kortspill.agents.export.module import fields_to_give, javascript_of, module_schema
from kortspill.agents.neural.manifest import Manifest
from kortspill.envs.views.view import View

SIMPLE_TYPES = {"integer": "number", "number": "number", "boolean": "boolean", "string": "string", "null": "null"}


def write_readme(manifest: Manifest, view: View) -> str:
    """`view` is the example."""
    example = ",\n".join(f"  {name}: {json.dumps(value)}" for name, value in view.items())
    return _render("README.md.jinja", manifest, example=example, fields_to_give=fields_to_give(manifest))


def write_declarations(manifest: Manifest) -> str:
    named = {"Move": manifest.moves, "Card": manifest.variant.game.cards.names}
    schema = module_schema(manifest)
    view = _Types(named, schema.get("$defs", {})).of(schema)
    return _render("bot.d.mts.jinja", manifest, named={name: _union(names) for name, names in named.items()}, view=view)


def _render(template: str, manifest: Manifest, **values: Any) -> str:
    values |= {"manifest": manifest, "variant": manifest.variant, "own": javascript_of(manifest.variant.game)}
    text = files(__package__).joinpath(template).read_text(encoding="utf-8")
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
        return SIMPLE_TYPES[schema["type"]]

    def _member(self, name: str, owner: Mapping[str, Any], indent: str) -> str:
        schema, mark = owner["properties"][name], "" if name in owner.get("required", ()) else "?"
        comment = f"{indent}/** {' '.join(schema['description'].split())} */\n" if "description" in schema else ""
        return f"{comment}{indent}{name}{mark}: {self.of(schema, indent)};\n"
