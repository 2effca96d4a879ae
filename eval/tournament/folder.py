"""A tournament's folder, which keeps what has been played so that it can go on."""

import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from kortspill.common.errors import KortspillError, quote
from kortspill.common.files import LOCK, check_size, check_unused, write_atomically
from kortspill.eval.tournament.tally import Tally

PROGRESS = "progress.npz"
VERSION = 1
MAX_PROGRESS_BYTES = 16 * 2**20


def check_folder(folder: Path, resume: bool) -> None:
    if resume and not (folder / PROGRESS).is_file():
        raise KortspillError(f"{folder} holds no tournament to resume: it has no {PROGRESS}.")
    if not resume and (folder / PROGRESS).is_file():
        raise KortspillError(f"{folder} already holds a tournament. Go on with --resume, or choose a new folder.")
    if not resume:
        check_unused(folder, (LOCK, f"{PROGRESS}.partial"))


def save_progress(folder: Path, settings: dict[str, Any], tally: Tally) -> None:
    header = json.dumps({"version": VERSION, "settings": settings, "batches": tally.batches})
    arrays: dict[str, Any] = {"header": header, **tally.sums}
    np.savez_compressed(buffer := io.BytesIO(), **arrays)
    write_atomically(folder / PROGRESS, buffer.getvalue())


def load_progress(folder: Path, settings: dict[str, Any], empty: Tally) -> Tally:
    """`settings` must be those that it was saved with."""
    path = check_size(folder / PROGRESS, MAX_PROGRESS_BYTES)
    try:
        with path.open("rb") as stream, np.load(stream, allow_pickle=False) as file:
            header = json.loads(file["header"].item())
            if header["version"] > VERSION:
                raise KortspillError(f"{path} was written by a newer kortspill. Upgrade to resume it.")
            _check_same(folder, header["settings"], settings)
            sums = {name: file[name].reshape(zeros.shape) + zeros for name, zeros in empty.sums.items()}
            return Tally(int(header["batches"]), sums)
    except KortspillError:
        raise
    except (ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise KortspillError(f"{path} is damaged. Start the tournament again in a new folder.") from None


def _check_same(folder: Path, saved: dict[str, Any], now: dict[str, Any]) -> None:
    for name, value in now.items():
        if saved[name] != value:
            raise KortspillError(
                f"The tournament in {folder} cannot go on: {name} was {quote(saved[name])} and is now {quote(value)}. "
                "Repeat its command with --resume, or start a new one in another folder."
            )
