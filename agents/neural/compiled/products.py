"""Arithmetic on rows of cells, a vector at a time. Each row is padded to a whole number of LANES."""

from collections.abc import Callable

import numpy as np

from kortspill.agents.neural.compiled.vectors import (
    LANES,
    SCANNED,
    add_scaled,
    load,
    nonzero_bits,
    opaque,
    store,
    zeros,
)
from kortspill.envs.jit.compiler import inlined
from kortspill.envs.jit.primitives import lowest_bit
from kortspill.envs.spec.records import Floats

Block = Callable[[Floats, int, int, Floats, int, int, Floats, int], None]

# As many as fit in half of the registers.
WIDEST = 4 * LANES
# One to four times LANES. Each is two vectors, since LLVM is slow at a length that is no power of two.
BLOCKS = (8, 8), (16, 16), (32, 16), (32, 32)


@inlined
def padded(width: int) -> int:
    return -(-width // LANES) * LANES


@inlined
def clear(cells: Floats, at: int, width: int) -> None:
    column = 0
    while column < width:
        store(cells, at + column, zeros(LANES))
        column = opaque(column + LANES)


@inlined
def copy(target: Floats, to: int, cells: Floats, at: int, width: int) -> None:
    column = 0
    while column < width:
        store(target, to + column, load(cells, at + column, LANES))
        column = opaque(column + LANES)


@inlined
def add(sums: Floats, to: int, first: int, factor: float, cells: Floats, at: int, width: int) -> None:
    """sums[to:] = sums[first:] + factor * cells[at:]"""
    column = 0
    while column < width:
        store(sums, to + column, add_scaled(load(sums, first + column, LANES), factor, load(cells, at + column, LANES)))
        column = opaque(column + LANES)


def _product(left: int, right: int) -> Block:
    def run(cells: Floats, at: int, count: int, matrix: Floats, top: int, stride: int, sums: Floats, to: int) -> None:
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

    return run


def in_blocks(block: Callable[[int, int], Block]) -> Block:
    """Cover a stride of any length with blocks of columns, each of a constant width."""
    one, two, three, four = (inlined(block(*lanes)) for lanes in BLOCKS)

    def run(cells: Floats, at: int, count: int, matrix: Floats, top: int, stride: int, row: Floats, of: int) -> None:
        for column in range(0, stride, WIDEST):
            if stride - column >= WIDEST:
                four(cells, at, count, matrix, top + column, stride, row, of + column)
            elif stride - column == 3 * LANES:
                three(cells, at, count, matrix, top + column, stride, row, of + column)
            elif stride - column == 2 * LANES:
                two(cells, at, count, matrix, top + column, stride, row, of + column)
            else:
                one(cells, at, count, matrix, top + column, stride, row, of + column)

    return inlined(run)


# sums[to:] += cells[at : at + count] @ matrix[top:], where the matrix's rows are `stride` long. It skips the zeros.
add_product = in_blocks(_product)
