"""How long commands take from start to end, with a warm cache and with none."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from kortspill.envs.engine.registry import LISTINGS

RUNS = 7


def seconds(command: str, **environment: str) -> float:
    start = time.perf_counter()
    arguments = [sys.executable, "-m", "kortspill", *command.split()]
    subprocess.run(arguments, check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - start


def main() -> None:
    for command in ("--help", "match uno expert greedy --games 4"):
        seconds(command)
        print(f"{statistics.median(seconds(command) for _ in range(RUNS)):5.2f} s  warm  kortspill {command}")
    for listing in LISTINGS:
        command = f"match {listing.name} expert greedy --games 4"
        with tempfile.TemporaryDirectory() as empty:
            print(f"{seconds(command, KORTSPILL_CACHE=empty):5.1f} s  cold  kortspill {command}")


if __name__ == "__main__":
    main()
