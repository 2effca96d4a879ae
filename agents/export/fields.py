"""A game's view and house rules, described for the core."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import annotated_types
import numpy as np

from kortspill.agents.export.core.memory import Cell, Field, Holder, Use
from kortspill.agents.export.kit import Kit
from kortspill.agents.export.pools import Pools
from kortspill.common.errors import MOST_NAMES_LISTED, KortspillError
from kortspill.common.settings import allowed_values
from kortspill.envs import spec
from kortspill.envs.spec import NONE, Game, Options
from kortspill.envs.spec.fields import MAX_CARDS
from kortspill.envs.spec.fields import Field as GameField
from kortspill.envs.spec.records import CELL, cell_of, rule_fields, shown_fields, whole_settings
from kortspill.envs.views.checksum import checksum_of

CELL_BYTES = CELL().itemsize
LARGEST_CELL = int(np.iinfo(CELL).max)
BOUNDS = annotated_types.Ge, annotated_types.Gt, annotated_types.Le, annotated_types.Lt
# `Options.prepare` writes these, with one value for each seat.
MANNERS = ("slip", "reaction")


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def unknown_kinds(game: Game) -> list[str]:
    """The view's fields whose JSON only Python can make."""
    known = {vars(kind).get("dump") for kind in vars(spec).values() if isinstance(kind, type)}
    fields = shown_fields(game.knowledge).items()
    return [name for name, field in fields if type(field.shown.kind).dump not in known]


def fixed_rules(game: Game) -> list[str]:
    """The house rules that only Python can check or prepare."""
    options, decorators = game.options, game.options.__pydantic_decorators__
    has_own_code = options.prepare is not Options.prepare or options.check is not Options.check
    if has_own_code or decorators.model_validators.keys() != Options.__pydantic_decorators__.model_validators.keys():
        return list(options.model_fields)
    validated = {name for validator in decorators.field_validators.values() for name in validator.info.fields}
    readable = {name for name in rule_fields(game.state) if name not in unknown_kinds(game)} | set(MANNERS)
    for name in set(whole_settings(options)) - validated:
        if "*" not in validated and all(isinstance(one, BOUNDS) for one in options.model_fields[name].metadata):
            readable.add(name)
    return [name for name in options.model_fields if name not in readable]


def _some_of(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMES_LISTED:
        return f"one of {', '.join(names)}"
    return f"a name such as {', '.join(names[:: len(names) // 4])}"


def _numeric(schema: Mapping[str, Any]) -> Mapping[str, Any]:
    """The part of a house rule's schema that is about numbers."""
    if schema.get("type") in ("integer", "number"):
        return schema
    inner = *schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")
    return next(filter(None, (_numeric(part) for part in inner if isinstance(part, Mapping))), {})


class Fields:
    """`state_at` and `knowledge_at` are where those records lie in the working space."""

    def __init__(self, kit: Kit, pools: Pools, state_at: int, knowledge_at: int) -> None:
        self._kit, self._game, self._pools = kit, kit.game, pools
        self._state_at, self._knowledge_at = state_at, knowledge_at
        self._members: list[Field] = []
        self._first_member = len(shown_fields(self._game.knowledge)) + len(self._game.options.model_fields)

    def described(self) -> list[Field]:
        return [*self._view(), *self._house_rules(), *self._members]

    def _view(self) -> Iterator[Field]:
        for name, field in shown_fields(self._game.knowledge).items():
            at = self._knowledge_at + CELL_BYTES * cell_of(self._game.knowledge, name)
            use = Use.REQUIRED if field.required or name in self._kit.fields_to_give else Use.OPTIONAL
            if use == Use.OPTIONAL and (field.shown.derived or name not in self._kit.fields_read):
                use = Use.IGNORED if field.shown.derived else Use.UNREAD
            yield replace(self._of_kind(field, f"The view's {name!r}"), at=at, use=use, memory_bit=field.memory_bit)

    def _house_rules(self) -> Iterator[Field]:
        game, pools, home = self._game, self._pools, self._kit.variant.rules
        defaults, fixed = game.options().model_dump(mode="json"), fixed_rules(game)
        for name, schema in game.options.model_json_schema()["properties"].items():
            field = self._house_rule(name, schema)
            field.default, field.home = pools.name(compact(defaults[name])), pools.name(compact(home[name]))
            field.fixed = checksum_of(home[name]) if name in fixed else NONE
            yield field

    def _house_rule(self, name: str, schema: Mapping[str, Any]) -> Field:
        game, pools, subject = self._game, self._pools, f"The house rule {name!r}"
        own, is_whole = rule_fields(game.state).get(name), name in whole_settings(game.options)
        field = self._of_kind(own, subject) if own else Field(pools.name(name), pools.name(subject), NONE)
        if not (own or is_whole or name in MANNERS):
            return field
        field.at = self._state_at + CELL_BYTES * cell_of(game.state, f"rules.{name}" if is_whole else name)
        if name in MANNERS:
            field.holder, field.cell, field.size = Holder.SEATS, Cell.REAL, 8
        if schema.get("type") == "boolean":
            field.cell, field.high, field.expected = Cell.FLAG, 1, pools.name(allowed_values(schema))
        if numeric := _numeric(schema):
            low, high = numeric.get("exclusiveMinimum", -LARGEST_CELL), numeric.get("exclusiveMaximum", LARGEST_CELL)
            field.low = numeric.get("minimum", math.nextafter(low, math.inf))
            field.high = numeric.get("maximum", math.nextafter(high, -math.inf))
            if choices := numeric.get("enum", [numeric["const"]] if "const" in numeric else ()):
                field.choices = pools.list(map(str, choices))
            limit = f", with up to {field.length} items" * (field.holder == Holder.LIST)
            field.expected, field.nullable = pools.name(allowed_values(schema) + limit), "anyOf" in schema
        if own and field.holder == Holder.TABLE and (base := self._parsed(name, {})):
            cells = np.array(own.shown.kind.load(base, own.vocabulary), CELL)
            field.base = pools.patch(field.at, cells, field.empty)
        if own and field.holder == Holder.COUNTS and len(self._parsed(name, own.vocabulary.names[:1] * 2) or ()) < 2:
            field.high = 1
        return field

    def _parsed(self, name: str, value: Any) -> Any:
        """What the game's options make of this value, such as a table with the defaults filled in."""
        try:
            return getattr(self._game.options.parse({name: value}, "house rule"), name)
        except KortspillError:
            return None

    def _of_kind(self, own: GameField, subject: str) -> Field:
        pools, kind, names = self._pools, own.shown.kind, own.vocabulary.names
        field = Field(pools.name(own.name), pools.name(subject), NONE, by_seat=own.shown.by_seat, empty=kind.empty)
        field.size, field.length = np.dtype(kind.cell).itemsize, math.prod(kind.length(own.vocabulary))
        each: Any = kind
        match kind:
            case spec.Cards():
                field.holder, field.keys, field.high = Holder.COUNTS, pools.list(names), MAX_CARDS
                each, expected = None, f"a list of up to {MAX_CARDS}, in which each is {_some_of(names)}"
            case spec.Names() | spec.Numbers():
                field.holder, each = Holder.LIST, getattr(kind, "each", spec.Name())
                expected = f"a list of up to {field.length}, in which each is "
            case spec.NumberByName() | spec.NameByName():
                field.holder, field.keys = Holder.TABLE, pools.list(names)
                expected = f"an object in which each key is {_some_of(names)}, and each value is "
                each, names = (spec.Name(), kind.values) if isinstance(kind, spec.NameByName) else (spec.Number(), ())
            case spec.Objects():
                each, expected = None, f"a list of up to {kind.longest} objects"
                self._describe_objects(field, kind)
            case spec.Number() | spec.Name() | spec.Flag() | spec.Direction() | spec.Real():
                expected = ""
            case _:
                field.holder = Holder.UNREAD if kind.length(own.vocabulary) else Holder.ONE
                each, expected = spec.Number(2**53, -(2**53)), ""
        field.expected = pools.name(expected + (self._describe_cell(field, each, names) if each else ""))
        return field

    def _describe_cell(self, field: Field, kind: spec.Kind, names: Sequence[str]) -> str:
        """Returns what a cell must be, in words."""
        match kind:
            case spec.Name():
                field.cell, field.names, field.nullable = Cell.NAME, self._pools.list(names), kind.nullable
                return _some_of(names) + ", or null" * kind.nullable
            case spec.Number():
                field.cell = Cell.SEAT if isinstance(kind, spec.Seat) else Cell.NUMBER
                field.low, field.high = kind.low, kind.high
                field.names = self._pools.list([kind.word]) if kind.word else NONE
                return f"a whole number from {kind.low:,} to {kind.high:,}"
            case spec.Direction():
                field.low, field.high, field.choices = -1, 1, self._pools.list(["1", "-1"])
                return "1 or -1"
            case spec.Flag():
                field.cell, field.high = Cell.FLAG, 1
                return "true or false"
        field.cell, field.low, field.high = Cell.REAL, -LARGEST_CELL, LARGEST_CELL
        return "a number"

    def _describe_objects(self, field: Field, kind: spec.Objects) -> None:
        pools = self._pools
        field.holder, field.keys = Holder.OBJECTS, pools.list(member.key for member in kind.members)
        field.width, field.tag, field.first_member = kind.width, kind.untagged, self._first_member + len(self._members)
        for member in kind.members:
            inner = Field(pools.name(member.key), field.subject, NONE, at=member.at, length=kind.width - member.at)
            inner.tag, inner.length_at = member.tag, member.length_at
            inner.quotient_at, inner.radix = member.quotient_at, member.base
            expected = self._describe_cell(
                inner, spec.Name() if member.names else spec.Number(member.high), member.names
            )
            listed = f"a list of up to {inner.length}, in which each is " * (member.length_at != NONE)
            inner.expected = pools.name(f"{listed}{expected}, as the {member.key!r} of a {kind.title.lower()}")
            self._members.append(inner)
