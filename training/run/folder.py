"""A run's folder: claiming it, and reading and writing its files."""

import contextlib
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import tomli_w

from kortspill.agents.neural.checkpoint import LATEST
from kortspill.common.errors import KortspillError, quote
from kortspill.common.files import LOCK, check_unused, locked, write_atomically
from kortspill.common.toml_files import read_toml
from kortspill.training.config.resolve import flattened
from kortspill.training.config.schema import TrainConfig
from kortspill.training.state import State, unpack

CONFIG, VERSIONS, STATE, CURVES = "config.toml", "versions.toml", "state.safetensors", "tensorboard"
# What a run leaves when it is killed before it has written its config.
LEFTOVERS = (LOCK, f"{CONFIG}.partial")
LIBRARIES = ("kortspill", "torch", "numpy", "numba", "onnxruntime", "stable-baselines3", "sb3-contrib")
# The keys, and whole sections, that the saved state depends on.
FIXED = (
    *("game", "players", "rules", "other_rules", "start_from", "algorithm", "seed", "network"),
    *("ppo.games", "ppo.other_table_games", "opponents.bots", "opponents.snapshots", "evaluation.opponents"),
)


def check_new(folder: Path, is_locked: bool = False) -> None:
    if (folder / CONFIG).exists():
        # Where that run is still going, trying its lock says so.
        with locked(folder, "run") if (folder / LOCK).exists() and not is_locked else contextlib.nullcontext():
            hint = "Choose a new folder, or go on with that run with --resume."
            raise KortspillError(f"{folder} already exists, and nothing is overwritten. {hint}")
    check_unused(folder, LEFTOVERS)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        kept = " The last checkpoint is whole: fix that, and go on with --resume." * (folder / STATE).exists()
        raise KortspillError(f"Cannot write to {folder}: {error.strerror}.{kept}") from None


def write_config(folder: Path, config: TrainConfig) -> None:
    """Save the config, and add the libraries' versions if they are not those that the run last had."""
    versions = {"python": platform.python_version(), "system": platform.platform()}
    versions |= {library: version(library) for library in LIBRARIES}
    used = read_toml(folder / VERSIONS).get("used", []) if (folder / VERSIONS).exists() else []
    with writing_to(folder):
        write_atomically(folder / CONFIG, tomli_w.dumps(config.model_dump(exclude_none=True)).encode())
        if used[-1:] != [versions]:
            write_atomically(
                folder / VERSIONS, tomli_w.dumps({"format_version": 1, "used": [*used, versions]}).encode()
            )


def read_state(folder: Path, config: TrainConfig) -> State | None:
    """The state to go on from, or None if the run was stopped before it began."""
    if not (folder / STATE).exists():
        if (folder / LATEST).exists():
            raise KortspillError(f"{folder} has no {STATE} to resume. Start a new run from its bot with --from.")
        return None
    state = unpack((folder / STATE).read_bytes(), folder / STATE)
    now = flattened(config.model_dump(mode="json"))
    for key, before in flattened(state["config"]).items():
        if (key in FIXED or key.partition(".")[0] in FIXED) and now.get(key, before) != before:
            raise KortspillError(
                f"The run in {folder} has {key} = {quote(before)}, which cannot become {quote(now[key])} on the way. "
                "Leave it as it was, or start a new run from its bot with --from."
            )
    return state
