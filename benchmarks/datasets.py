"""How fast `kortspill dataset` writes the decisions of `expert` in four-player Uno, and in how much memory."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path


def measure(decisions: int, *flags: str) -> tuple[float, float, float]:
    """Rows a second, the process's megabytes and the file's bytes for a row."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rows.parquet")
        command = ["dataset", "uno", "expert", "--decisions", str(decisions), "--out", file, "--json", *flags]
        process = subprocess.Popen([sys.executable, "-m", "kortspill", *command], stdout=subprocess.PIPE)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        seconds = json.load(process.stdout)["seconds"]
        return decisions / seconds, usage.ru_maxrss / 1000, file.stat().st_size / decisions


def main() -> None:
    measure(10)
    for decisions, flags, runs in ((10**6, (), 3), (10**7, (), 1), (50_000, ("--views", "--events"), 1)):
        rate, memory, size = map(
            statistics.median, zip(*(measure(decisions, *flags) for _ in range(runs)), strict=True)
        )
        print(
            f"{decisions:11,} rows {' '.join(flags):17} {rate:8,.0f} a second {memory:4.0f} MB {size:4.0f} bytes a row"
        )


if __name__ == "__main__":
    main()
