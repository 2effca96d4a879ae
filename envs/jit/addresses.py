"""Arrays at the addresses that a host hands over, and constant text. These work only in compiled code."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numba.core import cgutils, types
from numba.core.datamodel.models import OpaqueModel
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_builtin, register_model, type_callable
from numba.np.arrayobj import make_array, populate_array
from numba.np.numpy_support import from_dtype
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]


def array_at(address: int, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Any:
    raise NotImplementedError


def address_of(array: NDArray[Any]) -> int:
    return int(array.ctypes.data)


def copy_bytes(source: NDArray[Any], target: NDArray[Any]) -> None:
    """As many as both hold, far faster than a loop that checks each index. The two must not overlap."""
    raise NotImplementedError


def text(literal: str) -> Bytes:
    """As UTF-8."""
    return np.frombuffer(literal.encode(), np.uint8)


def _array(context: Any, builder: Any, kind: Any, address: Any, shape: list[Any]) -> Any:
    array, cell = make_array(kind)(context, builder), context.get_data_type(kind.dtype)
    strides = [context.get_constant(types.intp, context.get_abi_sizeof(cell))]
    for size in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], size))
    data = builder.inttoptr(address, cell.as_pointer())
    populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()


def _generate_array_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _array(context, builder, signature.return_type, arguments[0], cgutils.unpack_tuple(builder, arguments[1]))


def _generate_address_of(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.ptrtoint(make_array(signature.args[0])(context, builder, arguments[0]).data, cgutils.intp_t)


def _generate_copy_bytes(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    source, target = (
        make_array(kind)(context, builder, one) for kind, one in zip(signature.args, arguments, strict=True)
    )
    first, second = (builder.mul(array.nitems, array.itemsize) for array in (source, target))
    size = builder.select(builder.icmp_signed("<", first, second), first, second)
    cgutils.raw_memcpy(builder, target.data, source.data, size, 1)
    return context.get_dummy_value()


def _type_text(literal: Any) -> Any:
    return types.Array(types.uint8, 1, "C") if isinstance(literal, types.StringLiteral) else None


def _generate_text(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.make_constant_array(builder, signature.return_type, text(signature.args[0].literal_value))


vars(array_at)["generated_by"] = _generate_array_at, _array
type_callable(array_at)(lambda context: lambda address, shape, dtype: types.Array(dtype.dtype, len(shape), "C"))
lower_builtin(array_at, types.int64, types.BaseTuple, types.DType)(_generate_array_at)
vars(address_of)["generated_by"] = _generate_address_of
type_callable(address_of)(lambda context: lambda array: types.int64)
lower_builtin(address_of, types.Array)(_generate_address_of)
vars(copy_bytes)["generated_by"] = _generate_copy_bytes
type_callable(copy_bytes)(lambda context: lambda source, target: types.none)
lower_builtin(copy_bytes, types.Array, types.Array)(_generate_copy_bytes)
vars(text)["generated_by"] = _generate_text
type_callable(text)(lambda context: _type_text)
lower_builtin(text, types.StringLiteral)(_generate_text)


class Region(NamedTuple):
    dtype: np.dtype[Any]
    is_one: bool = False  # whether it is one record, and not an array


class _RegionsType(types.Type):
    def __init__(self, regions: Mapping[str, Region]) -> None:
        self.regions = dict(regions)
        super().__init__("regions")

    def type_of(self, name: str) -> Any:
        cell = from_dtype(self.regions[name].dtype)
        return cell if self.regions[name].is_one else types.Array(cell, 1, "C")


class _RegionsAttributes(AttributeTemplate):
    key = _RegionsType

    def resolve(self, value: Any, attr: str) -> Any:
        return value.type_of(attr) if attr in value.regions else None


def _generate_region(context: Any, builder: Any, kind: _RegionsType, pointer: Any, name: str) -> Any:
    cells, first = builder.bitcast(pointer, cgutils.intp_t.as_pointer()), 2 * list(kind.regions).index(name)
    address, count = (builder.load(cgutils.gep_inbounds(builder, cells, place)) for place in (first, first + 1))
    if kind.regions[name].is_one:
        return builder.inttoptr(address, context.get_value_type(kind.type_of(name)))
    return _array(context, builder, kind.type_of(name), address, [count])


register_model(_RegionsType)(OpaqueModel)
infer_getattr(_RegionsAttributes)
lower_getattr_generic(_RegionsType)(_generate_region)


def regions_at(regions: Mapping[str, Region]) -> Callable[[int], Any]:
    """A function from the address of an (address, count) pair for each region, to an object with those as attributes.

    Rules can then hand all the arrays to each other as one pointer.
    """

    def view(address: int) -> Any:
        raise NotImplementedError

    kind = _RegionsType(regions)
    vars(view)["generated_by"] = repr(regions), _generate_region, _array
    type_callable(view)(lambda context: lambda address: kind)
    lower_builtin(view, types.int64)(lambda _, builder, __, given: builder.inttoptr(given[0], cgutils.voidptr_t))
    return view
