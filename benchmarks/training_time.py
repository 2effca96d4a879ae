"""Where one worker's time goes in a recipe, and how near the update is to the machine's matrix-multiply rate."""

import sys
import tempfile
import time
from pathlib import Path

import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import kortspill
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.spec.network import leading_to

PARTS = ("engine", "policy", "opponents", "update")
SECONDS = 10


def matrix_rate(size: int = 512) -> float:
    """Operations a second, at the best of many tries."""
    matrix, times = torch.rand(size, size), []
    for _ in range(100):
        start = time.perf_counter()
        matrix @ matrix
        times.append(time.perf_counter() - start)
    return 2 * size**3 / min(times)


def dense_operations(metadata: BotMetadata) -> int:
    """In learning from one decision, if no zero is skipped: forward, to the weights, and to any layer before."""
    operations = 0
    for layer in (layer for layer in metadata.layers if layer.kind == "linear"):
        has_earlier = any(one.kind == "linear" for one in leading_to(metadata.layers, layer.inputs))
        rows, width = metadata.shapes[layer.name]
        operations += 2 * rows * width * metadata.shapes[layer.inputs[0]].width * (2 + has_earlier)
    return operations


def measure(game: str, threads: int) -> None:
    settings = {"evaluation.times": 1, "evaluation.games": 4, "threads": threads}
    with tempfile.TemporaryDirectory() as out:
        run = kortspill.train(game, out, minutes=SECONDS / 60, settings=settings)
        curves, metadata = (
            EventAccumulator(str(Path(out, "tensorboard"))).Reload(),
            Checkpoint.load(run.checkpoint).metadata,
        )
    shares, rate = {part: curves.Scalars(f"time/{part}")[-1].value for part in PARTS}, run.decisions / run.seconds
    update, peak = dense_operations(metadata) * rate / shares["update"], matrix_rate()
    times = ", ".join(f"{part} {share:.0%}" for part, share in shares.items())
    print(f"{'torch' if threads > 1 else 'compiled':9}{rate:8,.0f} decisions/s: {times}.", end=" ")
    print(f"The update does the work of {update / 1e9:.0f} GFLOPS, {update / peak:.0%} of {peak / 1e9:.0f}.")


if __name__ == "__main__":
    # Asking for two threads selects torch's own passes, and this holds them to one.
    torch.set_num_threads(1)
    for threads in (1, 2):
        measure(sys.argv[1] if sys.argv[1:] else "uno", threads)
