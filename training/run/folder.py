"""A run's folder: claiming it, and reading and writing its files."""

import contextlib
import logging
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import tomli_w

from kortspill.agents.neural.checkpoint import LATEST
from kortspill.common.errors import KortspillError, quote
from kortspill.common.files import LOCK, check_unused, locked, write_atomically
from kortspill.common.text_files import read_start
from kortspill.common.toml_files import read_toml
from kortspill.envs.engine.registry import find_game
from kortspill.training.config.first_release import upgraded
from kortspill.training.config.resolve import Values, flattened
from kortspill.training.config.schema import TrainConfig
from kortspill.training.state import State, unpack

CONFIG, VERSIONS, STATE, CURVES = "config.toml", "versions.toml", "state.safetensors", "tensorboard"
LIBRARIES = ("kortspill", "torch", "numpy", "numba", "onnxruntime", "stable-baselines3", "sb3-contrib")
# The keys, and whole sections, that the saved state depends on.
FIXED = (
    *(
        "game",
        "players",
        "rules",
        "other_rules",
        "any_rules",
        "restraint",
        "start_from",
        "algorithm",
        "seed",
        "network",
    ),
    *("ppo.games", "ppo.other_table_games", "ppo.family_games"),
    *("opponents.bots", "opponents.snapshots", "evaluation.opponents"),
)

log = logging.getLogger("kortspill")


def check_new(folder: Path, is_locked: bool = False) -> None:
    if holds_run(folder):
        # Where that run is still going, trying its lock says so.
        with locked(folder, "run") if (folder / LOCK).exists() and not is_locked else contextlib.nullcontext():
            hint = "Choose a new folder, or go on with that run with --resume."
            raise KortspillError(f"{folder} already exists, and nothing is overwritten. {hint}")
    check_unused(folder, (LOCK,))


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        kept = " The last checkpoint is whole: fix that, and go on with --resume." * (folder / STATE).exists()
        raise KortspillError(f"Cannot write to {folder}: {error.strerror}.{kept}") from None


def holds_run(folder: Path) -> bool:
    return (folder / CONFIG).exists() or (folder / STATE).exists()


def write_config(folder: Path, config: TrainConfig) -> None:
    """Save the config, and add the libraries' versions if they are not those that the run last had."""
    versions = {"python": platform.python_version(), "system": platform.platform()}
    versions |= {library: version(library) for library in LIBRARIES}
    used = _versions_used(folder) if (folder / STATE).exists() else []
    with writing_to(folder):
        write_atomically(folder / CONFIG, _toml(config.model_dump()))
        if used[-1:] != [versions]:
            write_atomically(folder / VERSIONS, _toml({"format_version": 1, "used": [*used, versions]}))


def _toml(values: Values) -> bytes:
    return tomli_w.dumps({key: value for key, value in values.items() if value is not None}).encode()


def _versions_used(folder: Path) -> list[dict[str, str]]:
    """They are only a record, so their loss must not stop a run."""
    try:
        used = read_toml(folder / VERSIONS).get("used")
    except KortspillError:
        used = None
    whole = [one for one in used if isinstance(one, dict) and LIBRARIES[-1] in one] if isinstance(used, list) else []
    if not whole or whole != used:
        log.warning(f"{folder / VERSIONS} is missing or damaged, so earlier versions may be unknown. The run goes on.")
    return whole


def mend_config(folder: Path) -> None:
    """The state has the config too. One that is cut short may still parse, with other values."""
    if (folder / STATE).exists():
        whole = _toml(_unpacked(folder)["config"])
        left = read_start(folder / CONFIG).rstrip(b"\0") if (folder / CONFIG).exists() else b""
        if whole.startswith(left) and left.strip() != whole.strip():
            log.warning(f"{folder / CONFIG} is missing or cut short, so it is written again from {STATE}.")
            with writing_to(folder):
                write_atomically(folder / CONFIG, whole)


def _unpacked(folder: Path) -> State:
    return unpack((folder / STATE).read_bytes(), folder / STATE)


def read_state(folder: Path, config: TrainConfig) -> State | None:
    """The state to go on from, or None if the run was stopped before it began."""
    if not (folder / STATE).exists():
        if (folder / LATEST).exists():
            raise KortspillError(f"{folder} has no {STATE} to resume. Start a new run from its bot with --from.")
        return None
    state = _unpacked(folder)
    now = flattened(config.model_dump(mode="json"))
    for key, before in flattened(upgraded(state["config"], find_game(config.game))).items():
        if (key in FIXED or key.partition(".")[0] in FIXED) and now.get(key, before) != before:
            raise KortspillError(
                f"The run in {folder} has {key} = {quote(before)}, which cannot become {quote(now[key])} on the way. "
                "Leave it as it was, or start a new run from its bot with --from."
            )
    return state
