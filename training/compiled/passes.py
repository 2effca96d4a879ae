"""One position's way forward through a program, and its slopes' way back."""

import math
from typing import Any

import numpy as np

from kortspill.envs.compiler import inlined, rule
from kortspill.envs.primitives import count_bits, lowest_bit
from kortspill.envs.records import Floats, Ints
from kortspill.training.compiled.products import add_outer, add_product
from kortspill.training.compiled.program import LANES, Kind, padded
from kortspill.training.compiled.vectors import add_scaled, load, store, where_positive, zeros


@inlined
def _clear(cells: Floats, at: int, width: int) -> None:
    for column in range(0, width, LANES):
        store(cells, at + column, zeros(LANES))


@inlined
def _add(sums: Floats, to: int, factor: float, cells: Floats, at: int, width: int) -> None:
    for column in range(0, width, LANES):
        store(sums, to + column, add_scaled(load(sums, to + column, LANES), factor, load(cells, at + column, LANES)))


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
        kind, width = step.kind, step.target.width
        if kind == Kind.GATE:
            present[step.rows] = _open_rows(step, values)
            continue
        if kind in (Kind.MEAN, Kind.BLANK):
            _clear(values, step.target.start, width)
        rows, stride = present[step.rows], padded(width)
        while rows:
            row = lowest_bit(rows)
            to, at = step.target.start + row * step.target.stride, step.source.start + row * step.source.stride
            if kind == Kind.LINEAR:
                biases = step.table + step.source.width * stride
                for column in range(0, width, LANES):
                    store(values, to + column, load(weights, biases + column, LANES))
                add_product(values, at, step.source.width, weights, step.table, stride, values, to)
            elif kind == Kind.RELU:
                for column in range(0, width, LANES):
                    cells = load(values, at + column, LANES)
                    store(values, to + column, where_positive(cells, cells))
            elif kind == Kind.ADD:
                other = step.second.start + row * step.second.stride
                for column in range(0, width, LANES):
                    cells = load(values, at + column, LANES)
                    store(values, to + column, add_scaled(cells, 1.0, load(values, other + column, LANES)))
            elif kind == Kind.MEAN:
                _add(values, to, 1 / count_bits(present[step.rows]), values, at, width)
            elif kind == Kind.COPY:
                for column in range(0, width, LANES):
                    store(values, to + column, load(values, at + column, LANES))
            elif kind == Kind.SELECT:
                first = step.table + row * width
                for column in range(width):
                    values[np.uint64(to + column)] = values[addresses[np.uint64(first + column)]]
            elif kind == Kind.TANH:
                for column in range(width):
                    values[to + column] = math.tanh(values[at + column])
            rows &= rows - 1


@rule
def backward(
    steps: Any, addresses: Ints, present: Ints, weights: Floats, values: Floats, slopes: Floats, gradients: Floats
) -> None:
    """`slopes` has the loss's slope at each output, and is left all zeros. `gradients` is laid out as `weights`."""
    for number in range(len(steps) - 1, -1, -1):
        step = steps[number]
        kind, width = step.kind, step.target.width
        if kind == Kind.GATE or not (step.source.learns if kind == Kind.COPY else step.target.learns):
            continue
        rows, stride = present[step.rows], padded(width)
        while rows:
            row = lowest_bit(rows)
            at, to = step.target.start + row * step.target.stride, step.source.start + row * step.source.stride
            if kind == Kind.LINEAR:
                inputs = step.source.width
                _add(gradients, step.table + inputs * stride, 1.0, slopes, at, width)
                add_outer(values, to, inputs, gradients, step.table, stride, slopes, at)
                if step.source.learns:
                    add_product(slopes, at, width, weights, step.transposed, padded(inputs), slopes, to)
            elif kind == Kind.RELU:
                for column in range(0, width, LANES):
                    passed = where_positive(load(values, at + column, LANES), load(slopes, at + column, LANES))
                    store(slopes, to + column, add_scaled(load(slopes, to + column, LANES), 1.0, passed))
            elif kind == Kind.ADD:
                if step.source.learns:
                    _add(slopes, to, 1.0, slopes, at, width)
                if step.second.learns:
                    _add(slopes, step.second.start + row * step.second.stride, 1.0, slopes, at, width)
            elif kind == Kind.MEAN:
                _add(slopes, to, 1 / count_bits(present[step.rows]), slopes, at, width)
            elif kind == Kind.COPY:
                _add(slopes, to, 1.0, slopes, at, width)
            elif kind == Kind.SELECT:
                first = step.table + row * width
                for column in range(width):
                    slopes[addresses[np.uint64(first + column)]] += slopes[np.uint64(at + column)]
            elif kind == Kind.TANH:
                for column in range(width):
                    slopes[to + column] += slopes[at + column] * (1 - values[at + column] ** 2)
            if kind not in (Kind.MEAN, Kind.COPY):
                _clear(slopes, at, width)
            rows &= rows - 1
        if kind == Kind.MEAN:
            _clear(slopes, step.target.start, width)
