"""Short rows of floats that compiled code keeps in registers. Numba has no such type, and LLVM has one for any CPU."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel.models import PrimitiveModel
from numba.extending import lower_builtin, register_model, type_callable
from numba.np.arrayobj import make_array

from kortspill.envs.spec.records import Floats, Ints

Vector = Floats
FLOAT_BYTES = 4
# As many cells as a number has bits.
SCANNED = 64
# Each row of values or weights is padded with zeros to a whole number of these.
LANES = 16
# How many cells `gather` fetches.
GATHERED = 8


def aligned_zeros(*shape: int) -> Floats:
    """NumPy's arrays start at any address. A vector is slower across two cache lines, and torch rounds otherwise."""
    count = math.prod(shape)
    cells = np.zeros(count + LANES, np.float32)
    return cells[-cells.ctypes.data // FLOAT_BYTES % LANES :][:count].reshape(shape)


def zeros(lanes: int) -> Vector:
    """`lanes` must be a constant, here and in `load`."""
    return np.zeros(lanes, np.float32)


def load(cells: Floats, at: int, lanes: int) -> Vector:
    return cells[at : at + lanes].copy()


def gather(cells: Floats, addresses: Ints, first: int) -> Vector:
    return cells[addresses[first : first + GATHERED]]


def store(cells: Floats, at: int, vector: Vector) -> None:
    cells[at : at + len(vector)] = vector


def add_scaled(total: Vector, factor: float, vector: Vector) -> Vector:
    """It rounds twice. A fused multiply-add would round once, and WebAssembly and some processors have none."""
    return total + np.float32(factor) * vector


def at_least(vector: Vector, floor: float) -> Vector:
    return np.where(vector < floor, np.float32(floor), vector)


def where_positive(gate: Vector, vector: Vector) -> Vector:
    return (gate > 0) * vector


def nonzero_bits(cells: Floats, at: int, count: int) -> int:
    """A bit for each of the next `count` cells that is not zero. It reads and reports at most SCANNED cells."""
    return sum(1 << int(place) for place in np.flatnonzero(cells[at : at + min(count, SCANNED)]))


def opaque(number: int) -> int:
    """The number, hidden from LLVM. It would unroll a loop of two or three rounds, and take longer to set that up."""
    return number


class _VectorType(types.Type):
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(f"vector{lanes}")


class _VectorModel(PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, _floats(kind.lanes))  # type: ignore[no-untyped-call]


def _floats(lanes: int) -> Any:
    return ir.VectorType(ir.FloatType(), lanes)


def _of_length(lanes: Any) -> _VectorType | None:
    return _VectorType(lanes.literal_value) if isinstance(lanes, types.IntegerLiteral) else None


class _Call:
    """One call for which code is being generated."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.context, self.builder, self.signature, self.arguments = context, builder, signature, arguments

    def argument(self, place: int, kind: Any) -> Any:
        return self.context.cast(self.builder, self.arguments[place], self.signature.args[place], kind)

    def pointer(self, kind: Any, place: int = 0, at: Any = None) -> Any:
        """To a vector or a cell in the array that is the argument `place`. By default, the next argument says where."""
        builder, at = self.builder, self.argument(place + 1, types.intp) if at is None else at
        cells = make_array(self.signature.args[place])(self.context, builder, self.arguments[place])
        if self.context.enable_boundscheck:
            last = builder.add(at, at.type(getattr(kind, "count", 1) - 1))
            cgutils.do_boundscheck(self.context, builder, last, cells.nitems)
        return builder.bitcast(builder.gep(cells.data, [at]), kind.as_pointer())

    def repeated(self, place: int, kind: Any) -> Any:
        first = self.builder.insert_element(kind(None), self.argument(place, types.float32), cgutils.int32_t(0))
        return self.builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, kind.count)(None))

    def zeros(self) -> Any:
        return _floats(self.signature.return_type.lanes)(None)

    def load(self) -> Any:
        return self.builder.load(self.pointer(_floats(self.signature.return_type.lanes)), align=FLOAT_BYTES)

    def gather(self) -> Any:
        builder, vector, word = self.builder, _floats(GATHERED)(None), cgutils.int32_t
        addresses = builder.bitcast(self.pointer(ir.VectorType(word, GATHERED), 1), word.as_pointer())
        for lane in map(word, range(GATHERED)):
            at = builder.zext(builder.load(builder.gep(addresses, [lane])), cgutils.intp_t)
            vector = builder.insert_element(vector, builder.load(self.pointer(ir.FloatType(), 0, at)), lane)
        return vector

    def store(self) -> Any:
        self.builder.store(self.arguments[2], self.pointer(self.arguments[2].type), align=FLOAT_BYTES)
        return self.context.get_dummy_value()

    def add_scaled(self) -> Any:
        total, _, vector = self.arguments
        return self.builder.fadd(total, self.builder.fmul(self.repeated(1, vector.type), vector))

    def at_least(self) -> Any:
        vector, floors = self.arguments[0], self.repeated(1, self.arguments[0].type)
        return self.builder.select(self.builder.fcmp_ordered("<", vector, floors), floors, vector)

    def where_positive(self) -> Any:
        gate, vector = self.arguments
        # As a product, since LLVM would turn a select that is stored in place into a masked store, which is slow.
        is_positive = self.builder.fcmp_ordered(">", gate, gate.type(None))
        return self.builder.fmul(self.builder.uitofp(is_positive, vector.type), vector)

    def nonzero_bits(self) -> Any:
        builder, count = self.builder, self.argument(2, types.int64)
        number, half = count.type, SCANNED // 2

        def half_from(first: int) -> Any:
            at = builder.add(self.argument(1, types.intp), number(first))
            cells = builder.load(self.pointer(_floats(half), 0, at), align=FLOAT_BYTES)
            flags = builder.bitcast(builder.fcmp_unordered("!=", cells, cells.type(None)), ir.IntType(half))
            return builder.shl(builder.zext(flags, number), number(first))

        found = cgutils.alloca_once_value(builder, half_from(0))
        with builder.if_then(builder.icmp_signed(">", count, number(half))):
            builder.store(builder.or_(builder.load(found), half_from(half)), found)
        bits, wanted = builder.load(found), builder.sub(builder.shl(number(1), count), number(1))
        return builder.select(builder.icmp_signed("<", count, number(SCANNED)), builder.and_(bits, wanted), bits)

    def opaque(self) -> Any:
        number = self.argument(0, types.int64)
        return self.builder.asm(ir.FunctionType(number.type, [number.type]), "", "=r,0", [number], side_effect=False)


def _compile(function: Callable[..., Any], result_type: Callable[..., Any], *argument_types: Any) -> None:
    generate = getattr(_Call, function.__name__)
    vars(function)["generated_by"] = generate, _Call.pointer, _Call.argument, _Call.repeated
    type_callable(function)(lambda context: result_type)
    lower_builtin(function, *argument_types)(lambda *call: generate(_Call(*call)))


register_model(_VectorType)(_VectorModel)
_compile(zeros, _of_length, types.IntegerLiteral)
_compile(load, lambda cells, at, lanes: _of_length(lanes), types.Array, types.Integer, types.IntegerLiteral)
_compile(gather, lambda cells, addresses, first: _VectorType(GATHERED), types.Array, types.Array, types.Integer)
_compile(store, lambda cells, at, vector: types.none, types.Array, types.Integer, _VectorType)
_compile(add_scaled, lambda total, factor, vector: total, _VectorType, types.Float, _VectorType)
_compile(at_least, lambda vector, floor: vector, _VectorType, types.Float)
_compile(where_positive, lambda gate, vector: vector, _VectorType, _VectorType)
_compile(nonzero_bits, lambda cells, at, count: types.int64, types.Array, types.Integer, types.Integer)
_compile(opaque, lambda number: types.int64, types.Integer)
