"""Whether the hand-written gradients pay: the CPU time of PPO's update with them, and with torch's autograd.

Both learn from the same batch of each game's recipe, by turns, on one thread. The optimisers' steps are included.
"""

import argparse
import statistics
import time

import numpy as np
import torch

from kortspill.training.config.resolve import resolve_config
from kortspill.training.config.start import first_checkpoint
from kortspill.training.distributed.process_group import ProcessGroup
from kortspill.training.ppo.autograd import AutogradNetwork
from kortspill.training.ppo.compiled import CompiledNetwork
from kortspill.training.ppo.learner import Ppo
from kortspill.training.ppo.rollout import Rollout
from kortspill.training.selfplay.arena import Arena
from kortspill.training.selfplay.league import League
from kortspill.training.stopwatch import Stopwatch

# Wider Uno networks show where the gain ends.
CASES = ("uno", "uno:64", "uno:128", "uno:256", "idioten", "gris", "remi")


def measure(case: str, rounds: int) -> None:
    game, _, width = case.partition(":")
    config = resolve_config(game, {"network.width": int(width)} if width else {})
    # A quarter of the batch, in minibatches of the recipe's size.
    ppo = config.ppo.model_copy(update={"games": config.ppo.games // 4, "minibatches": config.ppo.minibatches // 4})
    config = config.model_copy(update={"ppo": ppo})
    metadata, random = first_checkpoint(config).metadata, np.random.default_rng(0)
    arena = Arena(config, metadata, League(config.opponents, metadata, []))
    arena.begin_update(random)
    by_hand, autograd = learners = [Ppo(config, metadata, arena, ProcessGroup(), None) for _ in range(2)]
    by_hand.network = CompiledNetwork(by_hand.model, metadata)
    autograd.network = AutogradNetwork(autograd.model, torch.device("cpu"))
    batch, times = Rollout(arena, ppo).collect(by_hand.network, random, Stopwatch()), []
    for learner in learners * (rounds + 1):
        start = time.process_time()
        learner.update(batch, 1, random)
        times.append(1e6 * (time.process_time() - start) / len(batch.usable))
    # The first round warms up.
    ours, torchs = times[2::2], times[3::2]
    gains = sorted(np.divide(torchs, ours))
    print(
        f"{case:10}{metadata.weight_count:9,}{statistics.median(ours):9.1f}{statistics.median(torchs):10.1f}"
        f"{statistics.median(gains):8.2f} ({gains[0]:.2f} to {gains[-1]:.2f})",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, help="GAME or GAME:WIDTH")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    torch.set_num_threads(1)
    print("Microseconds a decision, as medians\nNetwork     Weights  By hand  Autograd    Gain")
    for case in options.cases:
        measure(case, options.rounds)


if __name__ == "__main__":
    main()
