"""The memory and disk of a Uno run with a league, over ten times the one minute of `make demo`."""

import argparse
import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

PARTS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--out", help="a new folder, to keep the run")
    options = parser.parse_args()
    settings = "--set opponents.league_games=0.25 --set evaluation.times=60"
    command = [sys.executable, *f"-m kortspill train uno --players 2 --minutes {options.minutes} {settings}".split()]
    samples = []
    with contextlib.nullcontext(options.out) if options.out else tempfile.TemporaryDirectory() as out:
        run = psutil.Popen([*command, "--out", out], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while run.poll() is None:
            # A file or the process can go while it is being measured.
            with contextlib.suppress(psutil.Error, FileNotFoundError):
                if Path(out, "latest.safetensors").exists():
                    disk = sum(path.stat().st_size for path in Path(out).rglob("*") if path.suffix != ".partial")
                    samples.append((run.memory_info().rss, disk))
            time.sleep(0.5)
    if run.returncode:
        sys.exit(f"The run failed with the status {run.returncode}.")
    peaks = np.array([part.max(axis=0) for part in np.array_split(np.array(samples), PARTS)]) / 2**20
    print("Tenth   Peak memory   Run folder")
    for number, (memory, disk) in enumerate(peaks, 1):
        print(f"{number:5}{memory:10.0f} MiB{disk:9.1f} MiB")
    print(f"From the second tenth to the last, memory changed by {peaks[-1, 0] / peaks[1, 0] - 1:+.1%}.")


if __name__ == "__main__":
    main()
