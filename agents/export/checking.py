"""An export's check of itself: the files as written must give what the trained network gave."""

import re
import shutil
import subprocess
from pathlib import Path

from kortspill.agents.advice import advise
from kortspill.agents.export.recording import RecordedGame
from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.manifest import CHECK, MODEL, MODULE, read_export
from kortspill.common.errors import KortspillError
from kortspill.envs.views.view import read_view

TOLERANCE = 1e-4
OLDEST_NODE = 18


def check_export(folder: Path, games: list[RecordedGame]) -> tuple[str, ...]:
    """Returns the files that were run. The module is among them only where there is a Node to run it."""
    bot = TrainedBot(folder.name, *read_export(folder))
    for decision in (decision for game in games for decision in game["decisions"]):
        answer = advise(bot, read_view(decision["view"])).probabilities
        for move, recorded in decision["probabilities"].items():
            if not abs(answer[move] - recorded) <= TOLERANCE:
                raise _failure(MODEL, f"{move!r} has {answer[move]}, not {recorded}.")
    node = _find_node()
    if node is None:
        return (MODEL,)
    outcome = subprocess.run([node, folder / CHECK], capture_output=True, text=True, errors="replace")
    if outcome.returncode:
        error = re.search(r"^\w*Error.*", outcome.stderr, re.MULTILINE)
        raise _failure(MODULE, error[0] if error else f"{node} ended with status {outcome.returncode}.")
    return MODEL, MODULE


def _find_node() -> str | None:
    node = shutil.which("node")
    version = node and re.match(rb"v(\d+)\.", subprocess.run([node, "--version"], capture_output=True).stdout)
    return node if version and int(version[1]) >= OLDEST_NODE else None


def _failure(file: str, problem: str) -> KortspillError:
    return KortspillError(f"Nothing was exported, because {file} does not play as the trained bot does: {problem}")
