"""Arithmetic on rows of cells, a vector at a time. Each row is padded to a whole number of LANES."""

from collections.abc import Callable

import numpy as np

from kortspill.agents.neural.compiled.vectors import (
    LANES,
    SCANNED,
    add_scaled,
    at_least,
    load,
    nonzero_bits,
    opaque,
    store,
    zeros,
)
from kortspill.envs.jit.compiler import inlined
from kortspill.envs.jit.primitives import lowest_bit
from kortspill.envs.spec.records import Floats

# The start, the stride and the width.
Rows = tuple[int, int, int]
Product = Callable[[Floats, Rows, Floats, int, float, Rows], None]

# Two rows of so many sums fit in the registers.
WIDEST = 3 * LANES
NO_FLOOR = np.float32(-np.inf)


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
def add(sums: Floats, to: int, factor: float, cells: Floats, at: int, width: int) -> None:
    """sums[to:] += factor * cells[at:]"""
    column = 0
    while column < width:
        store(sums, to + column, add_scaled(load(sums, to + column, LANES), factor, load(cells, at + column, LANES)))
        column = opaque(column + LANES)


def _block(left: int, right: int, is_pair: bool) -> Product:
    """For a constant width, as two vectors, since LLVM is slow at a length that is no power of two."""
    width = left + right

    def run(cells: Floats, source: Rows, weights: Floats, top: int, floor: float, target: Rows) -> None:
        (at, gap, count), (to, stride, _) = source, target
        low = next_low = load(weights, top + count * width, left)
        high = next_high = load(weights, top + count * width + left, right)
        while count > 0:
            bits = nonzero_bits(cells, at, count)
            if is_pair:
                bits |= nonzero_bits(cells, at + gap, count)
            while bits:
                place = lowest_bit(bits)
                factor, of = cells[np.uint64(at + place)], top + place * width
                low = add_scaled(low, factor, load(weights, of, left))
                high = add_scaled(high, factor, load(weights, of + left, right))
                if is_pair:
                    # The widest sums leave no registers to keep the weights in.
                    factor, of = cells[np.uint64(at + gap + place)], opaque(of) if width == WIDEST else of
                    next_low = add_scaled(next_low, factor, load(weights, of, left))
                    next_high = add_scaled(next_high, factor, load(weights, of + left, right))
                bits &= bits - 1
            at, top, count = at + SCANNED, top + SCANNED * width, count - SCANNED
        store(cells, to, at_least(low, floor))
        store(cells, to + left, at_least(high, floor))
        if is_pair:
            store(cells, to + stride, at_least(next_low, floor))
            store(cells, to + stride + left, at_least(next_high, floor))

    return inlined(run)


def _of_any_width(is_pair: bool) -> Product:
    one, two, three = (_block(*lanes, is_pair) for lanes in ((8, 8), (16, 16), (32, 16)))

    def run(cells: Floats, source: Rows, weights: Floats, top: int, floor: float, target: Rows) -> None:
        if target[-1] > 2 * LANES:
            three(cells, source, weights, top, floor, target)
        elif target[-1] > LANES:
            two(cells, source, weights, top, floor, target)
        else:
            one(cells, source, weights, top, floor, target)

    return inlined(run)


# target = maximum(biases + source @ matrix, floor), for the panel at `weights[top:]`. They skip zero inputs.
# Two rows of a position have most of their zeros in common, and so a pair shares the search and the loads.
multiply_row, multiply_pair = _of_any_width(False), _of_any_width(True)
