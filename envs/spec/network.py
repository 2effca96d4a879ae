"""A network as data: a list of layers of a few kinds, from which each way to run it is built.

Every value is a matrix of rows by width, for each position in a batch. The inputs "observation" and
"mask" and the outputs "logits" and "value" have one row.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from pydantic import BaseModel, ConfigDict

INPUTS = ("observation", "mask")
# What an illegal move's logit is set to.
ILLEGAL = -1e9
# In all the values of one position. The largest network that a config can ask for has a tenth of it.
MOST_CELLS = 2**24


class Layer(BaseModel):
    """One step of a network. Its `kind` says what it makes of its inputs:

    - `select` picks cells of its flattened input: `index` has a row of positions for each row of the result.
      A second input is a gate with as many rows. Where a row of it is all zeros, that row is absent,
      here and in what `linear`, `relu`, `tanh` and `add` (as its first input) make of it.
    - `linear` maps each row to `width` values, with the tensors `<name>.weight` and `<name>.bias`.
    - `relu` keeps what is above zero, and `tanh` is the hyperbolic tangent.
    - `add` sums two inputs, repeating one that has a single row.
    - `mean` averages the rows that are there into one, which is zeros if there are none.
    - `concat` flattens its inputs into one row, with zeros for an absent row.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    kind: Literal["select", "linear", "relu", "tanh", "add", "mean", "concat"]
    inputs: tuple[str, ...]
    width: int | None = None
    index: tuple[tuple[int, ...], ...] | None = None
    # What training starts a linear layer's biases at.
    first_bias: float | None = None


class Sizes(Protocol):
    """What a training config says of the network."""

    @property
    def width(self) -> int: ...
    @property
    def depth(self) -> int: ...
    @property
    def rank_width(self) -> int: ...


class Builder:
    """Collects layers, and names them."""

    def __init__(self) -> None:
        self.layers: list[Layer] = []

    def add(self, kind: Any, *inputs: str, name: str = "", **details: Any) -> str:
        """Add a layer that reads the values named by `inputs`. Return the name of its result."""
        self.layers.append(Layer(name=name or f"{kind}{len(self.layers)}", kind=kind, inputs=inputs, **details))
        return self.layers[-1].name

    def with_context(self, rows: str, context: str, width: int) -> str:
        """A hidden layer for each row, which also sees the one row of `context`."""
        joined = self.add("add", self.add("linear", rows, width=width), self.add("linear", context, width=width))
        return self.add("relu", joined)


class Shape(NamedTuple):
    rows: int
    width: int


def gates_of(layers: Sequence[Layer]) -> dict[str, str]:
    """The gate of each value that can have absent rows."""
    gates: dict[str, str] = {}
    for layer in layers:
        first, *others = layer.inputs
        if layer.kind not in ("mean", "concat"):
            if gates.keys() & (layer.inputs if layer.kind == "select" else others):
                raise ValueError(f"the layer {layer.name!r} cannot take absent rows")
            if first in gates or (layer.kind == "select" and others):
                gates[layer.name] = gates.get(first) or others[0]
    return gates


def shapes_of(layers: Sequence[Layer], features: int, moves: int) -> dict[str, Shape]:
    """The shape of each value. Raises ValueError for layers that do not fit together."""
    shapes = {"observation": Shape(1, features), "mask": Shape(1, moves)}
    for layer in layers:
        if layer.name in shapes or not set(layer.inputs) <= shapes.keys():
            raise ValueError(f"the layer {layer.name!r} is out of order")
        shapes[layer.name] = _shape(layer, [shapes[name] for name in layer.inputs])
    if sum(rows * width for rows, width in shapes.values()) > MOST_CELLS:
        raise ValueError(f"the network works out more than {MOST_CELLS:,} numbers for a position")
    if "logits" in gates_of(layers) or shapes.get("logits") != Shape(1, moves):
        raise ValueError("the network has no logit for each move")
    if "value" in gates_of(layers) or shapes.get("value", Shape(1, 1)) != Shape(1, 1):
        raise ValueError("the network's value is not one number")
    return shapes


def _shape(layer: Layer, inputs: list[Shape]) -> Shape:
    match layer.kind, inputs:
        case "select", [source, *gate] if layer.index and [rows for rows, _ in gate] in ([], [len(layer.index)]):
            index = np.array(layer.index)
            if index.size and index.min() >= 0 and index.max() < source.rows * source.width:
                return Shape(*index.shape)
        case "linear", [source] if layer.width and layer.width > 0:
            return Shape(source.rows, layer.width)
        case "relu" | "tanh", [source]:
            return source
        case "add", [first, second] if first.width == second.width and second.rows in (1, first.rows):
            return first
        case "mean", [source]:
            return Shape(1, source.width)
        case "concat", [_, *_]:
            return Shape(1, sum(rows * width for rows, width in inputs))
    raise ValueError(f"the layer {layer.name!r} does not fit its inputs")


def weight_shapes(layers: Sequence[Layer], shapes: dict[str, Shape]) -> dict[str, tuple[int, ...]]:
    weights: dict[str, tuple[int, ...]] = {}
    for layer in layers:
        if layer.kind == "linear":
            weights[f"{layer.name}.weight"] = (shapes[layer.name].width, shapes[layer.inputs[0]].width)
            weights[f"{layer.name}.bias"] = (shapes[layer.name].width,)
    return weights


def policy_layers(layers: Sequence[Layer]) -> list[Layer]:
    """The layers that the logits depend on. Play needs no others."""
    return leading_to(layers, {"logits"})


def leading_to(layers: Sequence[Layer], names: Iterable[str]) -> list[Layer]:
    needed = set(names)
    for layer in reversed(layers):
        if layer.name in needed:
            needed.update(layer.inputs)
    return [layer for layer in layers if layer.name in needed]
