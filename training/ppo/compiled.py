"""Drawing moves and working out PPO's gradients without torch."""

from functools import cache
from typing import Any

import numba
import numpy as np
import torch

from kortspill.agents.neural.compiled.forward import FLOATS, NETWORK, POSITIONS, ForwardPass
from kortspill.agents.neural.compiled.products import padded
from kortspill.agents.neural.compiled.program import LOGITS, MASK, VALUE
from kortspill.agents.neural.compiled.vectors import SCANNED, aligned_zeros, nonzero_bits
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel, inlined
from kortspill.envs.jit.primitives import lowest_bit
from kortspill.envs.spec import Floats, Ints, Mask
from kortspill.training.ppo.batch import TERMS, Batch, Choices, LossWeights
from kortspill.training.ppo.dense import TILE, blank_lists
from kortspill.training.ppo.model import Model
from kortspill.training.ppo.passes import backward, forward

# With more, the weights and their gradients no longer fit in the processor's cache, and torch's matrix products win.
MOST_WEIGHTS = 250_000
# So many positions take each step together. Their values stay in the processor's cache.
TOGETHER = 4 * TILE


@inlined
def _softmax(ports: Ints, values: Floats, policy: Any) -> int:
    """Return the number of legal moves, and list them. Their probabilities and the logs of those go by move."""
    legal, probabilities, logs = policy
    logits, count, highest, total = values[ports[LOGITS] :], 0, np.float32(-np.inf), np.float32(0)
    for first in range(0, len(legal), SCANNED):
        bits = nonzero_bits(values, ports[MASK] + first, len(legal) - first)
        while bits:
            legal[count] = first + lowest_bit(bits)
            highest = max(highest, logits[legal[count]])
            count += 1
            bits &= bits - 1
    for move in legal[:count]:
        probabilities[move] = np.exp(logits[move] - highest)
        total += probabilities[move]
    offset = highest + np.log(total)
    for move in legal[:count]:
        probabilities[move] /= total
        logs[move] = logits[move] - offset
    return count


def _act(network: Any, positions: Any, rows: Ints, uniforms: Floats, policy: Any, work: Any, choices: Any) -> None:
    ports, (values, size, _), (legal, probabilities, logs) = network[-1], work, policy
    moves, log_probabilities, estimates = choices
    for first in range(0, len(rows), len(values) // size):
        some = rows[first : first + len(values) // size]
        forward(network, positions[0], positions[1], some, work)
        for index, row in enumerate(some):
            count, left, chosen = _softmax(ports, values[index * size :], policy), 1 - uniforms[row], 0
            while chosen < count - 1 and left > probabilities[legal[chosen]]:
                left -= probabilities[legal[chosen]]
                chosen += 1
            moves[row], log_probabilities[row] = legal[chosen], logs[legal[chosen]]
            estimates[row] = values[index * size + ports[VALUE]]


@inlined
def _add_loss(
    ports: Ints, batch: Any, row: int, loss: Any, policy: Any, values: Floats, gradients: Floats, terms: Floats
) -> None:
    """The loss of `autograd.py` for one decision, with its gradients at the network's outputs worked out by hand."""
    _, _, moves, advice, advice_weights, log_probabilities, advantages, returns = batch
    (clip, value_weight, entropy_weight), (legal, probabilities, logs) = loss, policy
    count, entropy, logit_gradients = _softmax(ports, values, policy), 0.0, gradients[ports[LOGITS] :]
    for move in legal[:count]:
        entropy -= probabilities[move] * logs[move]
    log_ratio = np.float64(logs[moves[row]] - log_probabilities[row])
    ratio, advantage, taught = np.exp(log_ratio), advantages[row], advice_weights[row]
    clipped, error = min(max(ratio, 1 - clip), 1 + clip), values[ports[VALUE]] - returns[row]
    push = ratio * advantage if ratio * advantage <= clipped * advantage else 0.0
    for move in legal[:count]:
        logit_gradients[move] = probabilities[move] * (push + taught + entropy_weight * (logs[move] + entropy))
    logit_gradients[moves[row]] -= push
    logit_gradients[advice[row]] -= taught
    gradients[ports[VALUE]] = 2 * value_weight * error
    # In the order of TERMS.
    terms[0] -= min(ratio * advantage, clipped * advantage)
    terms[1] += error * error
    terms[2] += entropy
    terms[3] += ratio - 1 - log_ratio
    terms[4] += ratio != clipped
    terms[5] -= taught * logs[advice[row]]


def _learn(network: Any, batch: Any, rows: Ints, loss: Any, policy: Any, work: Any, back: Any, terms: Floats) -> None:
    ports, (values, size, _), gradients = network[-1], work, back[0]
    for first in range(0, len(rows), len(values) // size):
        some = rows[first : first + len(values) // size]
        forward(network, batch[0], batch[1], some, work)
        for index, row in enumerate(some):
            _add_loss(ports, batch, row, loss, policy, values[index * size :], gradients[index * size :], terms)
        backward(network, len(some), work, back)


@cache
def _kernels() -> tuple[Kernel, Kernel]:
    ints = array_of(np.int64)
    group: Any = numba.types.Tuple
    network, by_move, back = group(NETWORK), group([ints, FLOATS, FLOATS]), group([FLOATS] * 3)
    batch, work = group([*POSITIONS, ints, ints, *[FLOATS] * 4]), group([FLOATS, numba.int64, array_of(np.uint32, 2)])
    loss, terms = group([numba.float64] * len(LossWeights._fields)), array_of(np.float64)
    return (
        compile_kernel(_act, (network, group(POSITIONS), ints, FLOATS, by_move, work, by_move), "the trainer", "act"),
        compile_kernel(_learn, (network, batch, ints, loss, by_move, work, back, terms), "the trainer", "learn"),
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
        self._act, self._learn = _kernels()
        program = self._forward.program
        self._transposed, self._sums = aligned_zeros(2, program.weight_count)
        self._policy = np.zeros(len(metadata.moves), np.int64), *np.zeros((2, len(metadata.moves)), np.float32)
        values, gradients = aligned_zeros(2, TOGETHER * program.cell_count)
        self._work = values, program.cell_count, blank_lists(program, TOGETHER)
        self._back = gradients, self._transposed, self._sums
        self.refresh()

    def refresh(self) -> None:
        self._forward.load(self._weights)
        for panel in self._forward.program.panels:
            weight, stride = self._weights[f"{panel.layer}.weight"][panel.outputs], padded(panel.inputs)
            self._transposed[panel.start :][: len(weight) * stride].reshape(-1, stride)[:, : panel.inputs] = weight

    def act(self, observations: Floats, masks: Mask, uniforms: Floats) -> Choices:
        rows = np.arange(len(uniforms))
        choices: Any = np.empty_like(rows), *np.empty((2, len(rows)), np.float32)
        self._act(self._forward.arrays, (observations, masks), rows, uniforms, self._policy, self._work, choices)
        return Choices(*choices)

    def backward(self, batch: Batch, rows: Ints, loss: LossWeights) -> Floats:
        terms, share = np.zeros(len(TERMS)), 1 / max(len(rows), 1)
        self._sums[:] = 0
        self._learn(
            self._forward.arrays, batch[:-1], rows, tuple(map(float, loss)), self._policy, self._work, self._back, terms
        )
        for panel in self._forward.program.panels:
            matrix = panel.matrix(self._sums)
            np.multiply(matrix[:-1].T, share, out=self._gradients[f"{panel.layer}.weight"][panel.outputs])
            np.multiply(matrix[-1], share, out=self._gradients[f"{panel.layer}.bias"][panel.outputs])
        return terms * share
