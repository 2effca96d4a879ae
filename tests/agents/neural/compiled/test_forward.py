"""The one forward pass, against torch."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

from kortspill.agents.naming import SHIPPED
from kortspill.agents.neural.compiled.forward import ForwardPass, forward, set_inputs
from kortspill.agents.neural.compiled.program import LOGITS, Kind
from kortspill.envs.spec.network import Builder, shapes_of
from tests.support.networks import BODIES, any_network, in_torch, random_positions

NAMES = [*BODIES, *sorted(path.stem for path in SHIPPED.glob("*.safetensors"))]


def compiled(name):
    network = any_network(name)
    return network, ForwardPass(network.layers, network.shapes, network.weights)


def test_the_networks_here_have_each_kind_of_step():
    assert set(compiled("gated")[1].program.steps["kind"]) == set(Kind)


@pytest.mark.parametrize("name", NAMES)
def test_logits_and_values_are_torchs(name):
    network, run = compiled(name)
    observations, masks = random_positions(network)
    with torch.no_grad():
        expected = in_torch(network)(torch.tensor(observations), torch.tensor(masks).float())
    for ours, theirs in zip(run(observations, masks), expected, strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), rtol=1e-5, atol=1e-4)


@pytest.mark.parametrize("name", ["gated", "wide", "remi"])
def test_no_bit_depends_on_the_batch_or_on_other_threads(name):
    network, run = compiled(name)
    observations, masks = random_positions(network)
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(run, observations[:, None], masks[:, None]))
    for together, parts in zip(run(observations, masks), zip(*alone, strict=True), strict=True):
        assert together.tobytes() == np.concatenate(parts).tobytes()
    assert run(observations[:0], masks[:0])[0].shape == (0, masks.shape[1])


@pytest.mark.parametrize("name", ["gated", "shared", "uno"])
def test_plain_python_gives_the_same_bits(name):
    """NumPy rounds after each product, as any processor can. A fused multiply-add would differ."""
    network, run = compiled(name)
    steps, addresses, weights, ports = run.arrays
    observations, masks = random_positions(network, 3)
    values = np.zeros(run.program.cell_count, np.float32)
    for observation, mask, logits in zip(observations, masks, run(observations, masks)[0], strict=True):
        set_inputs(ports, observation, mask, values)
        forward(steps, addresses, weights, values)
        assert values[ports[LOGITS] + np.flatnonzero(mask)].tolist() == logits[mask == 1].tolist()


def test_a_few_layers_that_would_fill_the_memory_are_refused():
    net, doubled = Builder(), "observation"
    for _ in range(40):
        doubled = net.add("concat", doubled, doubled)
    net.add("select", doubled, index=[[0]], name="logits")
    with pytest.raises(ValueError, match="more than 16,777,216 numbers"):
        shapes_of(net.layers, 1, 1)
