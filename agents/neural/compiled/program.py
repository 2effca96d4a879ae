"""A network's layers as a list of steps, with every address worked out in advance."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from kortspill.agents.neural.compiled.vectors import SCANNED
from kortspill.envs.jit.compiler import inlined
from kortspill.envs.spec.network import INPUTS, Layer, Shape, gates_of

# Each row is padded with zeros to a whole number of these.
LANES = 16
# A value's rows that are present are the bits of one number.
MOST_ROWS = 63


class Kind(IntEnum):
    LINEAR = 0
    RELU = 1
    TANH = 2
    ADD = 3
    MEAN = 4
    GATE = 5  # notes which rows are present
    SELECT = 6
    BLANK = 7  # starts a concat
    COPY = 8  # one input of a concat


class Place(NamedTuple):
    """Where a value lies among the cells."""

    start: int
    width: int
    stride: int  # from row to row. It is 0 where one row stands for all.
    learns: bool  # whether any weight leads to it


class Matrices(NamedTuple):
    """Where a linear layer's weights lie: a row for each input and one of biases, and the same transposed."""

    forward: slice
    backward: slice


PLACE = np.dtype((np.record, [(name, "i8") for name in Place._fields]))
# `rows` is a place in `Program.present`. `table` is one in `Program.addresses` or in the weights, as is `transposed`.
NUMBERS = [(name, "i8") for name in ("kind", "rows", "table", "transposed")]
STEP = np.dtype((np.record, [*NUMBERS, ("target", PLACE), ("source", PLACE), ("second", PLACE)]))


@inlined
def padded(width: int) -> int:
    return -(-width // LANES) * LANES


class Program:
    def __init__(self, layers: Sequence[Layer], shapes: dict[str, Shape]) -> None:
        self._shapes, self._gates = shapes, gates_of(layers)
        self._numbers = {name: number for number, name in enumerate(shapes)}
        self._steps: list[tuple[Any, ...]] = []
        self._addresses: list[int] = []
        self.places: dict[str, Place] = {}
        self.matrices: dict[str, Matrices] = {}
        self.cell_count = self.weight_count = 0
        for name in INPUTS:
            self._place(name, learns=False)
        for layer in layers:
            self._add(layer)
        self.cell_count += SCANNED
        self.steps = np.array(self._steps, STEP)
        self.addresses = np.array(self._addresses, np.uint32)
        # For each value: all its rows, and then those that it lets through if it is a gate.
        self.present = np.array([(1 << shape.rows) - 1 for shape in shapes.values()] * 2, np.int64)

    def _place(self, name: str, learns: bool) -> Place:
        rows, width = self._shapes[name]
        self.places[name] = Place(self.cell_count, width, padded(width) * (rows > 1), learns)
        # With room for the padding that a copy brings along.
        self.cell_count += rows * padded(width) + LANES
        return self.places[name]

    def _add(self, layer: Layer) -> None:
        name, first = layer.name, layer.inputs[0]
        source, second = self.places[first], self.places[layer.inputs[-1]]
        learns = layer.kind == "linear" or any(self.places[one].learns for one in layer.inputs)
        target = self._place(name, source.learns if layer.kind == "select" else learns)
        match layer.kind:
            case "linear":
                forward = self._weights((source.width + 1) * padded(target.width))
                backward = self._weights(target.width * padded(source.width) * source.learns)
                self.matrices[name] = Matrices(forward, backward)
                self._step(Kind.LINEAR, name, target, source, table=forward.start, transposed=backward.start)
            case "select":
                if name in self._gates:
                    self._step(Kind.GATE, name, target, second, table=self._shapes[name].rows)
                self._step(Kind.SELECT, name, target, source, table=len(self._addresses))
                rows, columns = np.divmod(np.ravel(layer.index or ()), source.width)
                self._addresses += (source.start + rows * source.stride + columns).tolist()
            case "concat":
                self._step(Kind.BLANK, name, target, target)
                start = target.start
                for part in layer.inputs:
                    height, width = self._shapes[part]
                    self._step(Kind.COPY, part, Place(start, width, width, learns), self.places[part])
                    start += height * width
            case "relu" if name not in self._gates and target.stride:
                # All rows as one.
                width = self._shapes[name].rows * target.stride
                self._step(Kind.RELU, INPUTS[0], target._replace(width=width), source)
            case _:
                self._step(Kind[layer.kind.upper()], first, target, source, second)

    def _weights(self, count: int) -> slice:
        self.weight_count += count
        return slice(self.weight_count - count, self.weight_count)

    def _step(
        self,
        kind: Kind,
        rows_of: str,
        target: Place,
        source: Place,
        second: Place | None = None,
        table: int = 0,
        transposed: int = 0,
    ) -> None:
        rows = self._numbers[self._gates.get(rows_of, rows_of)] + len(self._numbers) * (rows_of in self._gates)
        self._steps.append((kind, rows, table, transposed, target, source, second or source))
