"""Reading text as people save it."""

import contextlib
import os
from pathlib import Path

import charset_normalizer

from kortspill.common.errors import KortspillError

MAX_BYTES = 2**20
# The last is what Windows editors call ANSI, in the Nordic countries.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def user_path(path: str | os.PathLike[str]) -> Path:
    """With `~` spelled out. A name that only looks like a user's home stays as it is."""
    with contextlib.suppress(RuntimeError):
        return Path(path).expanduser()
    return Path(path)


def read_start(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file's bytes, up to one more than `decode` takes."""
    try:
        with user_path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise KortspillError(f"Cannot read {path}: {error.strerror}.") from None


def decode(data: bytes, source: str, limit: int = MAX_BYTES) -> str:
    """Text with plain line ends. `source` names it in errors."""
    if len(data) > limit:
        raise KortspillError(f"{source} is larger than the limit of {limit // 2**20} MiB.")
    # With no sample to judge, the first encoding that fits is chosen. By its looks, "€5" in UTF-8 passes for cp1252.
    text = charset_normalizer.from_bytes(
        data, cp_isolation=ENCODINGS, threshold=1.0, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if text is None:
        raise KortspillError(f"{source} is not text. Save it as UTF-8.")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
