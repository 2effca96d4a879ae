"""Drawing moves and working out PPO's gradients, with a compiled program."""

from functools import cache
from typing import Any

import numba
import numpy as np
import torch

from kortspill.agents.neural.compiled.forward import backward, forward
from kortspill.agents.neural.compiled.program import MOST_ROWS, STEP, Program, padded
from kortspill.agents.neural.compiled.vectors import SCANNED, nonzero_bits
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel, rule
from kortspill.envs.jit.primitives import lowest_bit
from kortspill.envs.spec.game import Mask
from kortspill.envs.spec.records import Floats, Ints
from kortspill.training.learner import aligned_zeros
from kortspill.training.ppo.batch import TERMS, Batch, Choices, LossWeights
from kortspill.training.ppo.model import Model

# A network with more no longer fits in the processor's cache, and torch's matrix products then win.
MOST_WEIGHTS = 200_000
# The places in `ends`, which tells where these values start.
ENDS = ("observation", "mask", "logits", "value")
OBSERVATION, MASK, LOGITS, VALUE = range(len(ENDS))

FLOATS, INTS = array_of(np.float32), array_of(np.int64)
# What `_run` takes before the row.
NETWORK = numba.types.Tuple([array_of(STEP), array_of(np.uint32), INTS, FLOATS, FLOATS, INTS, INTS, FLOATS])
POSITIONS = array_of(np.float32, 2), array_of(np.int8, 2)


def suits(metadata: BotMetadata) -> bool:
    return metadata.weight_count <= MOST_WEIGHTS and all(shape.rows <= MOST_ROWS for shape in metadata.shapes.values())


@rule
def _run(network: Any, observation: Floats, mask: Mask) -> int:
    """Return the number of legal moves, and list them in `legal`. Their logits become log probabilities."""
    steps, addresses, present, weights, values, ends, legal, probabilities = network
    features, flags, logits = values[ends[OBSERVATION] :], values[ends[MASK] :], values[ends[LOGITS] :]
    for index in range(len(observation)):
        features[index] = observation[index]
    for move in range(len(mask)):
        flags[move] = mask[move]
    forward(steps, addresses, present, weights, values)
    count, highest, total = 0, np.float32(-np.inf), np.float32(0)
    for first in range(0, len(mask), SCANNED):
        bits = nonzero_bits(flags, first, len(mask) - first)
        while bits:
            legal[count] = first + lowest_bit(bits)
            highest = max(highest, logits[legal[count]])
            count += 1
            bits &= bits - 1
    for index in range(count):
        probabilities[index] = np.exp(logits[legal[index]] - highest)
        total += probabilities[index]
    offset = highest + np.log(total)
    for index in range(count):
        probabilities[index] /= total
        logits[legal[index]] -= offset
    return count


def _act(
    network: Any, observations: Floats, masks: Mask, lots: Floats, moves: Ints, logits: Floats, worth: Floats
) -> None:
    values, ends, legal, probabilities = network[4:]
    for row in range(len(lots)):
        count, left, index = _run(network, observations[row], masks[row]), 1 - lots[row], 0
        while index < count - 1 and left > probabilities[index]:
            left -= probabilities[index]
            index += 1
        moves[row], logits[row], worth[row] = legal[index], values[ends[LOGITS] + legal[index]], values[ends[VALUE]]


def _learn(network: Any, batch: Any, rows: Ints, loss: Any, slopes: Floats, gradients: Floats, sums: Floats) -> None:
    """The loss of `autograd.py`, with its slopes worked out by hand."""
    steps, addresses, present, weights, values, ends, legal, probabilities = network
    observations, masks, moves, advice, advice_weights, log_probabilities, advantages, returns = batch
    clip, value_weight, entropy_weight = loss
    logs, logit_slopes = values[ends[LOGITS] :], slopes[ends[LOGITS] :]
    for row in rows:
        count, entropy = _run(network, observations[row], masks[row]), 0.0
        for index in range(count):
            entropy -= probabilities[index] * logs[legal[index]]
        log_ratio = np.float64(logs[moves[row]] - log_probabilities[row])
        ratio, advantage, taught = np.exp(log_ratio), advantages[row], advice_weights[row]
        clipped, error = min(max(ratio, 1 - clip), 1 + clip), values[ends[VALUE]] - returns[row]
        push = ratio * advantage if ratio * advantage <= clipped * advantage else 0.0
        for index in range(count):
            move = legal[index]
            logit_slopes[move] = probabilities[index] * (push + taught + entropy_weight * (logs[move] + entropy))
        logit_slopes[moves[row]] -= push
        logit_slopes[advice[row]] -= taught
        slopes[ends[VALUE]] = 2 * value_weight * error
        # In the order of TERMS.
        sums[0] -= min(ratio * advantage, clipped * advantage)
        sums[1] += error * error
        sums[2] += entropy
        sums[3] += ratio - 1 - log_ratio
        sums[4] += ratio != clipped
        sums[5] -= taught * logs[advice[row]]
        backward(steps, addresses, present, weights, values, slopes, gradients)


@cache
def _kernels() -> tuple[Kernel, Kernel]:
    batch = numba.types.Tuple([*POSITIONS, INTS, INTS, *[FLOATS] * 4])
    loss = numba.types.UniTuple(numba.float64, len(LossWeights._fields))
    return (
        compile_kernel(_act, (NETWORK, *POSITIONS, FLOATS, INTS, FLOATS, FLOATS), "the trainer", "act"),
        compile_kernel(
            _learn, (NETWORK, batch, INTS, loss, FLOATS, FLOATS, array_of(np.float64)), "the trainer", "learn"
        ),
    )


class CompiledNetwork:
    def __init__(self, model: Model, metadata: BotMetadata) -> None:
        self._program = program = Program(metadata.layers, metadata.shapes)
        self._act, self._learn = _kernels()
        self._weights, self._gradients = aligned_zeros(2, program.weight_count)
        values, self._slopes = aligned_zeros(2, program.cell_count)
        ends = np.array([program.places[name].start for name in ENDS])
        lists = np.zeros(len(metadata.moves), np.int64), np.zeros(len(metadata.moves), np.float32)
        self._network = program.steps, program.addresses, program.present, self._weights, values, ends, *lists
        self._arrays: dict[str, tuple[Floats, ...]] = {}
        for name, linear in model.linears.items():
            parameters = list(linear.parameters())
            gradients = [torch.zeros_like(one) for one in parameters]
            for parameter, gradient in zip(parameters, gradients, strict=True):
                parameter.grad = gradient
            self._arrays[name] = tuple(one.detach().numpy() for one in (*parameters, *gradients))

    def refresh(self) -> None:
        for name, (weight, bias, *_) in self._arrays.items():
            (outputs, inputs), matrices = weight.shape, self._program.matrices[name]
            by_input = self._weights[matrices.forward].reshape(inputs + 1, -1)
            by_input[:inputs, :outputs], by_input[inputs, :outputs] = weight.T, bias
            by_output = self._weights[matrices.backward].reshape(-1, padded(inputs))
            by_output[:, :inputs] = weight[: len(by_output)]

    def act(self, observations: Floats, masks: Mask, lots: Floats) -> Choices:
        choices = Choices(np.empty(len(lots), np.int64), *np.empty((2, len(lots)), np.float32))
        self._act(self._network, observations, masks, lots, *choices)
        return choices

    def backward(self, batch: Batch, rows: Ints, loss: LossWeights) -> Floats:
        sums, share = np.zeros(len(TERMS)), 1 / max(len(rows), 1)
        self._gradients[:] = 0
        self._learn(self._network, batch[:-1], rows, tuple(map(float, loss)), self._slopes, self._gradients, sums)
        for name, (*_, weight, bias) in self._arrays.items():
            by_input = self._gradients[self._program.matrices[name].forward].reshape(weight.shape[1] + 1, -1)
            np.multiply(by_input[:-1, : len(bias)].T, share, out=weight)
            np.multiply(by_input[-1, : len(bias)], share, out=bias)
        return sums * share
