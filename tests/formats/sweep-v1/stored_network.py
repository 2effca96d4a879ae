from torch import nn


class Stored(nn.Module):
    def __init__(self, features, moves, width):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(features, width), nn.LayerNorm(width), nn.GELU())
        self.policy, self.value = nn.Linear(width, moves), nn.Linear(width, 1)

    def forward(self, observation, mask):
        hidden = self.body(observation)
        return self.policy(hidden), self.value(hidden)
