"""How long an exported bot takes over a move in Node, and the size of its module.

Give run folders or checkpoints. With none, it takes the shipped bots.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import kortspill
from kortspill.agents.loading import SHIPPED

TIMING = """
import { readFileSync } from "node:fs";
import { act } from "./bot.mjs";

const views = JSON.parse(readFileSync("games.json", "utf8")).games.flatMap((game) => game.decisions.map((d) => d.view));
function time(view) {
  const start = performance.now();
  act(view);
  return performance.now() - start;
}
const first = time(views[0]);
const times = views.map(time).sort((one, other) => one - other);
const mean = times.reduce((sum, one) => sum + one) / times.length;
console.log(mean, times[times.length >> 1], times[Math.floor(times.length * 0.99)], first);
"""


def measure(bot: str | Path, folder: Path) -> None:
    result = kortspill.export(bot, folder)
    command = ["node", "--input-type=module", "--eval", TIMING]
    times = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.split()
    columns = "".join(f"{float(time):8.2f}" for time in times)
    print(f"{result.game:14}{columns}{result.files['bot.mjs'] / 1000:8.0f}", flush=True)


def main() -> None:
    print(f"{'ms a move':14}{'mean':>8}{'median':>8}{'99%':>8}{'first':>8}{'kB':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        for number, bot in enumerate(sys.argv[1:] or sorted(SHIPPED.glob("*.safetensors"))):
            measure(bot, Path(scratch, str(number)))


if __name__ == "__main__":
    main()
