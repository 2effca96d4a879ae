"""Carrying a bot of an older `env_version` over to the newest, so that it plays as before and can learn the rest.

Each number in a network is named by where it comes from. A weight then moves to the input of the same name in the
wider network, and the weights of new inputs and outputs are zero. A new hidden layer starts at random, since one
of zeros would never learn.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from types import SimpleNamespace

import numpy as np

from kortspill.agents.neural.architecture import layers_for
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.common.errors import KortspillError
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import Floats, Layer
from kortspill.envs.spec.network import leading_to

MOST_DEPTH = 8

# By row and column.
Names = list[list[Hashable]]


def widened(start: Checkpoint, variants: Sequence[Variant]) -> Checkpoint | None:
    """None if today's network for these tables is of another build."""
    old, old_names = start.metadata, _names(start.metadata)
    for layers in _networks_like(old, variants):
        new = BotMetadata.new(variants, layers)
        new_names, by_name, weights = _names(new), {layer.name: layer for layer in layers}, {}
        for layer in old.layers:
            # The value of an export has no weights yet.
            if (weight := start.weights.get(f"{layer.name}.weight")) is not None:
                wider = by_name[layer.name]
                matrix = _moved(weight, old_names[layer.inputs[0]], new_names[wider.inputs[0]])
                if matrix is None:
                    break
                gained = 0, new.shapes[wider.name].width - len(weight)
                weights[f"{layer.name}.weight"] = np.pad(matrix, (gained, (0, 0)))
                bias = start.weights[f"{layer.name}.bias"]
                weights[f"{layer.name}.bias"] = np.pad(bias, gained, constant_values=wider.first_bias or 0)
        else:
            return Checkpoint(new, _first_weights(new) | weights)
    return None


def _first_weights(metadata: BotMetadata) -> dict[str, Floats]:
    relus = [layer.name for layer in metadata.layers if layer.kind == "relu"]
    hidden = {f"{layer.name}.weight" for layer in leading_to(metadata.layers, relus)}
    random = np.random.default_rng(0)
    return {
        name: random.normal(0, (name in hidden) / shape[-1] ** 0.5, shape).astype(np.float32)
        for name, shape in metadata.weight_shapes.items()
    }


def _networks_like(old: BotMetadata, variants: Sequence[Variant]) -> Iterator[list[Layer]]:
    """A checkpoint does not store the sizes that its config gave, so those of its hidden layers are tried."""
    hidden = {layer.name: old.shapes[layer.name].width for layer in old.layers if layer.kind == "relu"}
    linears = {layer.name: layer.width or 0 for layer in old.layers if layer.kind == "linear"}
    widths = sorted(set(hidden.values()))
    for depth, width, rank_width in product(range(1, MOST_DEPTH + 1), widths, [0, *widths]):
        try:
            layers = layers_for(variants, SimpleNamespace(width=width, depth=depth, rank_width=rank_width))
        except KortspillError:
            continue
        new = {layer.name: layer.width or 0 for layer in layers if layer.kind == "linear"}
        shapes = BotMetadata.new(variants, layers).shapes if linears.keys() <= new.keys() else {}
        is_alike = all(name in shapes and shapes[name].width == width for name, width in hidden.items())
        if is_alike and all(new[name] >= width for name, width in linears.items()):
            yield layers


def _names(metadata: BotMetadata) -> dict[str, Names]:
    spans = metadata.layout.spans
    names: dict[str, Names] = {
        "observation": [[(block, at) for block, span in spans.items() for at in range(span.stop - span.start)]],
        "mask": [[*metadata.moves]],
    }
    for layer in metadata.layers:
        inputs = [[name for row in names[one] for name in row] for one in layer.inputs]
        rows, width = metadata.shapes[layer.name]
        if layer.kind == "select":
            names[layer.name] = [[inputs[0][at] for at in row] for row in layer.index or ()]
        elif layer.kind == "concat":
            names[layer.name] = [[name for one in inputs for name in one]]
        elif layer.kind == "mean":
            names[layer.name] = [[*zip(*names[layer.inputs[0]], strict=True)]]
        else:
            names[layer.name] = [[(layer.name, row, column) for column in range(width)] for row in range(rows)]
    return names


def _moved(weight: Floats, old: Names, new: Names) -> Floats | None:
    """None if the wider layer lacks an input."""
    places = {column: at for at, column in enumerate(zip(*new, strict=True))}
    matrix = np.zeros((len(weight), len(new[0])), np.float32)
    for at, column in enumerate(zip(*old, strict=True)):
        if column not in places:
            return None
        matrix[:, places[column]] += weight[:, at]
    return matrix
