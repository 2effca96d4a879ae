"""A network's layers as a list of steps, with every address worked out in advance.

A select or a concat only renames cells. They are brought together once a layer computes with them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kortspill.agents.neural.compiled.products import NO_FLOOR, WIDEST, padded
from kortspill.agents.neural.compiled.vectors import LANES, SCANNED
from kortspill.envs.spec import NONE, Floats, Ints
from kortspill.envs.spec.network import INPUTS, Layer, Shape, gates_of

# `Program.ports` tells where these values start. A network that only plays has no value.
PORTS = (*INPUTS, "logits", "value")
OBSERVATION, MASK, LOGITS, VALUE = range(len(PORTS))
# So many vectors of cells that lie side by side are worth a step of their own.
LONG_COPY = 2


class Kind(IntEnum):
    LINEAR = 0  # one panel of a linear layer
    ADD = 1
    TANH = 2
    MEAN = 3
    GATHER = 4  # fetches each cell from its address
    COPY = 5  # the same, where the cells of each vector lie side by side
    GATE = 6  # writes how many rows are present, and then their numbers
    SPREAD = 7  # puts present rows in their places, with zeros for the absent ones


class Place(NamedTuple):
    """Where a value lies among the cells. If it has absent rows, the others lie together at its start."""

    start: int
    width: int
    stride: int  # from row to row. It is 0 where one row stands for all.
    fixed: int  # how many of its first columns no weight leads to, so that they need no gradient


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


PLACE = np.dtype((np.record, [(name, "i4") for name in Place._fields]))
# A step runs on all its `rows`, or on those that a GATE step has listed at the cell `gate`.
# `offset` is where its part of the weights or of `Program.addresses` starts. A `floor` of 0 is a relu.
NUMBERS = [*((name, "i4") for name in ("kind", "rows", "gate", "offset")), ("floor", "f4")]
STEP = np.dtype((np.record, [*NUMBERS, ("target", PLACE), ("source", PLACE), ("second", PLACE)]))
NOWHERE = Place(0, 0, 0, 0)


class Program:
    def __init__(self, layers: Sequence[Layer], shapes: dict[str, Shape]) -> None:
        self._shapes, self._gates = shapes, gates_of(layers)
        readers = Counter([*PORTS, *(name for layer in layers for name in layer.inputs)])
        before_relu = {layer.inputs[0] for layer in layers if layer.kind == "relu" and readers[layer.inputs[0]] == 1}
        # These do their relu themselves.
        self._rectified = before_relu & {layer.name for layer in layers if layer.kind in ("linear", "add")}
        self._steps: list[tuple[Any, ...]] = []
        self._addresses: list[int] = []
        self._offsets: dict[tuple[int, ...], int] = {}  # layers that fetch the same cells share their addresses
        self._places: dict[str, Place] = {}
        self._renamed: dict[str, Ints] = {}
        self._row_lists: dict[str | None, int] = {None: NONE}
        self._learns: NDArray[np.bool_] = np.zeros(0, bool)  # by cell: whether any weight leads to it
        self.panels: list[Panel] = []
        self.weight_count = 0
        for name in INPUTS:
            self._places[name] = self._allot(shapes[name], shapes[name].width)
        for layer in layers:
            self._add(layer)
        known = self._places.keys() | self._renamed.keys()
        self.ports = np.array([self._place(name).start if name in known else NONE for name in PORTS], np.int64)
        # An odd number of cache lines: with a power of two, positions in a row compete for the same few.
        self.cell_count = (len(self._learns) + SCANNED) | LANES
        self.steps = np.array(self._steps, STEP)
        self.addresses = np.array(self._addresses, np.uint32)

    def _allot(self, shape: Shape, fixed: int) -> Place:
        learns = np.zeros((shape.rows, padded(shape.width)), bool)
        learns[:, fixed : shape.width] = True
        start, self._learns = len(self._learns), np.append(self._learns, learns)
        return Place(start, shape.width, padded(shape.width) * (shape.rows > 1), fixed)

    def _add(self, layer: Layer) -> None:
        name, first = layer.name, layer.inputs[0]
        if layer.kind == "concat":
            self._renamed[name] = np.concatenate([self._cells(one).ravel() for one in layer.inputs])[None]
        elif layer.kind == "select":
            self._renamed[name] = self._cells(first).ravel()[np.array(layer.index)]
            if name in self._gates:
                self._places[name] = self._gather(self._renamed.pop(name), self._gates[name])
        elif first in self._rectified:
            self._places[name] = self._places[first]
        else:
            self._places[name] = self._compute(layer)

    def _compute(self, layer: Layer) -> Place:
        first, last, shape = layer.inputs[0], layer.inputs[-1], self._shapes[layer.name]
        source = second = self._place(first)
        rows, gate = self._shapes[first].rows, self._gates.get(first)
        if layer.kind == "add":
            needs_gate = gate and self._shapes[last].rows > 1
            second = self._gather(self._cells(last), gate) if needs_gate else self._place(last)
        elif layer.kind == "relu":
            # It adds cells that nothing writes.
            second = self._allot(Shape(1, shape.width), shape.width)
        target = self._allot(shape, 0 if layer.kind == "linear" else min(source.fixed, second.fixed))
        floor = 0 if layer.kind == "relu" or layer.name in self._rectified else NO_FLOOR
        if layer.kind != "linear":
            kind = Kind.ADD if layer.kind == "relu" else Kind[layer.kind.upper()]
            self._step(kind, rows, gate, target, source, second, floor=floor)
            return target
        for column in range(0, target.width, WIDEST):
            part = target._replace(start=target.start + column, width=min(WIDEST, target.width - column))
            self.panels.append(Panel(layer.name, source.width, slice(column, column + part.width), self.weight_count))
            self._step(Kind.LINEAR, rows, gate, part, source, offset=self.weight_count, floor=floor)
            # With room for its transpose, which training keeps at the same offset of another array.
            self.weight_count += (padded(source.width) + 1) * padded(part.width)
        return target

    def _place(self, name: str) -> Place:
        if name not in self._places:
            self._places[name] = self._gather(self._renamed[name], None)
        return self._places[name]

    def _cells(self, name: str) -> Ints:
        """The address of each of a value's cells, those of absent rows too."""
        if name in self._renamed:
            return self._renamed[name]
        (rows, width), place = self._shapes[name], self._places[name]
        if name in self._gates:
            spread = self._allot(Shape(1, rows * width), rows * width if place.fixed == width else 0)
            self._step(Kind.SPREAD, rows, self._gates[name], spread, place)
            place = spread._replace(stride=width)
        return place.start + np.arange(rows)[:, None] * place.stride + np.arange(width)

    def _gather(self, cells: Ints, gate: str | None) -> Place:
        rows, width = cells.shape
        learning = np.flatnonzero(self._learns[cells].any(axis=0))
        target = self._allot(Shape(rows, width), int(learning[0]) if len(learning) else width)
        self._list_rows(gate)
        for kind, start, stop in _stretches(cells):
            own = cells[:, start:stop]
            fixed = 0 if self._learns[own].any() else own.shape[1]
            part = Place(target.start + start, own.shape[1], target.stride, fixed)
            listed = tuple(np.pad(own, ((0, 0), (0, stop - start - part.width)), "edge").ravel().tolist())
            if self._offsets.setdefault(listed, len(self._addresses)) == len(self._addresses):
                self._addresses += listed
            self._step(kind, rows, gate, part, offset=self._offsets[listed])
        return target

    def _list_rows(self, gate: str | None) -> None:
        if gate and gate not in self._row_lists:
            rows, width = self._shapes[gate]
            # On its side, so that one look takes in many rows.
            source, listed = self._gather(self._cells(gate).T, None), self._allot(Shape(1, 1 + rows), 1 + rows)
            self._step(Kind.GATE, width, None, listed, source)
            self._row_lists[gate] = listed.start

    def _step(
        self,
        kind: Kind,
        rows: int,
        gate: str | None,
        target: Place,
        source: Place = NOWHERE,
        second: Place = NOWHERE,
        offset: int = 0,
        floor: Any = NO_FLOOR,
    ) -> None:
        self._steps.append((kind, rows, self._row_lists[gate], offset, floor, target, source, second))


def _stretches(cells: Ints) -> Iterator[tuple[Kind, int, int]]:
    """Cut the columns into those to copy and those to gather, at whole vectors."""
    in_line = [(np.diff(cells[:, at : at + LANES]) == 1).all() for at in range(0, cells.shape[1], LANES)]
    kinds: list[Kind] = []
    for is_in_line, group in groupby(in_line):
        count = len(list(group))
        kinds += [Kind.COPY if is_in_line and count >= min(LONG_COPY, len(in_line)) else Kind.GATHER] * count
    stop = 0
    for kind, same in groupby(kinds):
        start, stop = stop, stop + LANES * len(list(same))
        yield kind, start, stop
