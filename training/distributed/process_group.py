"""The ranks of a run, and what they tell each other. Rank 0 leads: it alone reads and writes the folder."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, distributed

from kortspill.common.errors import KortspillError
from kortspill.envs.spec.records import Floats
from kortspill.training.state import State, pack, unpack


class LostRankError(KortspillError):
    """Another rank has ended, or does not answer."""


class ProcessGroup:
    """Every rank must make the same calls in the same order. A group of one needs no torch.distributed.

    All goes through the CPU, since the networks are small. torch's own calls for objects would use pickle.
    """

    def __init__(self, rank: int = 0, size: int = 1, local_rank: int = 0, find_cause: Callable[[], str] = str) -> None:
        self.rank, self.size, self.local_rank = rank, size, local_rank
        self.leads = rank == 0
        self._find_cause = find_cause

    def sum(self, values: ArrayLike) -> Floats:
        total = np.array(values, np.float64)
        if self.size > 1:
            with self._talking():
                distributed.all_reduce(torch.from_numpy(total))
        return total

    def average_gradients(self, parameters: Iterable[Tensor]) -> None:
        if self.size == 1:
            return
        gradients = [one.grad for one in parameters if one.grad is not None]
        flat = torch.cat([gradient.flatten() for gradient in gradients]).cpu() / self.size
        with self._talking():
            distributed.all_reduce(flat)
        for gradient, mean in zip(gradients, torch.split(flat, [one.numel() for one in gradients]), strict=True):
            gradient.copy_(mean.view_as(gradient))

    def share(self, state: State) -> State:
        """The leader's state, on every rank."""
        if self.size == 1:
            return state
        data = pack(state) if self.leads else b""
        buffer = bytearray(data.ljust(int(self.sum([len(data)])[0])))
        with self._talking():
            distributed.broadcast(torch.frombuffer(buffer, dtype=torch.uint8), 0)
        return unpack(bytes(buffer))

    def gather(self, state: State) -> list[State]:
        """Each rank's state on the leader, and nothing on the others."""
        if self.size == 1:
            return [state]
        data = pack(state)
        lengths = self.sum(len(data) * (np.arange(self.size) == self.rank)).astype(int)
        own = torch.frombuffer(bytearray(data.ljust(lengths.max())), dtype=torch.uint8)
        received = [torch.empty_like(own) for _ in range(self.size if self.leads else 0)]
        with self._talking():
            distributed.gather(own, received or None)
        return [unpack(one.numpy()[:length].tobytes()) for one, length in zip(received, lengths, strict=False)]

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:
            # gloo puts its own source file first, and general advice last.
            symptom = re.sub(r"^\[.*?\] ", "", str(error)).partition(". ")[0]
            cause = self._find_cause() or f"Rank {self.rank} lost contact with another rank: {symptom}"
            raise LostRankError(f"{cause.rstrip('.')}. Go on from the last checkpoint with --resume.") from None
