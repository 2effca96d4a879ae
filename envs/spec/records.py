"""Fixed-size NumPy records, declared as annotated classes.

The class is never instantiated. It gives the dtype, and it lets mypy check each field that a rule uses.
"""

import dataclasses
import operator
from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar, Literal, get_args, get_origin, get_type_hints

import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from kortspill.common.settings import Settings
from kortspill.envs.spec.fields import MAX_SEATS, Field, Shown, Vocabulary

Ints = NDArray[np.signedinteger[Any]]  # an array of whole numbers, such as a record's field
Floats = NDArray[np.floating[Any]]  # an array of real numbers, such as the payoffs
Records = NDArray[Any]

CELL = np.int32
CACHE_LINE = 64


@dataclasses.dataclass(frozen=True)
class Stored:
    """An array that no view shows. A dimension is a length or the name of a vocabulary."""

    shape: tuple[int | str, ...]
    dtype: type[np.generic] = CELL
    alias: str | None = None  # a second name for the field
    bookkeeping: bool = False  # whether it is no part of the position, and so is left out of `env.state()`


class _RecordClass(type):
    """Lets mypy see that a record class can be the key of a cache."""

    def __hash__(cls) -> int:
        return id(cls)


class Record(metaclass=_RecordClass):
    """Annotate a field with `Shown` or `Stored`; a bare `int` or `bool` is one cell that no view shows."""

    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {}
    # The length of the fields by seat. They are copied for each observation, so a smaller table is faster.
    max_seats: ClassVar[int] = MAX_SEATS


class Row(np.void):  # type: ignore[misc]  # final only in the stubs: np.record is made this way
    """One record in plain Python, with its fields as attributes. `np.record` is several times as slow."""

    def __getattribute__(self, name: str) -> Any:
        try:
            return self[name]
        except ValueError:
            return super().__getattribute__(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def _rows_of(fields: Any) -> np.dtype[Any]:
    return np.dtype((Row, np.dtype(fields, align=True)))


def _declarations(record: type[Record]) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    return {name: hint for name, hint in hints.items() if ClassVar not in (hint, get_origin(hint))}


@cache
def _fields(record: type[Record]) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for name, hint in _declarations(record).items():
        for shown in getattr(hint, "__metadata__", ()):
            if isinstance(shown, Shown):
                vocabulary = record.vocabularies[shown.of] if shown.of else Vocabulary(())
                earlier_memories = sum(field.shown.memory for field in fields.values())
                memory_bit = 1 << earlier_memories if shown.memory else 0
                fields[name] = Field(name, shown, vocabulary, memory_bit, record.max_seats)
    return fields


@cache
def shown_fields(record: type[Record]) -> dict[str, Field]:
    """The fields at the top of a view, in the order of their declaration."""
    return {name: field for name, field in _fields(record).items() if not field.shown.house_rule}


@cache
def rule_fields(record: type[Record]) -> dict[str, Field]:
    """The fields that hold a house rule which does not fit in a cell of `rules`."""
    return {name: field for name, field in _fields(record).items() if field.shown.house_rule}


@cache
def position_fields(record: type[Record]) -> list[str]:
    """The names of all fields but the bookkeeping."""
    declared = {name: getattr(hint, "__metadata__", [None])[0] for name, hint in _declarations(record).items()}
    return [name for name, how in declared.items() if not (isinstance(how, Stored) and how.bookkeeping)]


def whole_settings(settings: type[Settings]) -> list[str]:
    """The settings that fit in one cell."""
    return [name for name, field in settings.model_fields.items() if _is_whole(field.annotation)]


def _is_whole(annotation: Any) -> bool:
    if get_origin(annotation) is Literal:
        return all(isinstance(value, int) for value in get_args(annotation))
    return annotation in (int, bool)


@cache
def dtype_of(record: type[Record]) -> np.dtype[Any]:
    fields: list[tuple[str, Any, tuple[int, ...]]] = []
    aliases: dict[str, str | None] = {}
    for name, hint in _declarations(record).items():
        if hasattr(np.void, name):
            raise TypeError(f"{record.__name__}.{name} would hide NumPy's attribute of that name")
        if name in _fields(record):
            field = _fields(record)[name]
            fields.append((name, field.shown.kind.cell, field.shape))
        elif hasattr(hint, "__metadata__"):
            stored: Stored = hint.__metadata__[0]
            shape = [len(record.vocabularies[size]) if isinstance(size, str) else size for size in stored.shape]
            fields.append((name, stored.dtype, tuple(shape)))
            aliases[name] = stored.alias
        elif issubclass(hint, Settings):
            fields.append((name, _rows_of([(setting, CELL) for setting in whole_settings(hint)]), ()))
        else:
            fields.append((name, CELL, ()))
    packed: Any = np.dtype(fields, align=True)
    # An odd number of cache lines: with a power of two, all games of a batch compete for the same few.
    lines = -(-packed.itemsize // CACHE_LINE) | 1
    layout: Any = {"names": packed.names, "formats": [packed[name] for name in packed.names]}
    layout |= {"titles": [aliases.get(name) for name in packed.names], "itemsize": lines * CACHE_LINE}
    return _rows_of(layout)


def dtype_of_numbers(record: Any, whole: str = "i8") -> np.dtype[Any]:
    """For a dataclass whose fields are all numbers or flags."""
    return np.dtype(
        (np.record, [(one.name, "f8" if one.type is float else whole) for one in dataclasses.fields(record)])
    )


@cache
def cell_of(record: type[Record], path: str) -> int:
    """Where a field such as "hand" or "rules.target" starts, in a record seen as a flat array of cells."""
    dtype: Any = dtype_of(record)
    offset = 0
    for name in path.split("."):
        dtype, start, *_ = dtype.fields[name]
        offset += start
    return offset // CELL().itemsize


def blank(record: type[Record], count: int = 1) -> Records:
    """Records in which each field is empty."""
    records = np.zeros(count, dtype_of(record))
    for name, field in shown_fields(record).items():
        if field.shown.kind.empty:
            records[name] = field.shown.kind.empty
    return records


def copy_by_name(saved: Records, records: Records, outer: Records | None = None) -> bool:
    """For records of an earlier release. Return whether each saved field still has its place.

    A new field keeps its value, and so do the new cells of an array that has grown. A rule may have left `rules` for
    a field of its own in the `outer` record.
    """
    if saved.dtype.names is not None:
        places = {name: one[name] for one in (outer, records) if one is not None for name in one.dtype.fields or ()}
        return all(name in places and copy_by_name(saved[name], places[name], records) for name in saved.dtype.names)
    is_within = saved.ndim == records.ndim and all(map(operator.le, saved.shape, records.shape))
    if fits := is_within and np.can_cast(saved.dtype, records.dtype):
        records[tuple(map(slice, saved.shape))] = saved
    return fits


def copy_shared(source: Any, target: Any) -> None:
    """Copy each field that two records have in common. Works in compiled code too."""
    for name in source.dtype.names:
        if name in target.dtype.names:
            target[name] = source[name]


def _shared_stretches(source: Any, target: Any) -> list[list[int]]:
    """Where each run of shared fields starts in the two records, and its size."""
    stretches: list[list[int]] = []
    for name in (name for name in source.dtype.names if name in target.fields):
        starts, size = [source.offset(name), target.offset(name)], source.dtype[name].itemsize
        if stretches and [start + stretches[-1][2] for start in stretches[-1][:2]] == starts:
            stretches[-1][2] += size
        else:
            stretches.append([*starts, size])
    return stretches


@intrinsic
def _copy_shared_bytes(typing_context: Any, source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        for start, target_start, size in _shared_stretches(source, target):
            to, of = (
                cgutils.get_record_member(builder, pointer, offset, cgutils.int8_t)
                for pointer, offset in ((arguments[1], target_start), (arguments[0], start))
            )
            cgutils.raw_memcpy(builder, to, of, context.get_constant(types.intp, size), 1)
        return context.get_dummy_value()

    return types.none(source, target), generate


vars(copy_shared)["generated_by"] = _shared_stretches, vars(_copy_shared_bytes)["_defn"]


@overload(copy_shared, inline="always", strict=False)
def _compile_copy_shared(source: Any, target: Any) -> Any:
    copy_bytes: Any = _copy_shared_bytes
    return lambda source, target: copy_bytes(source, target)
