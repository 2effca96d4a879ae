"""The compiled network against torch's autograd."""

import numpy as np
import pytest
import torch

from kortspill.training.config.resolve import resolve_config
from kortspill.training.config.start import first_checkpoint
from kortspill.training.distributed.process_group import ProcessGroup
from kortspill.training.ppo.autograd import AutogradNetwork
from kortspill.training.ppo.batch import LossWeights
from kortspill.training.ppo.compiled import CompiledNetwork
from kortspill.training.ppo.learner import Ppo
from kortspill.training.ppo.model import Model
from kortspill.training.ppo.rollout import Rollout, Teaching
from kortspill.training.run.plan import load_bots
from kortspill.training.selfplay.arena import Arena
from kortspill.training.selfplay.league import League
from kortspill.training.stopwatch import Stopwatch
from tests.support.networks import any_network, in_torch, random_batch

# Each kind of layer, gates, and each width of block.
NETWORKS = [
    ("uno", {"network.width": 40}),
    ("uno", {"network.width": 7, "network.depth": 3, "network.rank_width": 12}),
    ("idioten", {"network.width": 90}),
    ("remi", {"network.width": 20}),
    ("uno", {"network.width": 64, "algorithm": "maskable-ppo"}),
]


def shaken(model):
    with torch.no_grad():
        for parameter in model.parameters():
            parameter += 0.1 * torch.randn(parameter.shape, generator=torch.Generator().manual_seed(0))
    return model


@pytest.mark.parametrize(("game", "settings"), NETWORKS)
def test_moves_values_losses_and_gradients_are_torchs(game, settings):
    config = resolve_config(game, {"ppo.games": 12, "ppo.steps": 40, "teacher.weight": 1}, settings)
    metadata, random = first_checkpoint(config).metadata, np.random.default_rng(0)
    models = [
        Model(metadata.layers, metadata.layout.size, len(metadata.moves), torch.Generator().manual_seed(0))
        for _ in range(2)
    ]
    compiled, reference = CompiledNetwork(models[0], metadata), AutogradNetwork(models[1], torch.device("cpu"))
    arena = Arena(config, metadata, League(config.opponents, metadata, []))
    arena.begin_update(random)
    teaching = Teaching(*load_bots(config)["teacher.bot"], np.tile(np.float32([0, 0.5]), 6))
    batch = Rollout(arena, config.ppo).collect(reference, random, Stopwatch(), [teaching])
    for model in models:
        shaken(model)
    compiled.refresh()
    assert_agree(compiled, reference, models, batch)


@pytest.mark.parametrize("name", ["gated", "shared", "tall", "wide", "uno", "gris", "idioten", "remi"])
def test_each_kind_of_layer_has_torchs_gradients(name):
    network = any_network(name)
    models = [in_torch(network) for _ in range(2)]
    compiled, reference = CompiledNetwork(models[0], network), AutogradNetwork(models[1], torch.device("cpu"))
    assert_agree(compiled, reference, models, random_batch(network, reference))


def assert_agree(compiled, reference, models, batch):
    random = np.random.default_rng(0)
    uniforms = random.random(len(batch.moves), np.float32)
    for ours, theirs in zip(
        *(one.act(batch.observations, batch.masks, uniforms) for one in (compiled, reference)), strict=True
    ):
        assert ours == pytest.approx(theirs, abs=1e-4)
    # Twice, since nothing may be left over from the first.
    for rows in np.array_split(batch.usable, 2):
        ours, theirs = (one.backward(batch, rows, LossWeights(0.2, 0.5, 0.3)) for one in (compiled, reference))
        assert ours == pytest.approx(theirs, rel=1e-3, abs=1e-5)
        assert 0 < ours[4] < 1, "some ratios are clipped, and some are not"
        for own, other in zip(*(model.parameters() for model in models), strict=True):
            torch.testing.assert_close(own.grad, other.grad, rtol=1e-3, atol=1e-5)


@pytest.mark.parametrize(("width", "kind"), [(32, CompiledNetwork), (256, AutogradNetwork)])
def test_a_large_network_is_left_to_torch(width, kind):
    config = resolve_config("uno", {"network.width": width, "ppo.games": 1})
    metadata = first_checkpoint(config).metadata
    arena = Arena(config, metadata, League(config.opponents, metadata, []))
    assert isinstance(Ppo(config, metadata, arena, ProcessGroup(), None).network, kind)
