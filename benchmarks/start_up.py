"""How long commands take from start to end, with a warm cache and with none."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from kortspill.envs.engine.registry import LISTINGS

RUNS = 7


def seconds(command: str, **environment: str) -> tuple[float, float]:
    """By the clock, and of CPU time, which a busy machine changes less."""
    start, before = time.perf_counter(), os.times()
    arguments = [sys.executable, "-m", "kortspill", *command.split()]
    subprocess.run(arguments, check=True, capture_output=True, env=os.environ | environment)
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - start, used


def show(cache: str, command: str, clock: float, cpu: float) -> None:
    print(f"{clock:6.2f} s {cpu:6.2f} s of CPU  {cache}  kortspill {command}", flush=True)


def main() -> None:
    for command in ("--help", "match uno expert greedy --games 4"):
        seconds(command)
        runs = [seconds(command) for _ in range(RUNS)]
        show("warm", command, *map(statistics.median, zip(*runs, strict=True)))
    for game in sys.argv[1:] or [listing.name for listing in LISTINGS]:
        command = f"match {game} expert greedy --games 4"
        with tempfile.TemporaryDirectory() as empty:
            show("cold", command, *seconds(command, KORTSPILL_CACHE=empty))


if __name__ == "__main__":
    main()
