"""What each kind of step does to one position's values.

Each reads its step before it stores anything, since LLVM must fear that a store has changed the step.
"""

from typing import Any

import numpy as np

from kortspill.agents.neural.compiled.products import Rows, add, clear, multiply_pair, multiply_row, padded
from kortspill.agents.neural.compiled.program import Kind
from kortspill.agents.neural.compiled.vectors import (
    GATHERED,
    LANES,
    SCANNED,
    add_scaled,
    at_least,
    gather,
    load,
    nonzero_bits,
    opaque,
    store,
)
from kortspill.envs.jit.compiler import inlined
from kortspill.envs.jit.primitives import lowest_bit, whole
from kortspill.envs.spec import NONE, Floats, Ints

# Beyond this, the tanh of a 32-bit float is 1.
SATURATED = 10.0
SQUARINGS = 8


@inlined
def read(place: Any) -> Rows:
    return whole(place.start), whole(place.stride), whole(place.width)


@inlined
def row_count(step: Any, values: Floats) -> int:
    return whole(step.rows) if step.gate == NONE else int(values[np.uint64(step.gate)])


@inlined
def row_at(gate: int, values: Floats, index: int) -> int:
    return index if gate == NONE else int(values[np.uint64(gate + 1 + index)])


@inlined
def _linear(step: Any, count: int, weights: Floats, values: Floats) -> None:
    (to, stride, width), (at, gap, inputs), top = read(step.target), read(step.source), whole(step.offset)
    floor = step.floor
    while count > 1:
        multiply_pair(values, (at, gap, inputs), weights, top, floor, (to, stride, width))
        at, to, count = at + 2 * gap, to + 2 * stride, count - 2
    if count:
        multiply_row(values, (at, gap, inputs), weights, top, floor, (to, stride, width))


@inlined
def _add(step: Any, count: int, values: Floats) -> None:
    (to, stride, width), (at, _, _), (other, gap, _) = read(step.target), read(step.source), read(step.second)
    floor = step.floor
    for row in range(count):
        column = 0
        while column < width:
            first, second = load(values, at + row * stride + column, LANES), other + row * gap + column
            store(
                values, to + row * stride + column, at_least(add_scaled(first, 1.0, load(values, second, LANES)), floor)
            )
            column = opaque(column + LANES)


@inlined
def _tanh(step: Any, count: int, values: Floats) -> None:
    """Each C library rounds its own tanh in its own way. This takes a root of exp(2x) by its series, and squares it."""
    (to, stride, width), (at, _, _) = read(step.target), read(step.source)
    for row in range(count):
        for cell in range(row * stride, row * stride + width):
            x = min(max(np.float64(values[np.uint64(at + cell)]), -SATURATED), SATURATED) * 2 / 2**SQUARINGS
            power = 1 + x * (24 + x * (12 + x * (4 + x))) / 24
            for _ in range(SQUARINGS):
                power *= power
            values[np.uint64(to + cell)] = (power - 1) / (power + 1)


@inlined
def _mean(step: Any, count: int, values: Floats) -> None:
    (to, _, width), (at, stride, _) = read(step.target), read(step.source)
    clear(values, to, width)
    for row in range(count):
        add(values, to, 1 / count, values, at + row * stride, width)


@inlined
def _fetch(step: Any, count: int, addresses: Ints, values: Floats, is_copy: bool) -> None:
    (to, stride, width), gate, offset = read(step.target), whole(step.gate), whole(step.offset)
    for index in range(count):
        first, at, column = offset + row_at(gate, values, index) * padded(width), to + index * stride, 0
        while column < width:
            if is_copy:
                store(values, at + column, load(values, addresses[np.uint64(first + column)], LANES))
            else:
                store(values, at + column, gather(values, addresses, first + column))
            column = opaque(column + (LANES if is_copy else GATHERED))


@inlined
def _gate(step: Any, count: int, values: Floats) -> None:
    """Its source has a column for each row that may be present."""
    (to, _, _), (at, stride, rows), present = read(step.target), read(step.source), 0
    for first in range(0, rows, SCANNED):
        bits = 0
        for index in range(count):
            bits |= nonzero_bits(values, at + index * stride + first, rows - first)
        while bits:
            present += 1
            values[np.uint64(to + present)] = first + lowest_bit(bits)
            bits &= bits - 1
    values[np.uint64(to)] = present


@inlined
def _spread(step: Any, count: int, values: Floats) -> None:
    (to, _, size), (at, stride, width), gate = read(step.target), read(step.source), whole(step.gate)
    clear(values, to, size)
    for index in range(count):
        first, column = to + row_at(gate, values, index) * width, 0
        while column < width:
            values[np.uint64(first + column)] = values[np.uint64(at + index * stride + column)]
            column = opaque(column + 1)


@inlined
def take_weightless_step(step: Any, addresses: Ints, values: Floats) -> None:
    kind, count = step.kind, row_count(step, values)
    if kind == Kind.GATHER:
        _fetch(step, count, addresses, values, False)
    elif kind == Kind.COPY:
        _fetch(step, count, addresses, values, True)
    elif kind == Kind.ADD:
        _add(step, count, values)
    elif kind == Kind.MEAN:
        _mean(step, count, values)
    elif kind == Kind.GATE:
        _gate(step, count, values)
    elif kind == Kind.SPREAD:
        _spread(step, count, values)
    else:
        _tanh(step, count, values)


@inlined
def take_step(step: Any, addresses: Ints, weights: Floats, values: Floats) -> None:
    if step.kind == Kind.LINEAR:
        _linear(step, row_count(step, values), weights, values)
    else:
        take_weightless_step(step, addresses, values)
