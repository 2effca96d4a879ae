"""Drawing moves with the bots' own forward pass, and working out PPO's gradients without torch."""

from functools import cache
from typing import Any

import numba
import numpy as np
import torch

from kortspill.agents.neural.compiled.forward import (
    FLOATS,
    MATRIX,
    NETWORK,
    POSITIONS,
    ForwardPass,
    forward,
    set_inputs,
)
from kortspill.agents.neural.compiled.products import padded
from kortspill.agents.neural.compiled.program import LOGITS, VALUE
from kortspill.agents.neural.compiled.vectors import aligned_zeros
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel, rule
from kortspill.envs.spec import Floats, Ints, Mask
from kortspill.training.ppo.backward import backward
from kortspill.training.ppo.batch import TERMS, Batch, Choices, LossWeights
from kortspill.training.ppo.model import Model

# With more, the weights and their gradients no longer fit in the processor's cache, and torch's matrix products win.
MOST_WEIGHTS = 100_000


@rule
def _softmax(logits: Floats, mask: Mask, legal: Ints, probabilities: Floats) -> int:
    """Return the number of legal moves, and list them in `legal`. Their logits become log probabilities."""
    count, highest, total = 0, np.float32(-np.inf), np.float32(0)
    for move in range(len(mask)):
        legal[np.uint64(count)] = move
        count += mask[move] != 0
    for index in range(count):
        highest = max(highest, logits[legal[index]])
    for index in range(count):
        probabilities[index] = np.exp(logits[legal[index]] - highest)
        total += probabilities[index]
    offset = highest + np.log(total)
    for index in range(count):
        probabilities[index] /= total
        logits[legal[index]] -= offset
    return count


def _sample(logits: Floats, masks: Mask, uniforms: Floats, legal: Ints, probabilities: Floats, moves: Ints) -> None:
    for row in range(len(uniforms)):
        count, left, index = _softmax(logits[row], masks[row], legal, probabilities), 1 - uniforms[row], 0
        while index < count - 1 and left > probabilities[index]:
            left -= probabilities[index]
            index += 1
        moves[row] = legal[index]


def _learn(network: Any, batch: Any, rows: Ints, loss: Any, work: Any, sums: Floats) -> None:
    """The loss of `autograd.py`, with its gradients worked out by hand."""
    steps, addresses, weights, ports = network
    observations, masks, moves, advice, advice_weights, log_probabilities, advantages, returns = batch
    clip, value_weight, entropy_weight = loss
    legal, probabilities, values, gradients, transposed, weight_gradients = work
    logs, logit_gradients = values[ports[LOGITS] :], gradients[ports[LOGITS] :]
    for row in rows:
        set_inputs(ports, observations[row], masks[row], values)
        forward(steps, addresses, weights, values)
        count, entropy = _softmax(logs, masks[row], legal, probabilities), 0.0
        for index in range(count):
            entropy -= probabilities[index] * logs[legal[index]]
        log_ratio = np.float64(logs[moves[row]] - log_probabilities[row])
        ratio, advantage, taught = np.exp(log_ratio), advantages[row], advice_weights[row]
        clipped, error = min(max(ratio, 1 - clip), 1 + clip), values[ports[VALUE]] - returns[row]
        push = ratio * advantage if ratio * advantage <= clipped * advantage else 0.0
        for index in range(count):
            move = legal[index]
            logit_gradients[move] = probabilities[index] * (push + taught + entropy_weight * (logs[move] + entropy))
        logit_gradients[moves[row]] -= push
        logit_gradients[advice[row]] -= taught
        gradients[ports[VALUE]] = 2 * value_weight * error
        # In the order of TERMS.
        sums[0] -= min(ratio * advantage, clipped * advantage)
        sums[1] += error * error
        sums[2] += entropy
        sums[3] += ratio - 1 - log_ratio
        sums[4] += ratio != clipped
        sums[5] -= taught * logs[advice[row]]
        backward(steps, addresses, transposed, values, gradients, weight_gradients)


@cache
def _kernels() -> tuple[Kernel, Kernel]:
    ints = array_of(np.int64)
    batch, work = numba.types.Tuple([*POSITIONS, ints, ints, *[FLOATS] * 4]), numba.types.Tuple([ints, *[FLOATS] * 5])
    network, loss = numba.types.Tuple(NETWORK), numba.types.UniTuple(numba.float64, len(LossWeights._fields))
    return (
        compile_kernel(_sample, (MATRIX, POSITIONS[1], FLOATS, ints, FLOATS, ints), "the trainer", "sample"),
        compile_kernel(_learn, (network, batch, ints, loss, work, array_of(np.float64)), "the trainer", "learn"),
    )


class CompiledNetwork:
    def __init__(self, model: Model, metadata: BotMetadata) -> None:
        # Views of torch's own tensors.
        self._weights: dict[str, Floats] = {}
        self._gradients: dict[str, Floats] = {}
        for name, parameter in model.linears.named_parameters():
            parameter.grad = torch.zeros_like(parameter)
            self._weights[name], self._gradients[name] = parameter.detach().numpy(), parameter.grad.numpy()
        self._forward = ForwardPass(metadata.layers, metadata.shapes, self._weights)
        self._sample, self._learn = _kernels()
        program = self._forward.program
        self._transposed, self._sums = aligned_zeros(2, program.weight_count)
        self._lists = np.zeros(len(metadata.moves), np.int64), np.zeros(len(metadata.moves), np.float32)
        self._work = *self._lists, *aligned_zeros(2, program.cell_count), self._transposed, self._sums
        self.refresh()

    def refresh(self) -> None:
        self._forward.load(self._weights)
        for panel in self._forward.program.panels:
            weight, stride = self._weights[f"{panel.layer}.weight"][panel.outputs], padded(panel.inputs)
            self._transposed[panel.start :][: len(weight) * stride].reshape(-1, stride)[:, : panel.inputs] = weight

    def act(self, observations: Floats, masks: Mask, uniforms: Floats) -> Choices:
        (logits, values), moves = self._forward(observations, masks), np.empty(len(uniforms), np.int64)
        self._sample(logits, masks, uniforms, *self._lists, moves)
        return Choices(moves, logits[np.arange(len(moves)), moves], values)

    def backward(self, batch: Batch, rows: Ints, loss: LossWeights) -> Floats:
        terms, share = np.zeros(len(TERMS)), 1 / max(len(rows), 1)
        self._sums[:] = 0
        self._learn(self._forward.arrays, batch[:-1], rows, tuple(map(float, loss)), self._work, terms)
        for panel in self._forward.program.panels:
            matrix = panel.matrix(self._sums)
            np.multiply(matrix[:-1].T, share, out=self._gradients[f"{panel.layer}.weight"][panel.outputs])
            np.multiply(matrix[-1], share, out=self._gradients[f"{panel.layer}.bias"][panel.outputs])
        return terms * share
