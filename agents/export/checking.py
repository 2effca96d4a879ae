"""An export's check of itself: the files as written must give what Python gave."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np

from kortspill.agents.export.module import BOT_MODULE, CHECK, GAME_MODULE
from kortspill.agents.export.recording import RecordedGame, Report
from kortspill.agents.neural.manifest import MODEL, read_export
from kortspill.agents.neural.restraint import restrained_mask
from kortspill.common.errors import KortspillError
from kortspill.envs.views.view import read_view

TOLERANCE = 1e-4
OLDEST_NODE = 18


def check_export(folder: Path, games: list[RecordedGame], report: Report) -> tuple[str, ...]:
    """Returns the files that were run. The modules are among them only where there is a Node to run them."""
    checked: tuple[str, ...] = ()
    if (folder / MODEL).exists():
        report(0.8, f"checking {MODEL}")
        _check_model(folder, games)
        checked = (MODEL,)
    node = _find_node()
    if node is None:
        return checked
    report(0.9, f"checking {GAME_MODULE} and {BOT_MODULE}")
    outcome = subprocess.run([node, folder / CHECK], capture_output=True, text=True, errors="replace")
    if outcome.returncode:
        error = re.search(r"^\w*Error: (.*)", outcome.stderr, re.MULTILINE)
        raise _failure("the kit", error[1] if error else f"{node} ended with status {outcome.returncode}.")
    return *checked, BOT_MODULE, GAME_MODULE


def _check_model(folder: Path, games: list[RecordedGame]) -> None:
    from kortspill.agents.neural.onnx_session import open_session

    manifest, model = read_export(folder)
    session = open_session(model)
    decisions = [decision for game in games for decision in game["decisions"]]
    observations, masks = [], []
    for position in (read_view(decision["view"]) for decision in decisions):
        observations.append(position.observe(manifest.layout))
        masks.append((restrained_mask(position) if manifest.restrained else position.mask)[: len(manifest.moves)])
    inputs = {"observation": np.array(observations), "mask": np.array(masks, np.float32)}
    answers = np.asarray(session.run(["probabilities"], inputs)[0])
    for decision, mask, answer in zip(decisions, masks, answers, strict=True):
        # The model alone knows of no last resort.
        if mask.any() and not mask[manifest.unlearned_moves].any():
            for move, found in zip(manifest.moves, answer, strict=True):
                if not abs(found - (recorded := decision["probabilities"].get(move, 0))) <= TOLERANCE:
                    raise _failure(MODEL, f"{move!r} has {found}, not {recorded}.")


def _find_node() -> str | None:
    node = shutil.which("node")
    version = node and re.match(rb"v(\d+)\.", subprocess.run([node, "--version"], capture_output=True).stdout)
    return node if version and int(version[1]) >= OLDEST_NODE else None


def _failure(file: str, problem: str) -> KortspillError:
    return KortspillError(f"Nothing was exported, because {file} does not play as Python does: {problem}")
