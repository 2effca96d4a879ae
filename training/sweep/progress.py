"""What a sweep has tried and found so far, as its folder keeps it."""

import json
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from kortspill.common.errors import KortspillError
from kortspill.common.files import LOCK, check_size, check_unused, write_atomically
from kortspill.training.sweep.definition import Definition, Point, Range

PROGRESS = "progress.json"
FORMAT, VERSION = "kortspill-sweep", 1


class RunOutcome(BaseModel):
    # Means over the run's tables and opponents. A run that failed has `error` in their place.
    payoff: float = 0
    win_rate: float = 0
    decisions: int = 0
    seconds: float = 0
    error: str | None = None


class _Stamp(BaseModel):
    format: str = FORMAT
    format_version: int = VERSION


class SweepProgress(_Stamp):
    """It holds only numbers that pick from the user's file, so a folder never chooses a bot or a module."""

    definition: str
    # A search may pick a setting again, which is not trained again.
    trials: list[Point] = []
    # By the run's folder.
    runs: dict[str, RunOutcome] = {}

    @classmethod
    def of(cls, definition: Definition, folder: Path) -> Self:
        """What the folder has, or nothing yet."""
        path, written = folder / PROGRESS, json.dumps(definition.written, default=str)
        if not path.exists():
            return cls(definition=written)
        try:
            if _Stamp.model_validate_json(data := check_size(path).read_bytes()).format_version > VERSION:
                raise KortspillError(f"{path} was written by a newer kortspill. Upgrade to resume it.")
            progress = cls.model_validate_json(data)
        except ValidationError:
            progress = None
        if progress and progress.definition != written:
            raise KortspillError(
                f"The sweep in {folder} began with other keys or values than {definition.file} has now. "
                f"Put them back as {PROGRESS} there has them, or start a new sweep in another folder."
            )
        if not (progress and all(_is_within(point, definition) for point in progress.trials)):
            raise KortspillError(f"{path} is damaged. Start the sweep again in a new folder.")
        return progress

    @property
    def settings(self) -> list[Point]:
        return list({tuple(point.values()): point for point in self.trials}.values())

    def save(self, folder: Path) -> None:
        write_atomically(folder / PROGRESS, self.model_dump_json(indent=1).encode())


def run_folder(setting: int, seed: int) -> str:
    """Within the sweep's. Settings count from 1."""
    return f"runs/setting-{setting}/seed-{seed}"


def check_folder(folder: Path, resume: bool) -> None:
    """With `resume`, a folder that holds no sweep gets a new one, as for a job that a scheduler restarts."""
    if not (folder / PROGRESS).exists():
        check_unused(folder, (LOCK,))
    elif not resume:
        raise KortspillError(f"{folder} already holds a sweep. Go on with --resume, or choose a new folder.")


def _is_within(point: Point, definition: Definition) -> bool:
    return point.keys() == definition.space.keys() and all(
        one.low <= point[key] <= one.high if isinstance(one, Range) else point[key] in range(len(one))
        for key, one in definition.space.items()
    )
