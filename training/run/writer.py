"""What the leader writes while a run goes on."""

from collections.abc import Mapping
from pathlib import Path

from kortspill.agents.neural.checkpoint import BEST, LATEST, Checkpoint
from kortspill.common.files import write_atomically
from kortspill.training.run.curves import Curves
from kortspill.training.run.folder import CURVES, STATE, writing_to
from kortspill.training.state import State, pack


class RunWriter:
    def __init__(self, folder: Path, resumed: State, decisions: int) -> None:
        self._folder = folder
        with writing_to(folder):
            self._curves = Curves(folder / CURVES, resumed.get("curves", {}), decisions)

    def log(self, decisions: int, values: Mapping[str, float]) -> None:
        with writing_to(self._folder):
            self._curves.add(decisions, values)

    def save(self, state: State, latest: Checkpoint, best: Checkpoint | None) -> None:
        """The state is the whole truth and comes first. The bots' files are made from it again on resuming."""
        with writing_to(self._folder):
            write_atomically(self._folder / STATE, pack(state | {"curves": self._curves.sizes()}))
            latest.save(self._folder / LATEST)
            if best:
                best.save(self._folder / BEST)
