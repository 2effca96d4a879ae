"""Refusing a run that cannot fit in memory, before it starts."""

import contextlib
import math
from pathlib import Path

import psutil

from kortspill.agents.neural.metadata import BotMetadata
from kortspill.common.errors import KortspillError
from kortspill.training.config.schema import TrainConfig

# Python, torch and Numba, before any work.
PROCESS_BYTES = 400 * 2**20
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def check_memory(config: TrainConfig, metadata: BotMetadata, local_workers: int) -> None:
    needed, there = local_workers * _worker_bytes(config, metadata), _memory_bytes()
    if needed > there:
        raise KortspillError(
            f"This run needs about {needed / 2**30:,.1f} GiB of memory, and the machine has {there / 2**30:,.1f}. "
            "Lower workers, ppo.games, ppo.steps or network.width, or raise ppo.minibatches."
        )


def _worker_bytes(config: TrainConfig, metadata: BotMetadata) -> int:
    decisions = config.ppo.games * config.ppo.steps
    batch = decisions * (metadata.layout.size + len(metadata.moves))
    activations = decisions // config.ppo.minibatches * sum(map(math.prod, metadata.shapes.values()))
    # With its gradient, the optimisers' moments, the best and what is being saved. A snapshot's bot has copies too.
    copies = 8 + 4 * config.opponents.snapshots * (config.opponents.league_games > 0)
    return PROCESS_BYTES + 4 * (batch + activations + copies * metadata.weight_count)


def _memory_bytes() -> int:
    limits = [psutil.virtual_memory().total]
    for path in CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    return min(limits)
