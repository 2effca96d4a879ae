"""The forward pass. Compiled code calls `set_inputs` and `forward`, and Python a `ForwardPass`.

The network is an argument, so one compilation serves them all. `values` holds one position's `cell_count` cells. It
starts as zeros, and can then be used again and again.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from kortspill.agents.neural.compiled.program import LOGITS, MASK, OBSERVATION, STEP, VALUE, Program
from kortspill.agents.neural.compiled.steps import take_step
from kortspill.agents.neural.compiled.vectors import aligned_zeros
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel, rule
from kortspill.envs.spec import NONE, Floats, Ints, Mask
from kortspill.envs.spec.network import ILLEGAL, INPUTS, Layer, Shape

# So many positions of a batch take each step together, while its weights are in the processor's cache.
TOGETHER = 16

FLOATS, MATRIX = array_of(np.float32), array_of(np.float32, 2)
# The types of `ForwardPass.arrays`, and of a batch's observations and masks.
NETWORK = array_of(STEP), array_of(np.uint32), FLOATS, array_of(np.int64)
POSITIONS = MATRIX, array_of(np.int8, 2)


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
        take_step(step, addresses, weights, values)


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
    for first in range(0, len(masks), len(values)):
        count = min(len(values), len(masks) - first)
        for index in range(count):
            set_inputs(ports, observations[first + index], masks[first + index], values[index])
        for step in steps:
            for index in range(count):
                take_step(step, addresses, weights, values[np.uint64(index)])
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
        together = max(1, min(count, TOGETHER))
        outputs = np.empty(masks.shape, np.float32), np.empty(count, np.float32)
        _kernel()(*self.arrays, observations, masks, aligned_zeros(together, self.program.cell_count), *outputs)
        return outputs
