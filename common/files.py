"""Reading and writing files and folders without losing anything."""

import contextlib
import itertools
import os
from collections.abc import Container, Iterator
from pathlib import Path

from kortspill.common.errors import KortspillError

MAX_BOT_BYTES = 256 * 2**20
LOCK = ".lock"


def check_size(path: Path, limit: int = MAX_BOT_BYTES) -> Path:
    if not path.is_file():
        raise KortspillError(f"There is no file {path}.")
    if path.stat().st_size > limit:
        raise KortspillError(f"{path} is larger than the limit of {limit // 2**20} MiB.")
    return path


def check_unused(folder: Path, ignored: Container[str] = ()) -> None:
    if folder.exists() and not (folder.is_dir() and all(path.name in ignored for path in folder.iterdir())):
        raise KortspillError(f"{folder} already exists, and nothing is overwritten. Choose a new or empty folder.")


def new_folder(stem: str) -> Path:
    """Make the first runs/STEM-N that is free."""
    Path("runs").mkdir(exist_ok=True)
    for number in itertools.count(1):
        with contextlib.suppress(FileExistsError):
            (folder := Path("runs") / f"{stem}-{number}").mkdir()
            break
    return folder


@contextlib.contextmanager
def locked(folder: Path, user: str) -> Iterator[None]:
    """The system holds the lock, so it ends with the process however that ends."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise KortspillError(f"Another {user} is using {folder}. Stop it first, or choose another folder.") from None
    except OSError as error:
        raise KortspillError(f"Cannot write to {folder}: {error.strerror}.") from None
    with lock:
        yield


def write_atomically(path: Path, data: bytes) -> None:
    """A reader finds the old file or the new one, never part of either."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        # A full disk names no file.
        error.filename = error.filename or str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)
