"""A digest of all that Numba bakes into a compiled function.

Numba's own cache watches one file, so it runs old rules after an edit to any other. This walks the
live objects instead of their files: the digest then also holds when a file changes after its import.
"""

import hashlib
from collections.abc import Iterator
from enum import EnumMeta
from types import CodeType, FunctionType, ModuleType

import numpy as np

# Their versions stand for their code.
_LIBRARIES = ("numba", "numpy")


def fingerprint(*values: object) -> str:
    digest = hashlib.sha256()
    for part in _parts(values, (), set()):
        digest.update(part.encode() + b"\0")
    return digest.hexdigest()[:20]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _parts(value: object, names: tuple[str, ...], seen: set[object]) -> Iterator[str]:
    """`names` are those that the enclosing function uses: the only attributes it can read off a module."""
    value = getattr(value, "py_func", value)
    if isinstance(value, tuple):
        yield f"{len(value)} {getattr(value, '_fields', '')}"
        for item in value:
            yield from _parts(item, names, seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {value.tobytes().hex()}"
    elif isinstance(value, EnumMeta):
        yield repr(dict(value.__members__))
    elif isinstance(value, frozenset):
        yield repr(sorted(map(repr, value)))
    elif isinstance(value, CodeType):
        yield value.co_code.hex()
        yield from _parts((value.co_names, value.co_varnames, value.co_consts), names, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if value.__name__.partition(".")[0] not in _LIBRARIES and (value, names) not in seen:
            seen.add((value, names))
            yield from _parts(tuple(vars(value).get(name) for name in names), names, seen)
    elif callable(value):
        yield f"{getattr(value, '__module__', '')}.{getattr(value, '__qualname__', type(value))}"
        if isinstance(value, FunctionType) and value not in seen:
            seen.add(value)
            if value.__module__.partition(".")[0] not in _LIBRARIES:
                yield from _function_parts(value, seen)
    else:
        yield repr(value)


def _function_parts(function: FunctionType, seen: set[object]) -> Iterator[str]:
    names = tuple(_names(function.__code__))
    used_globals = tuple(function.__globals__.get(name) for name in names)
    closure = tuple(cell.cell_contents for cell in function.__closure__ or ())
    yield from _parts((function.__code__, function.__defaults__, used_globals, closure), names, seen)
    if generators := getattr(function, "generated_by", None):
        # What decides its machine code besides its own source.
        yield from _parts(generators, names, seen)
