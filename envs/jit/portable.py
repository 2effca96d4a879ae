"""Rules as LLVM code for no processor in particular, which targets.py makes into WebAssembly or a native object."""

import inspect
import pickle
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import cloudpickle
import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, type_callable

from kortspill.common.errors import KortspillError
from kortspill.envs.jit.cache import Cache
from kortspill.envs.jit.compiler import OPTIONS
from kortspill.envs.jit.fingerprint import fingerprint
from kortspill.envs.jit.linking import NO_WRAPPERS
from kortspill.envs.jit.worker import Worker

# What an entry returns if a rule raised an exception, as one does that reads outside an array.
RAISED = -(2**31)
_FAILED = b"!"
LONGEST_LINE = 160

# Numba reads these once, and would otherwise fit the code to this machine before we get it. Apps hand the code
# positions that nobody has checked, so it checks each index.
_worker = Worker(
    {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "1", "NUMBA_DISABLE_JIT": "0"},
)


class Address(int):
    """An entry's argument that is a pointer in C. An `int` has 32 bits there, and a `float` 64."""


_C_TYPES = {Address: cgutils.voidptr_t, int: cgutils.int32_t, float: ir.DoubleType()}


@dataclass(frozen=True)
class Entry:
    """A function that C can call by this name. Its annotations give the types of its arguments. It returns an int."""

    name: str
    function: Callable[..., int]

    @cached_property
    def digest(self) -> str:
        return fingerprint(self.name, self.function, _wrapper, OPTIONS, numba.__version__, np.__version__)

    def bitcode(self) -> bytes:
        """Compiled, or from the cache. Only the entry is visible from outside."""
        cache = Cache()
        with _worker.lock:
            if not (code := cache.read(self.digest)):
                # Pickling drops the globals that a function does not load, so the digest to expect is a copy's.
                copy = Entry(self.name, pickle.loads(cloudpickle.dumps(self.function)))
                code = _worker.call(cloudpickle.dumps(partial(_compile, self.name, self.function, copy.digest)))
                if not code or code.startswith(_FAILED):
                    reason = code[1:].decode() if code else "A second Python process could not load them."
                    raise KortspillError(f"The rules could not be compiled for export. {reason}")
                cache.write(self.digest, code)
        return zlib.decompress(code)


def _compile(name: str, function: Callable[..., int], expected: str) -> bytes:
    if Entry(name, function).digest != expected:
        return _FAILED + b"Their source has changed since this program imported it."
    kinds = _argument_kinds(function)
    signature = types.int64(*(types.float64 if kind is float else types.int64 for kind in kinds))
    try:
        kernel: Any = numba.njit(signature, **OPTIONS | NO_WRAPPERS)(function)
    except numba.errors.NumbaError as error:
        # Numba spells out each record's type, at thousands of letters.
        return _FAILED + "\n".join(line[:LONGEST_LINE] for line in str(error).splitlines()).encode()
    (compiled,) = kernel.overloads.values()
    if compiled.library.has_dynamic_globals:
        return _FAILED + b"A rule reads a global array that is over 1 MB or is not contiguous."
    module = llvm.parse_assembly(compiled.library.get_llvm_str())
    module.link_in(llvm.parse_assembly(str(_wrapper(name, compiled.fndesc.mangled_name, kinds))))
    hide_all_but(module, name)
    return zlib.compress(module.as_bitcode(), 1)


def _argument_kinds(function: Callable[..., int]) -> list[type]:
    return [parameter.annotation for parameter in inspect.signature(function).parameters.values()]


def _wrapper(name: str, inner: str, kinds: list[type]) -> ir.Module:
    """Numba's convention is `status inner(result*, exception**, arguments...)`."""
    module, status, wide = ir.Module(), cgutils.int32_t, cgutils.intp_t
    function = ir.Function(module, ir.FunctionType(status, [_C_TYPES[kind] for kind in kinds]), name)
    builder = ir.IRBuilder(function.append_basic_block())
    arguments = [builder.alloca(wide), builder.alloca(cgutils.voidptr_t)]
    # A `try` in the entry reads this to learn whether there was an exception.
    builder.store(cgutils.voidptr_t(None), arguments[1])
    for kind, given in zip(kinds, function.args, strict=True):
        widen = builder.ptrtoint if kind is Address else builder.sext
        arguments.append(given if kind is float else widen(given, wide))
    called = ir.Function(module, ir.FunctionType(status, [argument.type for argument in arguments]), inner)
    has_raised = cgutils.is_not_null(builder, builder.call(called, arguments))
    builder.ret(builder.select(has_raised, status(RAISED), builder.trunc(builder.load(arguments[0]), status)))
    return module


def hide_all_but(module: llvm.ModuleRef, name: str) -> None:
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"


def linked_later(declaration: Callable[..., int]) -> Callable[..., int]:
    """Let a rule call the entry that has this function's name and arguments, and that is compiled apart."""
    name, kinds = declaration.__name__, _argument_kinds(declaration)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(cgutils.int32_t, [_C_TYPES[one] for one in kinds])
        given = [
            (builder.inttoptr if one is Address else builder.trunc)(argument, _C_TYPES[one])
            for one, argument in zip(kinds, arguments, strict=True)
        ]
        result = builder.call(cgutils.get_or_insert_function(builder.module, kind, name), given)
        return builder.sext(result, cgutils.intp_t)

    def typer(*arguments: Any) -> Any:
        return types.int64(*[types.int64] * len(kinds))

    # Numba also makes machine code, which never runs, and needs some address for the name.
    llvm.add_symbol(name, 1)
    vars(typer)["pysig"] = inspect.signature(declaration)
    vars(declaration)["generated_by"] = generate.__code__, repr(kinds)
    type_callable(declaration)(lambda context: typer)
    lower_builtin(declaration, *[types.int64] * len(kinds))(generate)
    return declaration
