"""The form of a game's views: as a check of one from outside, and as a JSON Schema."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import pydantic

from kortspill.common.errors import KortspillError, quote, unknown
from kortspill.envs.spec.fields import MAX_CARDS, Name
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.spelling import Speller

DEEPEST_FIELD = 4


def check_fields(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    """A view's fields but for the game, players and rules, with each name in our spelling."""
    try:
        _model(game).model_validate(given)
    except pydantic.ValidationError:
        # Only now, since views from programs need none of it.
        longest = max(MAX_CARDS, len(game.moves))
        given = {
            name: _respell(value, _speller(game, name), longest) if name in _annotations(game) else value
            for name, value in given.items()
        }
        try:
            _model(game).model_validate(given)
        except pydantic.ValidationError as error:
            raise KortspillError(_explain(error, game)) from None
    return given


def view_schema(game: Game) -> dict[str, Any]:
    """The JSON Schema of a view in our own spelling. It cannot tell whether the position is possible."""
    fields, rules = _model(game).model_json_schema(), game.options.model_json_schema()
    for name, field in shown_fields(game.knowledge).items():
        fields["properties"][name]["description"] = field.shown.doc
    fields["properties"]["legal"]["description"] = "The viewer's legal moves."
    header = {
        "game": {"const": game.name},
        "players": {"type": "integer", "minimum": game.players[0], "maximum": game.players[-1]},
        "rules": {"type": "object", "properties": rules["properties"], "additionalProperties": False},
    }
    own = {
        name: {key: value for key, value in schema.items() if key not in ("title", "default")}
        for name, schema in fields["properties"].items()
    }
    definitions = fields.get("$defs", {}) | rules.get("$defs", {})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A view of {game.title}",
        "type": "object",
        "properties": header | own,
        "required": ["game", "players", *fields["required"]],
        "additionalProperties": False,
    } | ({"$defs": definitions} if definitions else {})


@cache
def _annotations(game: Game) -> dict[str, Any]:
    legal = pydantic.conlist(Name().annotation(game.moves), max_length=len(game.moves))
    return {name: field.annotation() for name, field in shown_fields(game.knowledge).items()} | {"legal": legal}


@cache
def _model(game: Game) -> type[pydantic.BaseModel]:
    required = {name for name, field in shown_fields(game.knowledge).items() if field.required}
    fields: dict[str, Any] = {
        name: (annotation, ... if name in required else None) for name, annotation in _annotations(game).items()
    }
    return pydantic.create_model("View", __config__=pydantic.ConfigDict(extra="forbid", strict=True), **fields)


@cache
def _names(game: Game, field: str) -> tuple[str, ...]:
    """All that a field may hold as text, whatever its kind."""

    def within(schema: Any) -> Iterator[Any]:
        if isinstance(schema, Mapping):
            yield from (*schema.get("enum", ()), schema.get("const"), *schema.get("properties", ()))
        for part in schema.values() if isinstance(schema, Mapping) else schema if isinstance(schema, list) else ():
            yield from within(part)

    found = within(pydantic.TypeAdapter(_annotations(game)[field]).json_schema())
    return tuple(dict.fromkeys(name for name in found if isinstance(name, str)))


@cache
def _speller(game: Game, field: str) -> Speller:
    return Speller(_names(game, field))


def _respell(value: Any, speller: Speller, longest: int, depth: int = DEEPEST_FIELD) -> Any:
    """Also within lists and objects, unless they are too long or too deep to be valid."""
    if not (depth and isinstance(value, list | Mapping) and len(value) <= longest):
        return speller.name(value)
    if isinstance(value, list):
        return [_respell(one, speller, longest, depth - 1) for one in value]
    spelt = {speller.name(key): _respell(one, speller, longest, depth - 1) for key, one in value.items()}
    return spelt if len(spelt) == len(value) else value


def _explain(error: pydantic.ValidationError, game: Game) -> str:
    # A misspelt field also leaves one missing, and the misspelling is the cause.
    problem = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
    name, *inside = problem["loc"]
    if name not in _annotations(game):
        return unknown(f"field of a {game.name} view", name, _annotations(game))
    where, names = f"In the view's {name!r}", _names(game, str(name))
    if problem["type"] == "missing":
        return f"{where}: {inside[-1]!r} is missing." if inside else f"The view has no {name!r}."
    if problem["type"] == "extra_forbidden":
        return f"{where}: {unknown('key', inside[-1], names)}"
    if problem["type"] == "literal_error" and names:
        nearest = _speller(game, name).nearest(problem["input"])
        return f"{where}: {unknown('name', problem['input'], names, nearest)}"
    return f"{where}: {problem['msg']}, not {quote(problem['input'])}."
