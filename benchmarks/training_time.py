"""Where one worker's time goes in a recipe."""

import sys
import tempfile
from pathlib import Path

from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import kortspill

PARTS = ("engine", "policy", "opponents", "update")
SECONDS = 10


def main(game: str = "uno") -> None:
    with tempfile.TemporaryDirectory() as out:
        run = kortspill.train(game, out, minutes=SECONDS / 60, settings={"evaluation.times": 1, "evaluation.games": 4})
        curves = EventAccumulator(str(Path(out, "tensorboard"))).Reload()
    shares = ", ".join(f"{part} {curves.Scalars(f'time/{part}')[-1].value:.0%}" for part in PARTS)
    print(f"{run.decisions / run.seconds:,.0f} decisions/s: {shares}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
