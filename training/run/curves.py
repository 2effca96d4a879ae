"""TensorBoard curves that can be taken back to a checkpoint.

torch's writer works in a thread, where a full disk goes unnoticed, and cannot drop what came after a checkpoint.
"""

import os
import time
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from tensorboard.backend.event_processing.event_file_loader import LegacyEventFileLoader  # type: ignore[import-untyped]
from tensorboard.compat.proto.event_pb2 import Event, SessionLog  # type: ignore[import-untyped]
from tensorboard.compat.proto.summary_pb2 import Summary  # type: ignore[import-untyped]
from tensorboard.summary.writer.record_writer import RecordWriter  # type: ignore[import-untyped]

FILES = f"events.out.tfevents.{'[0-9]' * 6}"


def read_curves(folder: Path) -> dict[str, list[tuple[int, float]]]:
    """Each curve's points, as decisions and value."""
    curves = defaultdict(list)
    for path in sorted(folder.glob(FILES)):
        for event in LegacyEventFileLoader(str(path)).Load():
            for scalar in event.summary.value:
                curves[scalar.tag].append((event.step, scalar.simple_value))
    return curves


class Curves:
    """Each start of a run has a file of its own, since a running TensorBoard cannot follow one that shrinks."""

    def __init__(self, folder: Path, kept: Mapping[str, int], decisions: int) -> None:
        """`kept` is what `sizes` gave at the checkpoint to go on from."""
        folder.mkdir(exist_ok=True)
        self._folder = folder
        earlier = self.sizes()
        for name, size in earlier.items():
            os.truncate(folder / name, min(size, kept.get(name, 0)))
        number = max((int(name[-6:]) + 1 for name in earlier), default=0)
        self._path = folder / f"events.out.tfevents.{number:06}"
        self._write(Event(file_version="brain.Event:2"))
        self._write(Event(step=decisions + 1, session_log=SessionLog(status=SessionLog.START)))

    def add(self, decisions: int, values: Mapping[str, float]) -> None:
        scalars = [Summary.Value(tag=name, simple_value=value) for name, value in values.items()]
        self._write(Event(step=decisions, summary=Summary(value=scalars)))

    def sizes(self) -> dict[str, int]:
        return {path.name: path.stat().st_size for path in self._folder.glob(FILES)}

    def _write(self, event: Event) -> None:
        event.wall_time = time.time()
        with self._path.open("ab") as file:
            RecordWriter(file).write(event.SerializeToString())
