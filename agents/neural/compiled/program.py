"""A network's layers as a list of steps, with every address worked out in advance."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from kortspill.agents.neural.compiled.products import WIDEST, padded
from kortspill.agents.neural.compiled.vectors import LANES, SCANNED
from kortspill.envs.spec import NONE, Floats
from kortspill.envs.spec.network import INPUTS, Layer, Shape, gates_of

# `Program.ports` tells where these values start. A network that only plays has no value.
PORTS = (*INPUTS, "logits", "value")
OBSERVATION, MASK, LOGITS, VALUE = range(len(PORTS))


class Kind(IntEnum):
    LINEAR = 0  # one panel of a linear layer
    RELU = 1
    TANH = 2
    ADD = 3
    MEAN = 4
    GATE = 5  # writes how many rows are present, and then their numbers
    SELECT = 6
    BLANK = 7  # starts a concat
    COPY = 8  # one input of a concat


class Place(NamedTuple):
    """Where a value lies among the cells."""

    start: int
    width: int
    stride: int  # from row to row. It is 0 where one row stands for all.
    learns: bool  # whether any weight leads to it


class Panel(NamedTuple):
    """Some outputs of a linear layer. Their weights lie together, which lets a large layer use the cache."""

    layer: str
    inputs: int
    outputs: slice
    start: int  # among the weights

    def matrix(self, weights: Floats) -> Floats:
        """A view with a row for each input and one of biases."""
        width = self.outputs.stop - self.outputs.start
        return weights[self.start :][: (self.inputs + 1) * padded(width)].reshape(self.inputs + 1, -1)[:, :width]


PLACE = np.dtype((np.record, [(name, "i8") for name in Place._fields]))
# A step runs on all its `rows`, or on those that a GATE step has listed at the cell `gate`.
# `offset` is where its part of the weights or of `Program.addresses` starts.
NUMBERS = [(name, "i8") for name in ("kind", "rows", "gate", "offset")]
STEP = np.dtype((np.record, [*NUMBERS, ("target", PLACE), ("source", PLACE), ("second", PLACE)]))


class Program:
    def __init__(self, layers: Sequence[Layer], shapes: dict[str, Shape]) -> None:
        self._shapes, self._gates = shapes, gates_of(layers)
        self._steps: list[tuple[Any, ...]] = []
        self._addresses: list[int] = []
        self._places: dict[str, Place] = {}
        self._row_lists: dict[str, int] = {}
        self.panels: list[Panel] = []
        self.cell_count = self.weight_count = 0
        for name in INPUTS:
            self._place(name, learns=False)
        for layer in layers:
            self._add(layer)
        self.cell_count += SCANNED
        self.steps = np.array(self._steps, STEP)
        self.addresses = np.array(self._addresses, np.uint32)
        self.ports = np.array([self._places[name].start if name in self._places else NONE for name in PORTS], np.int64)

    def _cells(self, count: int) -> int:
        # With room for the padding that a copy brings along.
        start, self.cell_count = self.cell_count, self.cell_count + padded(count) + LANES
        return start

    def _place(self, name: str, learns: bool) -> Place:
        rows, width = self._shapes[name]
        self._places[name] = Place(self._cells(rows * padded(width)), width, padded(width) * (rows > 1), learns)
        return self._places[name]

    def _add(self, layer: Layer) -> None:
        name, first = layer.name, layer.inputs[0]
        source, second = self._places[first], self._places[layer.inputs[-1]]
        learns = layer.kind == "linear" or any(self._places[one].learns for one in layer.inputs)
        target = self._place(name, source.learns if layer.kind == "select" else learns)
        match layer.kind:
            case "linear":
                for column in range(0, target.width, WIDEST):
                    part = target._replace(start=target.start + column, width=min(WIDEST, target.width - column))
                    self.panels.append(Panel(name, source.width, slice(column, column + part.width), self.weight_count))
                    self._step(Kind.LINEAR, name, part, source, offset=self.weight_count)
                    # With room for its transpose, which training keeps at the same offset of another array.
                    self.weight_count += (padded(source.width) + 1) * padded(part.width)
            case "select":
                if name in self._gates and (gate := self._gates[name]) not in self._row_lists:
                    self._row_lists[gate] = self._cells(1 + self._shapes[gate].rows)
                    self._step(Kind.GATE, gate, Place(self._row_lists[gate], 0, 0, False), second)
                self._step(Kind.SELECT, name, target, source, offset=len(self._addresses))
                rows, columns = np.divmod(np.ravel(layer.index or ()), source.width)
                self._addresses += (source.start + rows * source.stride + columns).tolist()
            case "concat":
                self._step(Kind.BLANK, name, target, target)
                start = target.start
                for one in layer.inputs:
                    height, width = self._shapes[one]
                    self._step(Kind.COPY, one, Place(start, width, width, learns), self._places[one])
                    start += height * width
            case "relu" if name not in self._gates and target.stride:
                # All rows as one.
                width = self._shapes[name].rows * target.stride
                self._step(Kind.RELU, INPUTS[0], target._replace(width=width), source)
            case _:
                self._step(Kind[layer.kind.upper()], first, target, source, second)

    def _step(
        self, kind: Kind, rows_of: str, target: Place, source: Place, second: Place | None = None, offset: int = 0
    ) -> None:
        gate = self._row_lists[self._gates[rows_of]] if rows_of in self._gates else NONE
        self._steps.append((kind, self._shapes[rows_of].rows, gate, offset, target, source, second or source))
