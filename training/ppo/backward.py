"""The gradients of one position's forward pass, by hand. benchmarks/training_gradients.py measures the gain."""

from typing import Any

import numpy as np

from kortspill.agents.neural.compiled.forward import row_at, row_count, start_of
from kortspill.agents.neural.compiled.products import Block, add, add_product, clear, in_blocks, padded
from kortspill.agents.neural.compiled.program import Kind
from kortspill.agents.neural.compiled.vectors import (
    LANES,
    SCANNED,
    add_scaled,
    load,
    nonzero_bits,
    opaque,
    store,
    where_positive,
)
from kortspill.envs.jit.compiler import inlined, rule
from kortspill.envs.jit.primitives import lowest_bit
from kortspill.envs.spec.records import Floats, Ints


def _outer(left: int, right: int) -> Block:
    def run(cells: Floats, at: int, count: int, matrix: Floats, top: int, stride: int, other: Floats, of: int) -> None:
        low, high = load(other, of, left), load(other, of + left, right)
        for first in range(0, count, SCANNED):
            bits = nonzero_bits(cells, at + first, count - first)
            while bits:
                row = first + lowest_bit(bits)
                factor, place = cells[np.uint64(at + row)], top + row * stride
                store(matrix, place, add_scaled(load(matrix, place, left), factor, low))
                store(matrix, place + left, add_scaled(load(matrix, place + left, right), factor, high))
                bits &= bits - 1

    return run


# matrix[top:] += outer(cells[at : at + count], other[of:])
_add_outer = in_blocks(_outer)


@inlined
def _pass_back(step: Any, count: int, values: Floats, place: Any, factor: float, gradients: Floats) -> None:
    for index in range(count if place.learns else 0):
        row = row_at(step, values, index)
        to = start_of(place, row)
        add(gradients, to, to, factor, gradients, start_of(step.target, row), place.width)


@rule
def backward(
    steps: Any, addresses: Ints, transposed: Floats, values: Floats, gradients: Floats, weight_gradients: Floats
) -> None:
    """`gradients` is laid out as `values`. It has the loss's gradient at each output, and is left all zeros."""
    for number in range(len(steps) - 1, -1, -1):
        step = steps[number]
        kind, target, source, count = step.kind, step.target, step.source, row_count(step, values)
        width = target.width
        if not target.learns:
            continue
        if kind == Kind.LINEAR:
            biases = step.offset + source.width * padded(width)
            for index in range(count):
                row = row_at(step, values, index)
                at, to = start_of(target, row), start_of(source, row)
                add(weight_gradients, biases, biases, 1.0, gradients, at, width)
                _add_outer(values, to, source.width, weight_gradients, step.offset, padded(width), gradients, at)
                if source.learns:
                    add_product(gradients, at, width, transposed, step.offset, padded(source.width), gradients, to)
        elif kind == Kind.RELU:
            for index in range(count):
                row = row_at(step, values, index)
                at, to, column = start_of(target, row), start_of(source, row), 0
                while column < width:
                    passed = where_positive(load(values, at + column, LANES), load(gradients, at + column, LANES))
                    store(gradients, to + column, add_scaled(load(gradients, to + column, LANES), 1.0, passed))
                    column = opaque(column + LANES)
        elif kind == Kind.ADD:
            _pass_back(step, count, values, source, 1.0, gradients)
            _pass_back(step, count, values, step.second, 1.0, gradients)
        elif kind == Kind.MEAN:
            _pass_back(step, count, values, source, 1 / max(count, 1), gradients)
            clear(gradients, target.start, width)
            continue
        elif kind == Kind.COPY:
            # The concat's BLANK step clears for all its inputs.
            _pass_back(step, count, values, source, 1.0, gradients)
            continue
        elif kind == Kind.SELECT:
            for index in range(count):
                row = row_at(step, values, index)
                at, first = start_of(target, row), step.offset + row * width
                for column in range(width):
                    gradients[addresses[np.uint64(first + column)]] += gradients[np.uint64(at + column)]
        elif kind == Kind.TANH:
            for index in range(count):
                row = row_at(step, values, index)
                at, to = start_of(target, row), start_of(source, row)
                for column in range(width):
                    gradients[to + column] += gradients[at + column] * (1 - values[at + column] ** 2)
        for index in range(count):
            clear(gradients, start_of(target, row_at(step, values, index)), width)
