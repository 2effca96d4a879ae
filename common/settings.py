"""Typed settings, such as house rules and training configs, with errors that name the fix."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from types import UnionType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from kortspill.common.errors import KortspillError, quote, unknown
from kortspill.common.spelling import GroupedFloat, Speller, refuse_grouped

BOUNDS = {"minimum": "from", "exclusiveMinimum": "above", "maximum": "up to", "exclusiveMaximum": "below"}


class SettingError(KortspillError):
    """An error about one dotted key, so that a file's line can be named."""

    key = ""


@contextmanager
def blaming(key: str) -> Iterator[None]:
    """Put the errors within down to this key, or to the keys under it that they name."""
    try:
        yield
    except KortspillError as error:
        blamed = SettingError(str(error))
        blamed.key = f"{key}.{error.key}" if isinstance(error, SettingError) else key
        raise blamed from None


def tidy_key(key: object) -> str:
    return str(key).strip().casefold().replace("-", "_")


def tidy_keys(values: Mapping[Any, Any], tidy: Callable[[Any], Any] = tidy_key) -> dict[str, Any]:
    """Read keys in any letter case, and with - for _."""
    tidied: dict[str, Any] = {}
    for key, value in values.items():
        if (name := tidy(key)) in tidied:
            raise KortspillError(f"{quote(key)} is given twice.")
        tidied[name] = value
    return tidied


def _alternatives(annotation: Any) -> list[Any]:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin not in (Annotated, Union, UnionType):
        return [annotation]
    return [one for part in (inner[:1] if origin is Annotated else inner) for one in _alternatives(part)]


def _as_typed(value: Any, annotation: Any) -> Any:
    """At any depth, put names in our spelling, and refuse what pydantic would take for a number that it is not."""
    kinds = _alternatives(annotation)
    for kind in kinds:
        origin, inner = get_origin(kind), get_args(kind)
        if isinstance(value, Mapping) and origin in (dict, Mapping):
            named = tidy_keys(value, partial(_as_typed, annotation=inner[0]))
            return {key: _as_typed(one, inner[1]) for key, one in named.items()}
        if isinstance(value, list | tuple | set) and origin in (list, tuple, set, frozenset, Sequence):
            each = inner if origin is tuple and ... not in inner else ()
            return [_as_typed(one, each[at] if at < len(each) else inner[0]) for at, one in enumerate(value)]
    literals = {str(one): one for kind in kinds if get_origin(kind) is Literal for one in get_args(kind)}
    kinds += map(type, literals.values())
    if isinstance(value, bool | np.bool_) and (int in kinds or float in kinds) and bool not in kinds:
        raise KortspillError("True and false are not numbers.")
    if float in kinds and isinstance(value, GroupedFloat):
        return float(value)
    if int in kinds and float not in kinds:
        refuse_grouped(value)
    if not literals or (type(value) is int and int in kinds):
        return value
    name = Speller(literals).name(value)
    return literals.get(name, value) if isinstance(name, str) else value


class Settings(BaseModel):
    """Give each field a docstring: it is what users read about it."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        tidied = tidy_keys(values)
        for name in filter(cls.model_fields.__contains__, tidied):
            with blaming(name):
                tidied[name] = _as_typed(tidied[name], cls.model_fields[name].annotation)
        return tidied

    @classmethod
    def parse(cls, values: object, what: str) -> Self:
        """Validate a user's table of values. `what` says what one key is, as in "config key"."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
        cause = first.get("ctx", {}).get("error")
        path = ".".join(map(str, (*first["loc"], cause.key) if isinstance(cause, SettingError) else first["loc"]))
        with blaming(path):
            raise KortspillError(cls._explain(first, path, values, what))

    @classmethod
    def schemas(cls) -> dict[str, dict[str, Any]]:
        """The JSON Schema of each setting, those in sections under dotted names."""
        schemas: dict[str, dict[str, Any]] = {}
        for name, schema in cls.model_json_schema()["properties"].items():
            section = cls.model_fields[name].annotation
            if isinstance(section, type) and issubclass(section, Settings):
                schemas |= {f"{name}.{key}": inner for key, inner in section.schemas().items()}
            else:
                schemas[name] = schema
        return schemas

    @classmethod
    def _explain(cls, error: ErrorDetails, path: str, values: object, what: str) -> str:
        schemas, cause = cls.schemas(), error.get("ctx", {}).get("error")
        if error["type"] == "extra_forbidden":
            in_sections = [name for name in schemas if name.endswith(f".{path}")]
            return unknown(what, path, in_sections or schemas)
        name = next((name for name in schemas if f"{path}.".startswith(f"{name}.")), None)
        if name is None:
            if cause:
                return str(cause)
            return f"Give {path or f'each {what}'} as a table of names and values, not {quote(error['input'])}."
        if error["type"] == "missing":
            return f"The {what} {name!r} is missing."
        for key in name.split("."):
            values = tidy_keys(values)[key] if isinstance(values, Mapping) else error["input"]
        reason = f" {cause}" if isinstance(cause, KortspillError) else ""
        return f"The {what} {name!r} must be {allowed_values(schemas[name])}, not {quote(values)}.{reason}"


def allowed_values(schema: Mapping[str, Any]) -> str:
    """Put a setting's JSON Schema into words."""
    if "anyOf" in schema:
        return ", or ".join(allowed_values(one) for one in schema["anyOf"] if one.get("type") != "null")
    if "enum" in schema or "const" in schema:
        *others, last = map(repr, schema.get("enum", [schema.get("const")]))
        return f"{', '.join(others)} or {last}" if others else last
    if schema["type"] in ("integer", "number"):
        kind = "a whole number" if schema["type"] == "integer" else "a number"
        bounds = [f"{words} {schema[key]:,}" for key, words in BOUNDS.items() if key in schema]
        if {"minimum", "maximum"} <= schema.keys():
            bounds = [f"from {schema['minimum']:,} to {schema['maximum']:,}"]
        return f"{kind} {' and '.join(bounds)}".rstrip()
    if schema["type"] == "array":
        return f"a list in which each is {allowed_values(schema['items'])}"
    if schema["type"] == "object" and isinstance(schema.get("additionalProperties"), Mapping):
        keys = f"each key is {allowed_values(schema['propertyNames'])}, and " if "propertyNames" in schema else ""
        return f"a table in which {keys}each value is {allowed_values(schema['additionalProperties'])}"
    return {"boolean": "true or false", "string": "text", "object": "a table"}[schema["type"]]
