"""The kit of each game's `hard`: its size, the time of a warm export, and its speed in Node and as a C library.

Give the names of games, or none for all. It needs Node and the extra `native`.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import kortspill
from kortspill.envs.engine.registry import LISTINGS

HERE = Path(__file__).with_name("kit")
ROUNDS = 5
HEADS = "kB", "export s", "wasm step/s", "C step/s", "wasm / C", "hard ms", "99% ms", "bot.mjs 99%", "master 99%"


def measure(game: str, folder: Path) -> str:
    # The first export fills the cache.
    kit = kortspill.export("hard", folder / "native", game=game, native="host").folder
    start = time.perf_counter()
    command = [sys.executable, "-m", "kortspill", "export", "hard", "--game", game, "--out", folder / "warm"]
    subprocess.run(command, check=True, capture_output=True)
    seconds = time.perf_counter() - start

    (library,) = kit.glob("native/*/libkortspill.*")
    compiler = [sys.executable, "-m", "ziglang", "cc", "-O2", "-I", kit / "native", f"-Wl,-rpath,{library.parent}"]
    subprocess.run([*compiler, HERE / "replay.c", library, "-o", kit / "replay"], check=True)
    rounds = []
    for _ in range(ROUNDS):
        in_node = json.loads(subprocess.check_output(["node", HERE / "time.mjs", kit]))
        rounds.append([*in_node, float(subprocess.check_output([kit / "replay", kit / "moves.txt"]))])
    wasm, mean, slow, alone, native = (sorted(column)[ROUNDS // 2] for column in zip(*rounds, strict=True))
    searched = float(subprocess.check_output(["node", HERE / "master.mjs", kit]))
    size = sum((kit / name).stat().st_size for name in ("game.mjs", "core.wasm")) / 1000
    rates = f"{size:12.0f}{seconds:12.1f}{wasm:12,.0f}{native:12,.0f}{wasm / native:12.2f}"
    return f"{game:14}{rates}{mean:12.3f}{slow:12.3f}{alone:12.3f}{searched:12.0f}"


def main() -> None:
    print(f"{'':14}{''.join(f'{head:>12}' for head in HEADS)}")
    for game in sys.argv[1:] or [listing.name for listing in LISTINGS]:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(game, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
