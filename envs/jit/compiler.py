"""Compile rules with Numba, and cache the machine code where an edit can never leave it stale."""

import contextlib
import logging
import pickle
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from types import FunctionType
from typing import Any, Literal, NamedTuple, TypeVar

import cloudpickle
import numba
import numpy as np
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.serialize import dumps
from numba.extending import overload

from kortspill.envs.jit.cache import Cache
from kortspill.envs.jit.fingerprint import fingerprint
from kortspill.envs.jit.interrupts import interrupts_between_passes
from kortspill.envs.jit.linking import KernelCompiler, register_rule
from kortspill.envs.jit.worker import Worker

Function = TypeVar("Function", bound=Callable[..., Any])
Value = TypeVar("Value")
Kernel = Callable[..., Any]

# Numba sets its attributes at run time.
config: Any = numba.core.config

# Without reference counts and checks for division by zero, which cost more than most rules.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}

# A warning reaches standard error even where the program has set up no logging.
log = logging.getLogger("kortspill")
_announced: set[str] = set()
_worker, _second_worker = Worker(), Worker()
_seconds: list[float] = []
_compiling: set[int] = set()

# Numba numbers its symbols anew in each process, so code cached by two processes can hold one
# symbol for two things, such as `draw` for two games. The linker would then take the first for both.
_PROCESS = uuid.uuid4().hex[:8]


def _renamed(function: Callable[..., Any], name: str) -> FunctionType:
    assert isinstance(function, FunctionType)
    copy = FunctionType(
        function.__code__, function.__globals__, function.__name__, function.__defaults__, function.__closure__
    )
    copy.__qualname__ = name
    return copy


class _Registration(partial[Any]):
    """Among a rule's attributes, it makes a copy that is unpickled in another process a rule there too."""

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(self.func, *self.args, **self.keywords), ()


def rule(function: Function, **options: Any) -> Function:
    """Let compiled code call this function. It still runs as plain Python, and must allocate no arrays."""
    vars(function).update(generated_by=tuple(options.items()), registration=_Registration(rule, function, **options))
    register_rule(function, _renamed(function, f"{function.__qualname__}_{_PROCESS}"), OPTIONS | options)
    return function


def inlined(function: Function) -> Function:
    """A rule for an inner loop, where handing over its arrays would cost as much as its work."""
    return rule(function, forceinline=True)


def spliced(function: Function) -> Function:
    """A short rule that returns a view of an array. Numba allows that only once it is part of its caller."""
    overload(function, jit_options=OPTIONS | {"_nrt": True}, strict=False, inline="always")(lambda *args: function)
    return function


class cached_kernel(cached_property[Value]):  # noqa: N801
    """In Python 3.11 all instances share a `cached_property`'s lock, so one game would wait while another compiles."""

    def __init__(self, function: Callable[[Any], Value]) -> None:
        super().__init__(function)
        self.lock: Any = contextlib.nullcontext()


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
    with _timed():
        # Games on one engine have the same digest, and share their code.
        cache, digest = Cache(), _digest(function, signature)
        function = _renamed(function, f"{label or function.__name__}_{digest}")
        if code := cache.read(digest):
            return _load(function, code)
        _announce(game, cache)
        with _waiting():
            return _make(function, signature, cache, digest)


class Source(NamedTuple):
    """The arguments of `compile_kernel`."""

    function: Kernel
    signature: Sequence[Any]
    game: str
    label: str


@contextlib.contextmanager
def compiling_meanwhile(sources: Sequence[Source]) -> Iterator[None]:
    """Put these kernels in the cache on a second core, while the block compiles others, until one fails."""
    cache, jobs = Cache(), {}
    with _timed():
        for function, signature, game, label in sources if cache.writable and not config.DISABLE_JIT else ():
            if not cache.read(digest := _digest(function, signature)):
                _announce(game, cache)
                jobs[digest] = _job(_renamed(function, f"{label}_{digest}"), signature)
    thread = threading.Thread(target=_fill, args=(cache, jobs), daemon=True)
    thread.start()
    yield
    with _timed(), _waiting():
        thread.join()


def _fill(cache: Cache, jobs: dict[str, bytes | None]) -> None:
    for digest, job in jobs.items():
        with _second_worker.lock:
            code = job and _second_worker.call(job)
        # The program may be ending, and have stopped the worker.
        if not code:
            return
        cache.write(digest, code)


@contextlib.contextmanager
def _waiting() -> Iterator[None]:
    try:
        _compiling.add(threading.get_ident())
        yield
    finally:
        _compiling.discard(threading.get_ident())


def is_compiling() -> bool:
    """Whether this thread waits for the compiler. A handler that puts off Ctrl-C should then not."""
    return threading.get_ident() in _compiling


def _make(function: Kernel, signature: Sequence[Any], cache: Cache, digest: str) -> Kernel:
    with _worker.lock:
        # Another thread may have made it meanwhile.
        if code := cache.read(digest) or _ask_worker(function, signature):
            cache.write(digest, code)
            return _load(function, code)
    # The worker has found other source on the disk, or a mistake in a rule, which this raises.
    kernel, code = _compile(function, signature)
    if code:
        cache.write(digest, code)
    return kernel


def _digest(function: Kernel, signature: Sequence[Any]) -> str:
    with global_compiler_lock:
        processor = cpu_target.target_context.codegen().magic_tuple()
    platform = (numba.__version__, np.__version__, sys.version, processor)
    return fingerprint(function, OPTIONS, str(signature), platform, config.BOUNDSCHECK)


def _announce(game: str, cache: Cache) -> None:
    if game not in _announced:
        _announced.add(game)
        where = f"It is kept in {cache.writable}"
        if not cache.writable:
            where = "The cache cannot be written to: set KORTSPILL_CACHE to a folder that can"
        log.warning(f"Compiling {game} for its first use, which takes up to a minute. {where}.")


def _compile(function: Kernel, signature: Sequence[Any]) -> tuple[Kernel, bytes | None]:
    """The kernel, and its code as Numba's own cache would store it, unless that holds addresses in this process."""
    with global_compiler_lock, interrupts_between_passes():
        options = OPTIONS | {"no_cfunc_wrapper": True, "pipeline_class": KernelCompiler}
        kernel: Any = numba.njit(tuple(signature), nogil=True, **options)(function)
        (compiled,) = kernel.overloads.values()
        # A rule that prints finds Python through these. Loading sets them too.
        for environment in compiled._find_referenced_environments():
            compiled.library.codegen.set_env(environment.env_name, environment)
        return kernel, None if compiled.library.has_dynamic_globals else dumps(compiled._reduce())


def _load(function: Kernel, code: bytes) -> Kernel:
    with global_compiler_lock, interrupts_between_passes():
        kernel: Any = numba.njit(nogil=True, **OPTIONS)(function)
        kernel.targetctx.refresh()
        compiled = CompileResult._rebuild(kernel.targetctx, *pickle.loads(code))
        kernel.targetctx.insert_user_function(compiled.entry_point, compiled.fndesc, [compiled.library])
        kernel.add_overload(compiled)
        kernel.disable_compile()
    loaded: Kernel = kernel
    return loaded


def _ask_worker(function: Kernel, signature: Sequence[Any]) -> bytes | None:
    job = _job(function, signature)
    return job and _worker.call(job)


def _job(function: Kernel, signature: Sequence[Any]) -> bytes | None:
    try:
        # Pickling drops the globals that a function does not load, so the digest to expect is a copy's.
        expected = _digest(pickle.loads(cloudpickle.dumps(function)), signature)
        job: bytes = cloudpickle.dumps(partial(_compile_if_same, function, signature, expected))
    except Exception:
        # A rule may refer to any object, and each fails to be pickled in its own way.
        return None
    return job


def _compile_if_same(function: Kernel, signature: Sequence[Any], expected: str) -> bytes | None:
    return _compile(function, signature)[1] if _digest(function, signature) == expected else None
