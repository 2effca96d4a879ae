"""The forward pass. Compiled code calls `set_inputs` and `forward`, and Python a `ForwardPass`.

The network is an argument, so one compilation serves them all. `values` holds one position's `cell_count` cells. It
starts as zeros, and can then be used again and again.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from kortspill.agents.neural.compiled.products import add, add_product, clear, copy, padded
from kortspill.agents.neural.compiled.program import LOGITS, MASK, OBSERVATION, STEP, VALUE, Kind, Program
from kortspill.agents.neural.compiled.vectors import LANES, aligned_zeros, load, opaque, store, where_positive
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel, inlined, rule
from kortspill.envs.spec import NONE, Floats, Ints, Mask
from kortspill.envs.spec.network import ILLEGAL, INPUTS, Layer, Shape

# More weights no longer fit in the processor's cache. So many positions then take each step together.
CACHED_WEIGHTS, TOGETHER = 200_000, 32

FLOATS, MATRIX = array_of(np.float32), array_of(np.float32, 2)
# The types of `ForwardPass.arrays`, and of a batch's observations and masks.
NETWORK = array_of(STEP), array_of(np.uint32), FLOATS, array_of(np.int64)
POSITIONS = MATRIX, array_of(np.int8, 2)


@inlined
def row_count(step: Any, values: Floats) -> int:
    return int(step.rows) if step.gate == NONE else int(values[np.uint64(step.gate)])


@inlined
def row_at(step: Any, values: Floats, index: int) -> int:
    return index if step.gate == NONE else int(values[np.uint64(step.gate + 1 + index)])


@inlined
def start_of(place: Any, row: int) -> int:
    start: int = place.start + row * place.stride
    return start


@rule
def set_inputs(ports: Ints, observation: Floats, mask: Mask, values: Floats) -> None:
    features, flags = values[ports[OBSERVATION] :], values[ports[MASK] :]
    for index in range(len(observation)):
        features[index] = observation[index]
    for move in range(len(mask)):
        flags[move] = mask[move]


@rule
def forward(steps: Any, addresses: Ints, weights: Floats, values: Floats) -> None:
    """The logits, which are not masked, are then at `values[ports[LOGITS]:]`."""
    for step in steps:
        kind, target, source, count = step.kind, step.target, step.source, row_count(step, values)
        width = target.width
        # Each kind has its own loop over the rows, since in a shared one LLVM sets up for all kinds at every step.
        if kind == Kind.LINEAR:
            for index in range(count):
                row = row_at(step, values, index)
                to, at = start_of(target, row), start_of(source, row)
                copy(values, to, weights, step.offset + source.width * padded(width), width)
                add_product(values, at, source.width, weights, step.offset, padded(width), values, to)
        elif kind == Kind.RELU:
            for index in range(count):
                row = row_at(step, values, index)
                to, at, column = start_of(target, row), start_of(source, row), 0
                while column < width:
                    cells = load(values, at + column, LANES)
                    store(values, to + column, where_positive(cells, cells))
                    column = opaque(column + LANES)
        elif kind == Kind.ADD:
            for index in range(count):
                row = row_at(step, values, index)
                add(
                    values, start_of(target, row), start_of(source, row), 1.0, values, start_of(step.second, row), width
                )
        elif kind in (Kind.MEAN, Kind.BLANK):
            clear(values, target.start, width)
            for index in range(count if kind == Kind.MEAN else 0):
                at = start_of(source, row_at(step, values, index))
                add(values, target.start, target.start, 1 / count, values, at, width)
        elif kind == Kind.COPY:
            for index in range(count):
                row = row_at(step, values, index)
                copy(values, start_of(target, row), values, start_of(source, row), width)
        elif kind == Kind.GATE:
            present = 0
            for row in range(count):
                at, column, is_present = start_of(source, row), 0, False
                while column < source.width:
                    is_present |= values[np.uint64(at + column)] != 0
                    column = opaque(column + 1)
                values[np.uint64(target.start + 1 + present)] = row
                present += is_present
            values[target.start] = present
        elif kind == Kind.SELECT:
            for index in range(count):
                row = row_at(step, values, index)
                to, first = start_of(target, row), step.offset + row * width
                for column in range(width):
                    values[np.uint64(to + column)] = values[addresses[np.uint64(first + column)]]
        else:
            for index in range(count):
                row = row_at(step, values, index)
                for column in range(width):
                    values[start_of(target, row) + column] = math.tanh(values[start_of(source, row) + column])


def _evaluate(
    steps: Any,
    addresses: Ints,
    weights: Floats,
    ports: Ints,
    observations: Floats,
    masks: Mask,
    values: Floats,
    logits: Floats,
    estimates: Floats,
) -> None:
    """As many positions as `values` has rows take each step together."""
    stride = len(steps) if len(values) == 1 else 1
    for first in range(0, len(masks), len(values)):
        count = min(len(values), len(masks) - first)
        for index in range(count):
            set_inputs(ports, observations[first + index], masks[first + index], values[index])
        for step in range(0, len(steps), stride):
            for index in range(count):
                forward(steps[step : step + stride], addresses, weights, values[index])
        for index in range(count):
            row, scores = first + index, values[index, ports[LOGITS] :]
            for move in range(masks.shape[1]):
                logits[row, move] = scores[move] if masks[row, move] else np.float32(ILLEGAL)
            estimates[row] = 0 if ports[VALUE] == NONE else values[index, ports[VALUE]]


@cache
def _kernel() -> Kernel:
    return compile_kernel(_evaluate, (*NETWORK, *POSITIONS, MATRIX, MATRIX, FLOATS), "the forward pass", "evaluate")


class ForwardPass:
    """One network. Several threads may call it at once."""

    def __init__(self, layers: Sequence[Layer], shapes: dict[str, Shape], weights: Mapping[str, Floats]) -> None:
        self.program = program = Program(layers, shapes)
        self._widths = [shapes[name].width for name in INPUTS]
        self._weights = aligned_zeros(program.weight_count)
        self.arrays = program.steps, program.addresses, self._weights, program.ports
        self.load(weights)

    def load(self, weights: Mapping[str, Floats]) -> None:
        for panel in self.program.panels:
            matrix = panel.matrix(self._weights)
            matrix[:-1] = weights[f"{panel.layer}.weight"][panel.outputs].T
            matrix[-1] = weights[f"{panel.layer}.bias"][panel.outputs]

    def __call__(self, observations: Floats, masks: Mask) -> tuple[Floats, Floats]:
        """Each position's masked logits, and its value."""
        count = len(masks)
        assert [observations.shape, masks.shape] == [(count, width) for width in self._widths]
        together = 1 if self.program.weight_count <= CACHED_WEIGHTS else max(1, min(count, TOGETHER))
        outputs = np.empty(masks.shape, np.float32), np.empty(count, np.float32)
        _kernel()(*self.arrays, observations, masks, aligned_zeros(together, self.program.cell_count), *outputs)
        return outputs
