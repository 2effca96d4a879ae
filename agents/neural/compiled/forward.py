"""One position's way forward through a program, and its slopes' way back.

`rows` has a bit for each row that is present. Each kind of step has its own loop over them, since in a shared one
LLVM sets up for all kinds at every step.
"""

import math
from typing import Any

import numpy as np

from kortspill.agents.neural.compiled.products import add_outer, add_product
from kortspill.agents.neural.compiled.program import LANES, Kind, padded
from kortspill.agents.neural.compiled.vectors import add_scaled, load, opaque, store, where_positive, zeros
from kortspill.envs.jit.compiler import inlined, rule
from kortspill.envs.jit.primitives import count_bits, lowest_bit
from kortspill.envs.spec.records import Floats, Ints


@inlined
def _at(place: Any, rows: int) -> int:
    """Where the first of these rows starts."""
    start: int = place.start + lowest_bit(rows) * place.stride
    return start


@inlined
def _clear(cells: Floats, at: int, width: int) -> None:
    column = 0
    while column < width:
        store(cells, at + column, zeros(LANES))
        column = opaque(column + LANES)


@inlined
def _copy(target: Floats, to: int, cells: Floats, at: int, width: int) -> None:
    column = 0
    while column < width:
        store(target, to + column, load(cells, at + column, LANES))
        column = opaque(column + LANES)


@inlined
def _sum(sums: Floats, to: int, first: int, factor: float, cells: Floats, at: int, width: int) -> None:
    """sums[to:] = sums[first:] + factor * cells[at:]"""
    column = 0
    while column < width:
        store(sums, to + column, add_scaled(load(sums, first + column, LANES), factor, load(cells, at + column, LANES)))
        column = opaque(column + LANES)


@inlined
def _add_rows(cells: Floats, target: Any, factor: float, source: Any, rows: int) -> None:
    while rows:
        _sum(cells, _at(target, rows), _at(target, rows), factor, cells, _at(source, rows), source.width)
        rows &= rows - 1


@inlined
def _open_rows(step: Any, values: Floats) -> int:
    rows, gate = 0, step.source
    for column in range(gate.width):
        for row in range(step.table):
            rows |= int(values[np.uint64(gate.start + row * gate.stride + column)] != 0) << row
    return rows


@rule
def forward(steps: Any, addresses: Ints, present: Ints, weights: Floats, values: Floats) -> None:
    for step in steps:
        kind, target, source, rows = step.kind, step.target, step.source, present[step.rows]
        width = target.width
        if kind == Kind.LINEAR:
            while rows:
                _copy(values, _at(target, rows), weights, step.table + source.width * padded(width), width)
                add_product(
                    values,
                    _at(source, rows),
                    source.width,
                    weights,
                    step.table,
                    padded(width),
                    values,
                    _at(target, rows),
                )
                rows &= rows - 1
        elif kind == Kind.RELU:
            while rows:
                to, at, column = _at(target, rows), _at(source, rows), 0
                while column < width:
                    cells = load(values, at + column, LANES)
                    store(values, to + column, where_positive(cells, cells))
                    column = opaque(column + LANES)
                rows &= rows - 1
        elif kind == Kind.ADD:
            while rows:
                _sum(values, _at(target, rows), _at(source, rows), 1.0, values, _at(step.second, rows), width)
                rows &= rows - 1
        elif kind == Kind.MEAN:
            _clear(values, target.start, width)
            _add_rows(values, target, 1 / max(count_bits(rows), 1), source, rows)
        elif kind == Kind.BLANK:
            _clear(values, target.start, width)
        elif kind == Kind.COPY:
            while rows:
                _copy(values, _at(target, rows), values, _at(source, rows), width)
                rows &= rows - 1
        elif kind == Kind.GATE:
            present[step.rows] = _open_rows(step, values)
        elif kind == Kind.SELECT:
            while rows:
                to, first = _at(target, rows), step.table + lowest_bit(rows) * width
                for column in range(width):
                    values[np.uint64(to + column)] = values[addresses[np.uint64(first + column)]]
                rows &= rows - 1
        else:
            while rows:
                for column in range(width):
                    values[_at(target, rows) + column] = math.tanh(values[_at(source, rows) + column])
                rows &= rows - 1


@rule
def backward(
    steps: Any, addresses: Ints, present: Ints, weights: Floats, values: Floats, slopes: Floats, gradients: Floats
) -> None:
    """`slopes` has the loss's slope at each output, and is left all zeros. `gradients` is laid out as `weights`."""
    for number in range(len(steps) - 1, -1, -1):
        step = steps[number]
        kind, target, source, rows = step.kind, step.target, step.source, present[step.rows]
        width, used = target.width, rows
        if kind == Kind.GATE or not (source.learns if kind == Kind.COPY else target.learns):
            continue
        if kind == Kind.LINEAR:
            biases = step.table + source.width * padded(width)
            while rows:
                at, to = _at(target, rows), _at(source, rows)
                _sum(gradients, biases, biases, 1.0, slopes, at, width)
                add_outer(values, to, source.width, gradients, step.table, padded(width), slopes, at)
                if source.learns:
                    add_product(slopes, at, width, weights, step.transposed, padded(source.width), slopes, to)
                rows &= rows - 1
        elif kind == Kind.RELU:
            while rows:
                at, to, column = _at(target, rows), _at(source, rows), 0
                while column < width:
                    passed = where_positive(load(values, at + column, LANES), load(slopes, at + column, LANES))
                    store(slopes, to + column, add_scaled(load(slopes, to + column, LANES), 1.0, passed))
                    column = opaque(column + LANES)
                rows &= rows - 1
        elif kind == Kind.ADD:
            _add_rows(slopes, source, 1.0, target, rows * source.learns)
            _add_rows(slopes, step.second, 1.0, target, rows * step.second.learns)
        elif kind == Kind.MEAN:
            _add_rows(slopes, source, 1 / max(count_bits(rows), 1), target, rows)
            used = 1
        elif kind == Kind.COPY:
            _add_rows(slopes, source, 1.0, target, rows)
            used = 0
        elif kind == Kind.SELECT:
            while rows:
                at, first = _at(target, rows), step.table + lowest_bit(rows) * width
                for column in range(width):
                    slopes[addresses[np.uint64(first + column)]] += slopes[np.uint64(at + column)]
                rows &= rows - 1
        elif kind == Kind.TANH:
            while rows:
                at, to = _at(target, rows), _at(source, rows)
                for column in range(width):
                    slopes[to + column] += slopes[at + column] * (1 - values[at + column] ** 2)
                rows &= rows - 1
        while used:
            _clear(slopes, _at(target, used), width)
            used &= used - 1
