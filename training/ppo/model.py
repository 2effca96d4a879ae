"""A network's layers as a torch module."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from kortspill.envs.spec.network import ILLEGAL, Layer, Shape, gates_of, leading_to, shapes_of
from kortspill.envs.spec.records import Floats
from kortspill.training.learner import arrays_of, tensors_of

# The heads start near zero, so that the first policy is uniform and the first value is even.
HEAD_GAIN = 0.01


class _Kept(NamedTuple):
    """The rows that a gate lets through: for each, its position in the batch and its row there."""

    batch: int
    positions: Tensor
    rows: Tensor

    def mean(self, value: Tensor) -> Tensor:
        sums = value.new_zeros(self.batch, value.shape[1]).index_add(0, self.positions, value)
        return (sums / self.positions.bincount(minlength=self.batch).clamp(min=1)[:, None]).unsqueeze(1)

    def spread(self, value: Tensor, shape: Shape) -> Tensor:
        zeros = value.new_zeros(self.batch * shape.rows, shape.width)
        return zeros.index_add(0, self.positions * shape.rows + self.rows, value).view(self.batch, *shape)


def _any_in_row(gate: Tensor) -> Tensor:
    return gate.squeeze(2) if gate.shape[2] == 1 else gate.any(2)


class Model(nn.Module):
    def __init__(self, layers: Sequence[Layer], features: int, moves: int, generator: torch.Generator | None = None):
        super().__init__()
        self._layers = tuple(layers)
        self._shapes = shapes_of(layers, features, moves)
        self._gates = gates_of(layers)
        self._indexes = {layer.name: torch.tensor(layer.index).flatten() for layer in layers if layer.index}
        # Cells that lie side by side need no copy.
        self._stretches = {
            name: slice(int(index[0]), int(index[-1]) + 1)
            for name, index in self._indexes.items()
            if (index.diff() == 1).all()
        }
        hidden = {one.name for one in leading_to(layers, (layer.name for layer in layers if layer.kind == "relu"))}
        self.linears = nn.ModuleDict()
        self.hidden_weights: list[Tensor] = []
        self._first_weights: dict[str, Floats] = {}
        for layer in layers:
            if layer.kind == "linear":
                sizes = self._shapes[layer.inputs[0]].width, self._shapes[layer.name].width
                # The default initialisation would draw from the global generator.
                linear = nn.Linear(*sizes, device="meta").to_empty(device="cpu")
                nn.init.orthogonal_(linear.weight, 1 if layer.name in hidden else HEAD_GAIN, generator)
                nn.init.constant_(linear.bias, layer.first_bias or 0)
                self.linears[layer.name] = linear
                self.hidden_weights += [linear.weight] * (layer.name in hidden)
                self._first_weights[f"{layer.name}.weight"] = linear.weight.detach().numpy().copy()

    def forward(self, observation: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The masked logits and the value. `mask` is of floats."""
        values = {"observation": observation.unsqueeze(1), "mask": mask.unsqueeze(1)}
        # A value with absent rows holds only the others, in one matrix for the whole batch.
        kept: dict[str, _Kept] = {}
        for layer in self._layers:
            inputs = [values[name] for name in layer.inputs]
            if layer.kind == "select" and len(inputs) == 2:
                kept[layer.inputs[1]] = _Kept(len(mask), *_any_in_row(inputs[1]).nonzero(as_tuple=True))
            if layer.name in self._gates:
                values[layer.name] = self._run_on_kept(layer, inputs, kept[self._gates[layer.name]])
                continue
            for at, name in enumerate(layer.inputs):
                if name in self._gates:
                    rows, value = kept[self._gates[name]], inputs[at]
                    inputs[at] = rows.mean(value) if layer.kind == "mean" else rows.spread(value, self._shapes[name])
            values[layer.name] = self._run(layer, inputs)
        return values["logits"][:, 0].add(1 - mask, alpha=ILLEGAL), values["value"].flatten()

    def _run_on_kept(self, layer: Layer, inputs: list[Tensor], kept: _Kept) -> Tensor:
        if layer.kind == "select":
            flat, index = inputs[0].flatten(1), self._indexes[layer.name].to(inputs[0].device)
            cells = index.view(self._shapes[layer.name]).index_select(0, kept.rows)
            cells += kept.positions[:, None] * flat.shape[1]
            # Not `take`, which MPS lacks.
            return flat.flatten().index_select(0, cells.flatten()).view(cells.shape)
        if layer.kind == "add":
            other, is_one_row = inputs[1], inputs[1].shape[1] == 1
            at = kept.positions
            inputs[1] = other.squeeze(1).index_select(0, at) if is_one_row else other[at, kept.rows]
        return self._run(layer, inputs)

    def _run(self, layer: Layer, inputs: list[Tensor]) -> Tensor:
        match layer.kind:
            case "select":
                flat = inputs[0].flatten(1)
                if layer.name in self._stretches:
                    return flat[:, self._stretches[layer.name]].view(len(flat), *self._shapes[layer.name])
                index = self._indexes[layer.name].to(flat.device).expand(len(flat), -1)
                return flat.gather(1, index).view(-1, *self._shapes[layer.name])
            case "linear":
                result: Tensor = self.linears[layer.name](inputs[0])
                return result
            case "relu":
                return inputs[0].relu()
            case "tanh":
                return inputs[0].tanh()
            case "add":
                return inputs[0] + inputs[1]
            case "mean":
                return inputs[0].mean(1, keepdim=True)
            case "concat":
                return torch.cat([value.flatten(1) for value in inputs], 1).unsqueeze(1)

    def weights(self) -> dict[str, Floats]:
        """Those of inputs that never came up are zero. Left random, they would be noise at another table."""
        weights = arrays_of(self.linears.state_dict())
        for name, first in self._first_weights.items():
            weights[name][:, (weights[name] == first).all(axis=0)] = 0
        return weights

    def load_weights(self, weights: dict[str, Floats]) -> None:
        self.linears.load_state_dict(tensors_of(weights))
