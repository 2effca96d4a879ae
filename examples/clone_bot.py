"""Clone a bot from a dataset of its decisions, and measure the clone.

kortspill dataset uno expert --players 2 --decisions 1e6 --out expert.parquet
python examples/clone_bot.py expert.parquet
"""

import json
import sys

import numpy as np
import pyarrow.parquet as pq
import torch
from torch import Tensor, nn

import kortspill

EPOCHS, BATCH, WIDTH = 4, 512, 256


class Clone(nn.Module):
    def __init__(self, features: int, moves: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(features + moves, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, moves)
        )

    def forward(self, observations: Tensor, masks: Tensor) -> Tensor:
        return self.layers(torch.cat([observations, masks.float()], dim=1)).masked_fill(masks == 0, -1e9)

    @torch.no_grad()
    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """This method makes the module a bot."""
        return self(torch.from_numpy(observations), torch.from_numpy(masks)).argmax(1).numpy()


def read(path: str) -> list[Tensor]:
    """The game, observation, mask and move of each row in which the bot had a choice."""
    parts = []
    for batch in pq.ParquetFile(path).iter_batches():
        observations, masks = (
            batch[name].flatten().to_numpy().reshape(len(batch), -1) for name in ("observation", "mask")
        )
        columns = batch["game"].to_numpy(), observations, masks, batch["move"].to_numpy().astype(np.int64)
        parts.append([column[masks.sum(axis=1) > 1] for column in columns])
    return [torch.from_numpy(np.concatenate(column)) for column in zip(*parts, strict=True)]


def main(path: str, games: int = 20_000) -> None:
    about = json.loads(pq.read_schema(path).metadata[b"kortspill"])
    numbers, observations, masks, moves = read(path)
    # Whole games are held out, since the rows of one game are alike.
    held_out, learned = (torch.nonzero(rows).flatten() for rows in (numbers % 20 == 0, numbers % 20 != 0))
    torch.manual_seed(0)
    clone = Clone(observations.shape[1], masks.shape[1])
    optimiser = torch.optim.Adam(clone.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=EPOCHS * len(learned.split(BATCH)))
    for epoch in range(1, EPOCHS + 1):
        for rows in learned[torch.randperm(len(learned))].split(BATCH):
            optimiser.zero_grad()
            nn.functional.cross_entropy(clone(observations[rows], masks[rows]), moves[rows]).backward()
            optimiser.step()
            schedule.step()
        same = clone.act_batch(observations[held_out].numpy(), masks[held_out].numpy()) == moves[held_out].numpy()
        print(f"Epoch {epoch}: the clone makes {same.mean():.1%} of the held-out choices of {about['bot']}.")

    for opponent in ("expert", "greedy"):
        result = kortspill.match(
            about["game"], clone, opponent, players=about["players"], rules=about["rules"], games=games
        )
        low, high = result.payoff_ci
        print(f"Its payoff against {opponent}: {result.payoff:+.3f} ({low:+.3f} to {high:+.3f}) in {games:,} games.")


if __name__ == "__main__":
    main(sys.argv[1])
