"""A run's folder: its resolved config, its checkpoint and its curves."""

import itertools
from pathlib import Path

import tomli_w

from kortspill.agents.files import check_unused
from kortspill.envs.errors import KortspillError
from kortspill.training.config import TrainConfig

CONFIG, CURVES = "config.toml", "tensorboard"


def choose_folder(out: Path | None, config: TrainConfig) -> Path:
    if out is not None:
        check_unused(out)
        return out
    candidates = (Path("runs") / f"{config.game}-{number}" for number in itertools.count(1))
    return next(folder for folder in candidates if not folder.exists())


def claim_folder(folder: Path, config: TrainConfig) -> None:
    """Of two runs that race for one folder, only one gets to write the config."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / CONFIG).open("xb") as file:
            tomli_w.dump(config.model_dump(exclude_none=True), file)
    except OSError as error:
        raise KortspillError(f"Cannot start a run in {folder}: {error.strerror}.") from None
