import pytest
import torch

from kortspill.training.ppo.muon import orthogonalise


@pytest.mark.parametrize("shape", [(16, 40), (40, 16)])
def test_a_step_keeps_the_directions_and_evens_out_their_sizes(shape):
    matrix = torch.randn(shape, generator=torch.Generator().manual_seed(0)) * torch.linspace(1, 5, shape[1])
    left, _, right = torch.linalg.svd(matrix, full_matrices=False)
    sizes = left.T @ orthogonalise(matrix) @ right.T
    assert 0.6 < sizes.diagonal().min() <= sizes.diagonal().max() < 1.25
    assert (sizes - sizes.diagonal().diag()).abs().max() < 1e-3
