"""How long tournaments of four-player Uno take from start to end, and the memory of their largest process.

The network is `hard`, or the trained Uno bot that is given as the argument.
"""

import os
import statistics
import subprocess
import sys
import time

KORTSPILL = (sys.executable, "-m", "kortspill")
RULE_BASED = ("expert", "expert-v1", "greedy", "greedy")


def measure(bots: tuple[str, ...], games: int) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU and megabytes."""
    start = time.perf_counter()
    command = [*KORTSPILL, "tournament", "uno", *bots, "--players", "4", "--games", str(games), "--json"]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main() -> None:
    for label, bots, games, runs in (
        ("rule-based", RULE_BASED, 100_000, 3),
        ("rule-based", RULE_BASED, 1_000_000, 1),
        ("with a network", (*RULE_BASED[:3], sys.argv[1] if len(sys.argv) > 1 else "hard"), 100_000, 3),
    ):
        measure(bots, 8)
        seconds, cpu, memory = map(statistics.median, zip(*(measure(bots, games) for _ in range(runs)), strict=True))
        print(f"{label:15} {games:9,} games {seconds:5.1f} s {cpu:5.1f} s of CPU {memory:4.0f} MB", flush=True)


if __name__ == "__main__":
    main()
