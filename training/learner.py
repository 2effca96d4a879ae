"""What the trainer asks of an algorithm, and what the two algorithms share."""

from typing import NamedTuple, Protocol

import numpy as np
import torch

from kortspill.common.errors import KortspillError
from kortspill.envs.spec.records import Floats
from kortspill.training.state import State
from kortspill.training.stopping import DivergedError
from kortspill.training.stopwatch import Stopwatch


class UpdateReport(NamedTuple):
    decisions: int  # the learner's own, without its opponents'
    curves: dict[str, float]


class Learner(Protocol):
    # What holds the network's weights, under the names in the bot's metadata.
    trained: torch.nn.Module

    def learn(self, remaining: float, random: np.random.Generator, stopwatch: Stopwatch) -> UpdateReport:
        """Play one batch and learn from it. `remaining` is the share of the budget that is left."""

    def weights(self) -> dict[str, Floats]:
        """For a checkpoint."""

    def optimiser_state(self) -> State: ...

    def restore_optimiser(self, state: State) -> None: ...


def diverged() -> KortspillError:
    return DivergedError(
        "Training diverged: the loss is no longer finite. The last checkpoint is whole: "
        "go on from it with --resume and lower learning rates."
    )


def find_device(name: str, local_rank: int = 0) -> torch.device:
    if name != "cpu" and not getattr(torch, name).is_available():
        raise KortspillError(f'The device "{name}" is not available to torch {torch.__version__} here. Use "cpu".')
    return torch.device(name, local_rank % torch.cuda.device_count()) if name == "cuda" else torch.device(name)


def arrays_of(tensors: dict[str, torch.Tensor]) -> dict[str, Floats]:
    return {name: tensor.cpu().numpy().copy() for name, tensor in tensors.items()}


def tensors_of(arrays: dict[str, Floats]) -> dict[str, torch.Tensor]:
    return {name: torch.tensor(array) for name, array in arrays.items()}


def moments_of(optimiser: torch.optim.Optimizer) -> State:
    return {str(number): arrays_of(moments) for number, moments in optimiser.state_dict()["state"].items()}


def restore_moments(optimiser: torch.optim.Optimizer, state: State) -> None:
    moments = {int(number): tensors_of(arrays) for number, arrays in state.items()}
    optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
