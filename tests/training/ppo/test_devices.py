"""Training uses only operators that each offered device has, as torch's own list of kernels tells."""

from functools import cache
from importlib.resources import files
from typing import get_args

import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from kortspill.training.config.schema import TrainConfig
from kortspill.training.ppo.autograd import AutogradNetwork
from kortspill.training.ppo.batch import LossWeights
from kortspill.training.run.trainer import Trainer
from tests.support.networks import any_network, in_torch, random_batch
from tests.support.small_runs import train

DEVICES = [name.upper() for name in get_args(TrainConfig.model_fields["device"].annotation)]


@cache
def entries():
    """The lines of each operator in native_functions.yaml. A YAML parser would take seconds over it."""
    text = (files("torchgen") / "packaged/ATen/native/native_functions.yaml").read_text(encoding="utf-8")
    return {entry.partition("(")[0]: entry.splitlines()[1:] for entry in text.split("\n- func: ")[1:]}


def has_kernel(operator, device):
    pairs = [line.partition("#")[0].strip().partition(":")[::2] for line in entries()[operator]]
    keys = {one for key, _ in pairs for one in key.split(", ")}
    if device in keys or any(key.startswith("Composite") and "NestedTensor" not in key for key in keys):
        return True
    if "structured_delegate" in keys:
        return has_kernel(dict(pairs)["structured_delegate"].strip(), device)
    # With no table of kernels it is made of other operators. Those of `ufunc_inner_loop` are written for CPU and CUDA.
    return device != "MPS" if "ufunc_inner_loop" in keys else "dispatch" not in keys


class Recorder(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.operators, self.dtypes = set(), set()

    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        if operator.namespace == "aten":
            self.operators.add(operator.name().removeprefix("aten::"))
        self.dtypes |= {one.dtype for one in tree_leaves(args) if isinstance(one, torch.Tensor) and one.dim()}
        return operator(*args, **(kwargs or {}))

    def lacking(self):
        return {(operator, one) for operator in self.operators for one in DEVICES if not has_kernel(operator, one)}


def test_an_operator_that_a_device_lacks_is_found():
    with Recorder() as recorder:
        torch.ones(2).add(1).take(torch.tensor([0]))
    assert recorder.lacking() == {("take", "MPS")}


def test_each_kind_of_layer_runs_on_each_device():
    network = any_network("gated")
    learner = AutogradNetwork(in_torch(network), torch.device("cpu"))
    with Recorder() as recorder:
        learner.backward(random_batch(network, learner), np.arange(9), LossWeights(0.2, 0.5, 0.3))
    assert "index_add" in recorder.operators
    assert recorder.lacking() == set()


@pytest.mark.parametrize("algorithm", ["ppo", "maskable-ppo"])
def test_a_whole_update_runs_on_each_device(algorithm, tmp_path, monkeypatch):
    def update(trainer, original=Trainer._update):
        with recorder:
            original(trainer)

    recorder = Recorder()
    monkeypatch.setattr(Trainer, "_update", update)
    # More than one thread leaves the passes to torch, as another device does.
    train(tmp_path, {"algorithm": algorithm, "threads": 2, "decisions": 1, "evaluation.opponents": []})
    assert "addmm" in recorder.operators
    assert recorder.lacking() == set()
    assert torch.float64 not in recorder.dtypes, "MPS has none"
