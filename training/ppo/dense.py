"""Linear layers for many positions at once, as dense matrix products, forward and backward.

With so many rows, looking for each zero costs more than multiplying by it. The positions' values lie `size` cells
apart, so a matrix here is an array with a list of the addresses at which its rows start.
"""

from typing import Any

import numpy as np
from numba.core.codegen import get_host_cpu_features

from kortspill.agents.neural.compiled.products import NO_FLOOR, WIDEST, padded
from kortspill.agents.neural.compiled.program import Program
from kortspill.agents.neural.compiled.steps import read, row_count
from kortspill.agents.neural.compiled.vectors import (
    LANES,
    SCANNED,
    add_scaled,
    at_least,
    load,
    nonzero_bits,
    opaque,
    store,
    where_positive,
    zeros,
)
from kortspill.envs.jit.compiler import inlined, rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.spec import NONE, Floats, Ints

# The lists: of a step's rows in all positions, and of some columns with the row of weights that each has.
SOURCES, TARGETS, COLUMNS, WEIGHTS, LISTS = range(5)
# So many rows of LANES sums fit in the registers.
TILE = 6
# With AVX-512 twice as many do, and each factor that is fetched then serves two vectors. The sums are the same.
HAS_WIDE_TILES = "+avx512f" in get_host_cpu_features()


def blank_lists(program: Program, positions: int) -> Ints:
    longest = max(positions * program.steps["rows"].max(), program.steps["source"]["width"].max(), WIDEST)
    return np.zeros((LISTS, longest + TILE), np.uint32)


def _tiles_of(lanes: int) -> Any:
    @inlined
    def multiply_tiles(left: Any, right: Any, biases: int, floor: Any, result: Any, column: int) -> None:
        (factors, rows, row_total, columns), (matrix, tops), (sums, targets) = left, right, result
        for first in range(0, row_total, TILE):
            of, to = rows[np.uint64(first) :], targets[np.uint64(first) :]
            if biases == NONE:
                a, b = load(sums, to[0] + column, lanes), load(sums, to[1] + column, lanes)
                c, d = load(sums, to[2] + column, lanes), load(sums, to[3] + column, lanes)
                e, f = load(sums, to[4] + column, lanes), load(sums, to[5] + column, lanes)
            else:
                a = b = c = d = e = f = load(matrix, biases + column, lanes)
            for index in range(len(columns)):
                cell, vector = columns[index], load(matrix, tops[index] + column, lanes)
                a, b = add_scaled(a, factors[of[0] + cell], vector), add_scaled(b, factors[of[1] + cell], vector)
                c, d = add_scaled(c, factors[of[2] + cell], vector), add_scaled(d, factors[of[3] + cell], vector)
                e, f = add_scaled(e, factors[of[4] + cell], vector), add_scaled(f, factors[of[5] + cell], vector)
            store(sums, to[0] + column, at_least(a, floor))
            store(sums, to[1] + column, at_least(b, floor))
            store(sums, to[2] + column, at_least(c, floor))
            store(sums, to[3] + column, at_least(d, floor))
            store(sums, to[4] + column, at_least(e, floor))
            store(sums, to[5] + column, at_least(f, floor))

    return multiply_tiles


_narrow_tiles, _wide_tiles = _tiles_of(LANES), _tiles_of(2 * LANES)


@rule
def _multiply(left: Any, right: Any, biases: int, floor: Any, result: Any, width: int) -> None:
    """result = maximum(left @ right + result, floor), or with the row of `right` at `biases` in place of `result`."""
    (_, rows, row_total, _), targets, column = left, result[1], 0
    # The last tile is filled with copies of the last row.
    for extra in range(row_total, row_total + TILE - 1 if row_total else 0):
        rows[extra], targets[extra] = rows[row_total - 1], targets[row_total - 1]
    while column < width:
        if HAS_WIDE_TILES and column + LANES < width:
            _wide_tiles(left, right, biases, floor, result, column)
            column += 2 * LANES
        else:
            _narrow_tiles(left, right, biases, floor, result, column)
            column += LANES


@rule
def _list(step: Any, values: Floats, size: int, positions: int, lists: Ints) -> tuple[int, int]:
    """Return the numbers of rows and of columns. It leaves out the features that are zero in all these positions."""
    (to, stride, width), (at, gap, inputs), top = read(step.target), read(step.source), whole(step.offset)
    rows = columns = 0
    for base in range(0, positions * size, size):
        row, count = 0, row_count(step, values[np.uint64(base) :])
        while row < count:
            lists[SOURCES, np.uint64(rows)] = base + at + row * gap
            lists[TARGETS, np.uint64(rows)] = base + to + row * stride
            rows, row = rows + 1, opaque(row + 1)
    for first in range(0, inputs, SCANNED):
        bits = 0 if first < step.source.fixed else -1
        for start in lists[SOURCES, : 0 if bits else rows]:
            bits |= nonzero_bits(values, start + first, inputs - first)
        for column in range(first, min(first + SCANNED, inputs)):
            lists[COLUMNS, np.uint64(columns)] = column
            lists[WEIGHTS, np.uint64(columns)] = top + column * padded(width)
            columns += bits >> column - first & 1
    return rows, columns


@inlined
def _biases(step: Any) -> int:
    return whole(step.offset + step.source.width * padded(step.target.width))


@inlined
def linear(step: Any, weights: Floats, values: Floats, size: int, positions: int, lists: Ints) -> None:
    rows, columns = _list(step, values, size, positions, lists)
    inputs, matrix = (values, lists[SOURCES], rows, lists[COLUMNS, :columns]), (weights, lists[WEIGHTS])
    _multiply(inputs, matrix, _biases(step), step.floor, (values, lists[TARGETS]), whole(step.target.width))


@inlined
def linear_back(step: Any, values: Floats, size: int, positions: int, lists: Ints, back: Any) -> None:
    (gradients, transposed, sums), (rows, columns) = back, _list(step, values, size, positions, lists)
    inputs, width, targets = whole(step.source.width), whole(step.target.width), lists[TARGETS, :rows]
    is_relu, no_biases = step.floor == 0, whole(NONE)
    for column in range(0, width, LANES):
        total = load(sums, _biases(step) + column, LANES)
        for at in targets:
            passed = load(gradients, at + column, LANES)
            if is_relu:
                passed = where_positive(load(values, at + column, LANES), passed)
                store(gradients, at + column, passed)
            total = add_scaled(total, 1.0, passed)
        store(sums, _biases(step) + column, total)

    inputs_on_side = values, lists[COLUMNS], columns, lists[SOURCES, :rows]
    _multiply(inputs_on_side, (gradients, targets), no_biases, NO_FLOOR, (sums, lists[WEIGHTS]), width)

    if step.source.fixed < inputs:
        skipped = step.source.fixed // LANES * LANES
        for column in range(width):
            lists[COLUMNS, column], lists[WEIGHTS, column] = column, step.offset + column * padded(inputs) + skipped
        outputs, matrix = (gradients, lists[TARGETS], rows, lists[COLUMNS, :width]), (transposed, lists[WEIGHTS])
        _multiply(outputs, matrix, no_biases, NO_FLOOR, (gradients[skipped:], lists[SOURCES]), inputs - skipped)

    for column in range(0, width, LANES):
        for at in targets:
            store(gradients, at + column, zeros(LANES))
