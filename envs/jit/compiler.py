"""Compile rules with Numba, and cache the machine code where an edit can never leave it stale."""

import contextlib
import logging
import os
import pickle
import shutil
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any, Literal, TypeVar

import llvmlite.binding
import numba
import numpy as np
from numba.extending import overload

from kortspill.envs.jit.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])
Kernel = Callable[..., Any]

# Numba sets its attributes at run time.
config: Any = numba.core.config

VERSIONS_KEPT = 8
# Without reference counts and checks for division by zero, which cost more than most rules.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}

# A warning reaches standard error even where the program has set up no logging.
log = logging.getLogger("kortspill")
_announced: set[str] = set()
_lock = threading.Lock()
_seconds: list[float] = []

# Numba numbers its symbols anew in each process, so code cached by two processes can hold one
# symbol for two things, such as `draw` for two games. The linker would then take the first for both.
_PROCESS = uuid.uuid4().hex[:8]


def _renamed(function: Callable[..., Any], name: str) -> FunctionType:
    assert isinstance(function, FunctionType)
    copy = FunctionType(
        function.__code__,
        function.__globals__,
        function.__name__,
        function.__defaults__,
        function.__closure__,
    )
    copy.__qualname__ = name
    return copy


def rule(function: Function, **options: bool) -> Function:
    """Let compiled code call this function. It still runs as plain Python, and must allocate no arrays."""
    compiled = _renamed(function, f"{function.__qualname__}_{_PROCESS}")
    vars(function)["generated_by"] = tuple(options.items())
    overload(function, jit_options=OPTIONS | options, strict=False)(lambda *args, **kwargs: compiled)
    return function


def inlined(function: Function) -> Function:
    """A rule for an inner loop, where handing over its arrays would cost as much as its work."""
    return rule(function, forceinline=True)


def cache_folder() -> Path:
    if chosen := os.environ.get("KORTSPILL_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kortspill"


def array_of(dtype: Any, dimensions: int = 1, layout: Literal["C", "A"] = "C") -> Any:
    """The Numba type of an array argument."""
    return numba.types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, layout)


def working_clock() -> float:
    """Seconds on a clock that stands still while kernels are compiled or loaded."""
    return time.perf_counter() - sum(_seconds)


@contextlib.contextmanager
def _timed() -> Iterator[None]:
    start = time.perf_counter()
    try:
        yield
    finally:
        _seconds.append(time.perf_counter() - start)


def compile_kernel(function: Kernel, signature: Sequence[Any], game: str, label: str = "") -> Kernel:
    """Compile a loop that Python calls, or load it from the cache."""
    if config.DISABLE_JIT:
        return function
    platform = (numba.__version__, np.__version__, sys.version, llvmlite.binding.get_host_cpu_name())
    digest = fingerprint(function, OPTIONS, str(signature), platform, config.BOUNDSCHECK)
    stem = f"{game}-{label or function.__name__}"
    with _lock, _timed():
        # Games on one engine have the same digest, and share their code.
        folder = next(cache_folder().glob(f"*-{digest}"), cache_folder() / f"{stem}-{digest}")
        cached = _prepare(folder, stem)
        if not (cached and any(folder.glob("*/*.nbc"))) and game not in _announced:
            _announced.add(game)
            where = f"It is kept in {cache_folder()}" if cached else f"{cache_folder()} cannot be written to"
            log.warning(f"Compiling {game} for its first use, which takes up to a minute. {where}.")
        name = f"{function.__name__}_{digest}"
        try:
            return _compile(_renamed(function, name), signature, folder if cached else None)
        except (EOFError, OSError, pickle.UnpicklingError):
            # A crash of the machine can leave a cut-off file, and a full disk cannot take a new one.
            shutil.rmtree(folder, ignore_errors=True)
            return _compile(_renamed(function, name), signature, None)


def _compile(function: Kernel, signature: Sequence[Any], folder: Path | None) -> Kernel:
    users_folder = config.CACHE_DIR
    if folder:
        _move_source(function, folder / "source.py")
    config.CACHE_DIR = str(folder)
    try:
        kernel: Kernel = numba.njit(tuple(signature), cache=folder is not None, nogil=True, **OPTIONS)(function)
    finally:
        config.CACHE_DIR = users_folder
    return kernel


def _move_source(function: Kernel, stand_in: Path) -> None:
    """Numba ties its cache to the source's path and time. The digest has all that counts, so installs can share it."""
    if not stand_in.exists():
        stand_in.touch()
        os.utime(stand_in, (0, 0))
    function.__code__ = function.__code__.replace(co_filename=str(stand_in), co_firstlineno=1)


def _prepare(folder: Path, stem: str) -> bool:
    """Make a kernel's folder and drop its oldest versions. Return whether the folder can be used."""
    with contextlib.suppress(OSError):
        if not folder.is_dir():
            versions = sorted(folder.parent.glob(f"{stem}-{'?' * 20}"), key=lambda path: path.stat().st_mtime)
            for old in versions[:-VERSIONS_KEPT]:
                shutil.rmtree(old, ignore_errors=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        folder.touch()
    except OSError:
        return False
    return True
