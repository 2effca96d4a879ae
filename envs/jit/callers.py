"""Compiled loops that call other kernels through pointers, which spares compiling the rules again."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from numba import typeof
from numba.core import cgutils, types
from numba.experimental.function_type import FunctionModel
from numba.extending import NativeValue, register_model, unbox

from kortspill.envs.jit.compiler import Kernel, compile_kernel, config


class _Pointer(types.FunctionType):
    """A kernel that is handed over as its address. Numba would look that up in every call, which takes 50 µs."""

    def __str__(self) -> str:
        return f"pointer to {self.name}"

    __repr__ = __str__


def _unbox_pointer(kind: _Pointer, address: Any, c: Any) -> Any:
    pointer = cgutils.create_struct_proxy(kind)(c.context, c.builder)
    pointer.jit_addr = c.pyapi.long_as_voidptr(address)
    return NativeValue(pointer._getvalue())


register_model(_Pointer)(FunctionModel)
unbox(_Pointer)(_unbox_pointer)


def compile_caller(
    function: Kernel, called: Sequence[Kernel | tuple[Kernel, ...]], signature: Sequence[Any], game: str, label: str
) -> Kernel:
    """Compile a loop whose first arguments are the `called` kernels, and bind those. It checks no argument's type."""
    if config.DISABLE_JIT:
        return partial(function, *called)
    loop: Any = compile_kernel(function, (*map(_type_of, called), *signature), game, label)
    return partial(loop.get_overload(loop.signatures[0]), *map(_address_of, called))


def compile_for_space(function: Kernel, space: Any, signature: Sequence[Any], game: str) -> Kernel:
    """Compile a loop whose first argument is a named tuple like `space`, of kernels and arrays."""
    if config.DISABLE_JIT:
        return function
    members = [_type_of(one) if callable(one) else typeof(one) for one in space]
    loop: Any = compile_kernel(function, (types.NamedTuple(members, type(space)), *signature), game)
    call, address_of = loop.get_overload(loop.signatures[0]), cache(_address_of)
    return lambda space, *more: call(tuple(address_of(one) if callable(one) else one for one in space), *more)


def _type_of(kernel: Any) -> Any:
    if isinstance(kernel, tuple):
        return types.UniTuple(_type_of(kernel[0]), len(kernel))
    return _Pointer(kernel.nopython_signatures[0])


def _address_of(kernel: Any) -> Any:
    if isinstance(kernel, tuple):
        return tuple(map(_address_of, kernel))
    (compiled,) = kernel.overloads.values()
    return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
