"""The Muon optimiser of Keller Jordan and others: momentum, made orthogonal before each step.

torch has one too, but it works in bfloat16, which is many times slower on most laptops' processors.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

MOMENTUM = 0.9
# The published Newton-Schulz polynomial, and how often it is applied.
A, B, C = 3.4445, -4.7750, 2.0315
ITERATIONS = 5


def orthogonalise(matrix: Tensor) -> Tensor:
    """The matrix with all its singular values brought near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalise(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=B, alpha=C), matrix, beta=A)
    return matrix


class Muon:
    def __init__(self, weights: Sequence[Tensor]) -> None:
        self._weights = weights
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        for weight, momentum in zip(self._weights, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            weight.sub_(orthogonalise(weight.grad.lerp(momentum, MOMENTUM)), alpha=learning_rate)
