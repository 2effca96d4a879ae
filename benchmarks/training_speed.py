"""Decisions a second of Uno's recipe, with updates, saving and measuring included, against an earlier commit.

With one worker the two run side by side and are timed by their CPU time, so that ratio holds on a busy machine. With
more they take turns, and are timed by the clock.
"""

import argparse
import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import kortspill

FIRST_RELEASE = "987a804"
MOMENT = 0.01  # seconds
# The folders that install beside those of `app`.
FOLDERS = ("agents", "common", "configs", "envs", "eval", "training")


def rate(workers: int, seconds: float) -> float:
    with tempfile.TemporaryDirectory() as out:
        # One evaluation in this short run is a larger share of it than the recipe's six are of five minutes.
        start, settings = time.process_time(), {"evaluation.times": 1}
        run = kortspill.train("uno", out, minutes=seconds / 60, workers=workers, settings=settings)
    return run.decisions / (time.process_time() - start if workers == 1 else run.seconds)


def rate_apart(workers: int, seconds: float, path: str) -> float:
    """In a new process, which looks for kortspill on this path first."""
    command = sys.executable, __file__, "--seconds", str(seconds), "--measure", str(workers)
    return float(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}))


def unpack(commit: str, folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", commit], cwd=Path(__file__).parents[1])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / "source", filter="data")
    package = (folder / "source" / "app").rename(folder / "kortspill")
    for part in (folder / "source").iterdir():
        if part.name in FOLDERS:
            part.rename(package / part.name)


def show(label: str, workers: int, now: float, before: float, ratio: float) -> None:
    print(f"{label:8}workers {workers}   now {now:7,.0f}/s   before {before:7,.0f}/s   {ratio:.2f} times", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=FIRST_RELEASE, help="the earlier commit")
    parser.add_argument("--seconds", type=float, default=20, help="of each run")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--measure", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        # The first run imports, and loads the compiled code.
        rate(1, MOMENT)
        print(rate(options.measure, options.seconds))
        return
    with tempfile.TemporaryDirectory() as earlier:
        unpack(options.against, Path(earlier))
        paths = os.environ.get("PYTHONPATH", ""), earlier
        for path in paths:
            rate_apart(1, MOMENT, path)
        for workers in options.workers:
            rounds = []
            for _ in range(options.rounds):
                with ThreadPoolExecutor(2 if workers == 1 else 1) as pool:
                    now, before = pool.map(partial(rate_apart, workers, options.seconds), paths)
                rounds.append((now, before, now / before))
                show("", workers, *rounds[-1])
            show("Median", workers, *map(statistics.median, zip(*rounds, strict=True)))


if __name__ == "__main__":
    main()
