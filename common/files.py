"""Reading and writing files and folders without losing anything."""

import contextlib
import itertools
import os
import shutil
import sys
import uuid
from collections.abc import Callable, Container, Iterator
from pathlib import Path
from typing import BinaryIO

from kortspill.common.errors import KortspillError

MAX_BOT_BYTES = 256 * 2**20
LOCK = ".lock"
PARTIAL = ".partial"


def check_size(path: Path, limit: int = MAX_BOT_BYTES) -> Path:
    if not path.is_file():
        raise KortspillError(f"There is no file {path}.")
    if path.stat().st_size > limit:
        raise KortspillError(f"{path} is larger than the limit of {limit // 2**20} MiB.")
    return path


def check_unused(folder: Path, ignored: Container[str] = ()) -> None:
    names = (path.name for path in folder.iterdir() if path.suffix != PARTIAL) if folder.is_dir() else ()
    if (folder.exists() and not folder.is_dir()) or any(name not in ignored for name in names):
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
        # Only now is it sure that the folder is ours: one of the user's would have been refused.
        clear_partials(folder, "*")


def write_atomically(path: Path, data: bytes) -> None:
    """A reader finds the old file or the new one, never part of either."""
    with atomic_file(path) as file:
        file.write(data)


@contextlib.contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """As `write_atomically`, for what is written bit by bit."""
    with _writing(path, path.with_name(path.name + PARTIAL), Path.touch) as partial:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)


def partial_folder(target: Path) -> contextlib.AbstractContextManager[Path]:
    """An empty folder beside `target`, to fill and then rename. What is left of it is removed."""
    clear_partials(target.parent, f".*.{'[0-9a-f]' * 8}")
    partial = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}{PARTIAL}")
    return _writing(target, partial, lambda folder: folder.mkdir(parents=True))


def clear_partials(folder: Path, pattern: str) -> None:
    """Remove what killed writers left of the outputs that match. A live writer holds a lock on its own."""
    for partial in folder.glob(pattern + PARTIAL):
        with contextlib.suppress(OSError), _holding(partial, wait=False) as held:
            if held:
                _remove(partial)


@contextlib.contextmanager
def _writing(target: Path, partial: Path, create: Callable[[Path], None]) -> Iterator[Path]:
    try:
        with contextlib.ExitStack() as stack:
            while True:
                create(partial)
                # Before we have the lock, another writer may rename the file or clear it away.
                with contextlib.suppress(FileNotFoundError):
                    stack.enter_context(_holding(partial, wait=True))
                    break
            ours = partial.stat()
            try:
                yield partial
            finally:
                with contextlib.suppress(OSError):
                    if os.path.samestat(ours, partial.stat()):
                        _remove(partial)
    except OSError as error:
        # A full disk names no file, and the partial's name would mean nothing to the user.
        if not error.filename or partial.name in str(error.filename):
            error.filename = str(target)
        raise


@contextlib.contextmanager
def _holding(partial: Path, wait: bool) -> Iterator[bool]:
    """Whether the lock was taken. It is not where another has it, or where the system has no such locks."""
    if sys.platform == "win32":
        yield False
        return
    import fcntl

    descriptor, held = os.open(partial, os.O_RDONLY | os.O_NONBLOCK), False
    try:
        with contextlib.suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
            held = True
        if held and not os.path.samestat(os.fstat(descriptor), partial.stat()):
            raise FileNotFoundError(partial)
        yield held
    finally:
        os.close(descriptor)


def _remove(partial: Path) -> None:
    if partial.is_dir():
        shutil.rmtree(partial)
    else:
        partial.unlink()
