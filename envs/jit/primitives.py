"""What a rule needs and Numba lacks: bit counts, and working space that is not allocated."""

from typing import Any

import numpy as np
from numba.core import cgutils, types
from numba.extending import lower_builtin, type_callable
from numba.np.arrayobj import make_array, populate_array
from numpy.typing import NDArray

Scratch = NDArray[np.int64]  # what `scratch` returns
CELL_BYTES = 8


def whole(number: Any) -> int:
    """A record's cell or a flag as 64 bits, so that shifts agree compiled and uncompiled."""
    return int(number)


def count_bits(bits: int) -> int:
    """How many of the bits are 1."""
    return int(bits).bit_count()


def lowest_bit(bits: int) -> int:
    """The place of the lowest 1."""
    return (int(bits) & -int(bits)).bit_length() - 1


def scratch(rows: int, columns: int) -> Scratch:
    """An array on the calling rule's stack. Its sizes must be constants, and its cells start with any value."""
    return np.zeros((rows, columns), np.int64)


def _compile_number(function: Any, operation: Any) -> None:
    vars(function)["generated_by"] = operation
    type_callable(function)(lambda context: lambda number: types.int64)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return operation(builder, context.cast(builder, arguments[0], signature.args[0], types.int64))

    lower_builtin(function, types.Any)(generate)


def _type_scratch(rows: Any, columns: Any) -> Any:
    is_constant = isinstance(rows, types.IntegerLiteral) and isinstance(columns, types.IntegerLiteral)
    return types.Array(types.int64, 2, "C") if is_constant else None


def _generate_scratch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    rows, columns = (size.literal_value for size in signature.args)
    array = make_array(signature.return_type)(context, builder)
    populate_array(
        array,
        data=cgutils.alloca_once(builder, context.get_data_type(types.int64), size=rows * columns),
        shape=[context.get_constant(types.intp, size) for size in (rows, columns)],
        strides=[context.get_constant(types.intp, size) for size in (columns * CELL_BYTES, CELL_BYTES)],
        itemsize=CELL_BYTES,
        meminfo=None,
    )
    return array._getvalue()


_compile_number(whole, lambda builder, number: number)
_compile_number(count_bits, lambda builder, bits: builder.ctpop(bits))
_compile_number(lowest_bit, lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
vars(scratch)["generated_by"] = _generate_scratch
type_callable(scratch)(lambda context: _type_scratch)
lower_builtin(scratch, types.IntegerLiteral, types.IntegerLiteral)(_generate_scratch)
