"""A row of cells times a matrix, skipping the cells that are zero. A matrix's rows are `stride` long."""

from collections.abc import Callable

import numpy as np

from kortspill.agents.neural.compiled.program import LANES
from kortspill.agents.neural.compiled.vectors import SCANNED, add_scaled, load, nonzero_bits, store
from kortspill.envs.jit.compiler import inlined
from kortspill.envs.jit.primitives import lowest_bit
from kortspill.envs.spec.records import Floats

Block = Callable[[Floats, int, int, Floats, int, int, Floats, int], None]

# As many as fit in half of the registers.
WIDEST = 4 * LANES
# One to four times LANES. Each is two vectors, since LLVM is slow at a length that is no power of two.
BLOCKS = (8, 8), (16, 16), (32, 16), (32, 32)


def _product(left: int, right: int) -> Block:
    def add(cells: Floats, at: int, count: int, matrix: Floats, top: int, stride: int, sums: Floats, to: int) -> None:
        low, high = load(sums, to, left), load(sums, to + left, right)
        for first in range(0, count, SCANNED):
            bits = nonzero_bits(cells, at + first, count - first)
            while bits:
                row = first + lowest_bit(bits)
                factor, place = cells[np.uint64(at + row)], top + row * stride
                low = add_scaled(low, factor, load(matrix, place, left))
                high = add_scaled(high, factor, load(matrix, place + left, right))
                bits &= bits - 1
        store(sums, to, low)
        store(sums, to + left, high)

    return add


def _outer(left: int, right: int) -> Block:
    def add(cells: Floats, at: int, count: int, matrix: Floats, top: int, stride: int, other: Floats, of: int) -> None:
        low, high = load(other, of, left), load(other, of + left, right)
        for first in range(0, count, SCANNED):
            bits = nonzero_bits(cells, at + first, count - first)
            while bits:
                row = first + lowest_bit(bits)
                factor, place = cells[np.uint64(at + row)], top + row * stride
                store(matrix, place, add_scaled(load(matrix, place, left), factor, low))
                store(matrix, place + left, add_scaled(load(matrix, place + left, right), factor, high))
                bits &= bits - 1

    return add


def _in_blocks(block: Callable[[int, int], Block]) -> Block:
    """Cover a stride of any length with blocks of columns, each of a constant width."""
    one, two, three, four = (inlined(block(*lanes)) for lanes in BLOCKS)

    def add(cells: Floats, at: int, count: int, matrix: Floats, top: int, stride: int, row: Floats, of: int) -> None:
        for column in range(0, stride, WIDEST):
            if stride - column >= WIDEST:
                four(cells, at, count, matrix, top + column, stride, row, of + column)
            elif stride - column == 3 * LANES:
                three(cells, at, count, matrix, top + column, stride, row, of + column)
            elif stride - column == 2 * LANES:
                two(cells, at, count, matrix, top + column, stride, row, of + column)
            else:
                one(cells, at, count, matrix, top + column, stride, row, of + column)

    return inlined(add)


# sums[to:] += cells[at : at + count] @ matrix[top:]
add_product = _in_blocks(_product)
# matrix[top:] += outer(cells[at : at + count], other[of:])
add_outer = _in_blocks(_outer)
