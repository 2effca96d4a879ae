"""A network of your own. From this folder: kortspill train residual.toml"""

import torch
from torch import Tensor, nn


class Residual(nn.Module):
    def __init__(self, features: int, moves: int, width: int = 128, blocks: int = 1) -> None:
        super().__init__()
        self.first = nn.Linear(features + moves, width)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width))
            for _ in range(blocks)
        )
        self.policy, self.value = nn.Linear(width, moves), nn.Linear(width, 1)
        # The first policy is then uniform.
        nn.init.zeros_(self.policy.weight)

    def forward(self, observation: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.first(torch.cat([observation, mask], dim=1)).relu()
        for block in self.blocks:
            hidden = hidden + block(hidden)
        return self.policy(hidden), self.value(hidden)
