"""Typed settings, such as house rules and training configs, with errors that name the fix."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator, model_validator
from pydantic_core import ErrorDetails

from kortspill.common.errors import KortspillError, quote, unknown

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


def tidy_keys(values: Mapping[Any, Any]) -> dict[str, Any]:
    """Read keys in any letter case, and with - for _."""
    tidied: dict[str, Any] = {}
    for key, value in values.items():
        if tidy_key(key) in tidied:
            raise KortspillError(f"{quote(key)} is given twice.")
        tidied[tidy_key(key)] = value
    return tidied


class Settings(BaseModel):
    """Give each field a docstring: it is what users read about it."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, values: Any) -> Any:
        return tidy_keys(values) if isinstance(values, Mapping) else values

    @field_validator("*", mode="before")
    @classmethod
    def _refuse_flag_for_number(cls, value: Any, info: ValidationInfo) -> Any:
        annotation = cls.model_fields[str(info.field_name)].annotation
        if isinstance(value, bool) and bool not in (annotation, *get_args(annotation)):
            raise ValueError("true and false are no numbers")
        return value

    @classmethod
    def parse(cls, values: object, what: str) -> Self:
        """Validate a user's table of values. `what` says what one key is, as in "config key"."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
        with blaming(".".join(map(str, first["loc"]))):
            raise KortspillError(cls._explain(first, values, what))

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
    def _explain(cls, error: ErrorDetails, values: object, what: str) -> str:
        schemas = cls.schemas()
        path = ".".join(str(part) for part in error["loc"])
        if error["type"] == "extra_forbidden":
            in_sections = [name for name in schemas if name.endswith(f".{path}")]
            return unknown(what, path, in_sections or schemas)
        name = next((name for name in schemas if f"{path}.".startswith(f"{name}.")), None)
        if name is None:
            if error["type"] == "value_error":
                return str(error["ctx"]["error"])
            return f"Give {path or f'each {what}'} as a table of names and values, not {quote(error['input'])}."
        if error["type"] == "missing":
            return f"The {what} {name!r} is missing."
        for key in name.split("."):
            values = tidy_keys(values)[key] if isinstance(values, Mapping) else error["input"]
        return f"The {what} {name!r} must be {allowed_values(schemas[name])}, not {quote(values)}."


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
