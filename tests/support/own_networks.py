"""Torch modules as users write them, good and bad."""

import torch
from torch import nn


class Plain(nn.Module):
    def __init__(self, features, moves, width=8):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(features, width), nn.ReLU(), nn.Dropout(0.5))
        self.policy, self.value = nn.Linear(width, moves), nn.Linear(width, 1)

    def forward(self, observation, mask):
        hidden = self.body(observation)
        return self.policy(hidden), self.value(hidden)


class Elaborate(nn.Module):
    """It has layers that ours lack, buffers, a lazy layer, shared and frozen weights, and changes its input."""

    def __init__(self, features, moves):
        super().__init__()
        self.tokens = nn.LazyLinear(32)
        self.convolution, self.norm = nn.Conv1d(4, 4, 3, padding=1), nn.BatchNorm1d(4)
        self.attention = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)
        self.memory = nn.GRU(8, 8, batch_first=True)
        self.first, self.second = nn.Linear(8, 8), nn.Linear(8, 8)
        self.second.weight = self.first.weight
        self.scale = nn.Parameter(torch.tensor(2.0), requires_grad=False)
        self.register_buffer("order", torch.arange(moves).flip(0))
        self.heads = nn.Linear(8, moves + 1)

    def forward(self, observation, mask):
        observation -= 0.5
        rows = self.tokens(torch.cat([observation, mask], 1)).view(observation.shape[0], -1, 8)
        rows = self.memory(self.attention(self.norm(self.convolution(rows))))[0]
        out = self.heads(self.second(self.first(rows.mean(1)).tanh()) * self.scale)
        return out[:, self.order], out[:, -1]


class OnlyLogits(Plain):
    def forward(self, observation, mask):
        return super().forward(observation, mask)[0]


class Raising(Plain):
    def forward(self, observation, mask):
        return self.policy(observation), None


class Branching(Plain):
    def forward(self, observation, mask):
        return super().forward(observation if observation.sum() > 9 else -observation, mask)


class Noisy(Plain):
    def forward(self, observation, mask):
        return super().forward(observation + torch.rand_like(observation), mask)


class NoSizes(Plain):
    def __init__(self):
        super().__init__(1, 1)
