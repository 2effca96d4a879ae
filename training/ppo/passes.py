"""The forward and the backward pass of training, in which some positions take each step together.

`work` is (values, size, lists): the positions' values, `size` cells apart, and the lists of `dense.py`.
"""

from functools import partial
from typing import Any

import numpy as np

from kortspill.agents.neural.compiled.forward import set_inputs
from kortspill.agents.neural.compiled.program import Kind
from kortspill.agents.neural.compiled.steps import take_weightless_step
from kortspill.envs.jit.compiler import rule
from kortspill.envs.spec import Floats, Ints, Mask
from kortspill.training.ppo.backward import take_weightless_step_back
from kortspill.training.ppo.dense import linear, linear_back

# Such a rule, and all that it calls, may use fused multiply-adds. Training need not agree between machines.
_fused = partial(rule, fastmath={"contract"})


@_fused
def forward(network: Any, observations: Floats, masks: Mask, rows: Ints, work: Any) -> None:
    (steps, addresses, weights, ports), (values, size, lists) = network, work
    for index, row in enumerate(rows):
        set_inputs(ports, observations[row], masks[row], values[index * size :])
    for step in steps:
        if step.kind == Kind.LINEAR:
            linear(step, weights, values, size, len(rows), lists)
        else:
            for index in range(len(rows)):
                take_weightless_step(step, addresses, values[np.uint64(index * size) :])


@_fused
def backward(network: Any, positions: int, work: Any, back: Any) -> None:
    """`back` is (gradients, transposed, sums), and the weights' gradients are added to the sums.

    `gradients` is laid out as the values, and has the loss's gradient at each output. It can then be used again.
    """
    (steps, addresses, _, _), (values, size, lists), gradients = network, work, back[0]
    for number in range(len(steps) - 1, -1, -1):
        step = steps[number]
        if step.kind == Kind.LINEAR:
            linear_back(step, values, size, positions, lists, back)
        elif step.target.fixed < step.target.width:
            for index in range(positions):
                base = np.uint64(index * size)
                take_weightless_step_back(step, addresses, values[base:], gradients[base:])
