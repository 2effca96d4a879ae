"""The gradients of the steps that have no weights, for one position. `dense.py` has those of the linear layers."""

from typing import Any

import numpy as np

from kortspill.agents.neural.compiled.products import add, clear, padded
from kortspill.agents.neural.compiled.program import Kind
from kortspill.agents.neural.compiled.steps import read, row_at, row_count
from kortspill.agents.neural.compiled.vectors import (
    LANES,
    SCANNED,
    load,
    nonzero_bits,
    opaque,
    store,
    where_positive,
)
from kortspill.envs.jit.compiler import inlined
from kortspill.envs.jit.primitives import lowest_bit, whole
from kortspill.envs.spec.records import Floats, Ints


@inlined
def _undo_relu(step: Any, count: int, values: Floats, gradients: Floats) -> None:
    first, stride, width = read(step.target)
    for row in range(count):
        at, column = first + row * stride, 0
        while column < width:
            passed = where_positive(load(values, at + column, LANES), load(gradients, at + column, LANES))
            store(gradients, at + column, passed)
            column = opaque(column + LANES)


@inlined
def _pass_back(step: Any, count: int, place: Any, factor: float, gradients: Floats) -> None:
    (at, stride, width), (to, gap, _) = read(step.target), read(place)
    for row in range(count if place.fixed < width else 0):
        add(gradients, to + row * gap, factor, gradients, at + row * stride, width)


@inlined
def _scatter(step: Any, count: int, addresses: Ints, values: Floats, gradients: Floats, is_copy: bool) -> None:
    (start, stride, width), gate, offset = read(step.target), whole(step.gate), whole(step.offset)
    for index in range(count):
        at, first = start + index * stride, offset + row_at(gate, values, index) * padded(width)
        for column in range(0, width, LANES if is_copy else SCANNED):
            if is_copy:
                add(gradients, whole(addresses[np.uint64(first + column)]), 1.0, gradients, at + column, LANES)
                continue
            bits = nonzero_bits(gradients, at + column, width - column)
            while bits:
                cell = column + lowest_bit(bits)
                gradients[addresses[np.uint64(first + cell)]] += gradients[np.uint64(at + cell)]
                bits &= bits - 1


@inlined
def _take_back(step: Any, count: int, values: Floats, gradients: Floats) -> None:
    """Of a SPREAD step."""
    first, (to, stride, width), gate = whole(step.target.start), read(step.source), whole(step.gate)
    for index in range(count):
        at, column = first + row_at(gate, values, index) * width, 0
        while column < width:
            gradients[np.uint64(to + index * stride + column)] += gradients[np.uint64(at + column)]
            column = opaque(column + 1)


@inlined
def _tanh(step: Any, count: int, values: Floats, gradients: Floats) -> None:
    (at, stride, width), (to, _, _) = read(step.target), read(step.source)
    for row in range(count):
        for cell in range(row * stride, row * stride + width):
            gradients[to + cell] += gradients[at + cell] * (1 - values[at + cell] ** 2)


@inlined
def take_weightless_step_back(step: Any, addresses: Ints, values: Floats, gradients: Floats) -> None:
    kind, count = step.kind, row_count(step, values)
    if step.floor == 0:
        _undo_relu(step, count, values, gradients)
    if kind == Kind.GATHER:
        _scatter(step, count, addresses, values, gradients, False)
    elif kind == Kind.COPY:
        _scatter(step, count, addresses, values, gradients, True)
    elif kind == Kind.ADD:
        _pass_back(step, count, step.source, 1.0, gradients)
        _pass_back(step, count, step.second, 1.0, gradients)
    elif kind == Kind.MEAN:
        _pass_back(step, count, step.source, 1 / max(count, 1), gradients)
    elif kind == Kind.SPREAD:
        _take_back(step, count, values, gradients)
    else:
        _tanh(step, count, values, gradients)
    at, stride, width = read(step.target)
    for row in range(1 if kind in (Kind.MEAN, Kind.SPREAD) else count):
        clear(gradients, at + row * stride, width)
