"""Networks with each kind of layer, and random positions for them. No game is compiled."""

from types import SimpleNamespace

import numpy as np
import torch

from kortspill.agents.naming import SHIPPED
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.envs.spec.network import INPUTS, Builder, shapes_of, weight_shapes
from kortspill.training.ppo.batch import Batch
from kortspill.training.ppo.model import Model

FEATURES, MOVES = 150, 9


def _gated(net, rows=5, width=21):
    """Each kind of layer, on rows that a gate lets through and on others."""
    cells = np.random.default_rng(0).integers(FEATURES, size=(rows, 7))
    gate = net.add("select", "observation", index=cells[:, :2].tolist())
    some, also = (net.add("select", "observation", gate, index=part.tolist()) for part in (cells, cells[:, 3:]))
    every = net.add("linear", net.add("select", "observation", index=cells.tolist()), width=width)
    whole = net.add("tanh", net.add("linear", net.add("concat", *INPUTS), width=width))
    some = net.add("tanh", net.add("add", net.with_context(some, whole, width), every))
    every = net.add("relu", net.add("add", every, whole))
    picked = net.add("select", every, gate, index=(cells % width).tolist())
    return net.add("concat", net.add("mean", some), some, also, picked, net.add("mean", every))


def _wide(net):
    """Too many weights for the cache, in panels of each width."""
    hidden = "observation"
    for width in (64 * 7 + 1, 64 * 7 + 17, 64 + 33):
        hidden = net.add("relu", net.add("linear", hidden, width=width))
    return net.add("concat", hidden, _gated(net, width=70))


def _shared(net):
    """Values that several layers read, so that each relu is a step, in rows that are partly copied."""
    hidden = net.add("linear", "observation", width=70)
    both = net.add("concat", "observation", net.add("relu", hidden), hidden)
    cells = [[*range(20 + row, 4 + row, -1), *range(FEATURES - 16 + row, FEATURES + 40 + row), 3] for row in range(3)]
    rows = net.add("select", both, index=cells)
    return net.add("concat", net.add("linear", net.add("relu", rows), width=5), net.add("mean", rows))


BODIES = {"gated": _gated, "shared": _shared, "tall": lambda net: _gated(net, rows=78, width=3), "wide": _wide}


def any_network(name):
    """One of BODIES with random weights, or a game's shipped network."""
    if name not in BODIES:
        checkpoint = Checkpoint.load(SHIPPED / f"{name}.safetensors")
        return SimpleNamespace(
            **_parts(checkpoint.metadata.layers, checkpoint.metadata.shapes), weights=checkpoint.weights
        )
    net, random = Builder(), np.random.default_rng(1)
    body = BODIES[name](net)
    net.add("linear", body, width=MOVES, name="logits")
    net.add("linear", body, width=1, name="value")
    shapes = shapes_of(net.layers, FEATURES, MOVES)
    weights = {
        name: random.normal(size=shape).astype(np.float32) / shape[-1] ** 0.5
        for name, shape in weight_shapes(net.layers, shapes).items()
    }
    return SimpleNamespace(**_parts(net.layers, shapes), weights=weights)


def _parts(layers, shapes):
    return {"layers": layers, "shapes": shapes, "moves": range(shapes["mask"].width)}


def in_torch(network):
    model = Model(network.layers, *(network.shapes[name].width for name in INPUTS), torch.Generator())
    model.load_weights(network.weights)
    return model


def random_positions(network, count=70):
    """Mostly zeros. The first has no feature at all, which shuts every gate."""
    random, (features, moves) = np.random.default_rng(2), (network.shapes[name].width for name in INPUTS)
    observations = random.random((count, features), np.float32) * (random.random((count, features)) < 0.2)
    observations[0] = 0
    masks = (random.random((count, moves)) < 0.3).astype(np.int8)
    masks[np.arange(count), random.integers(moves, size=count)] = 1
    return observations, masks


def random_batch(network, player, count=70):
    random, positions = np.random.default_rng(3), random_positions(network, count)
    chosen, advice = (player.act(*positions, random.random(count, np.float32)) for _ in range(2))
    drift, advantages, returns = random.normal(size=(3, count)).astype(np.float32)
    taught, before = random.random(count, np.float32), chosen.log_probabilities + 0.2 * drift
    return Batch(*positions, chosen.moves, advice.moves, taught, before, advantages, returns, np.arange(count))
