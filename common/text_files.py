"""Reading text as people save it."""

import codecs
import contextlib
import os
from pathlib import Path

from kortspill.common.errors import KortspillError

MAX_BYTES = 2**20


def user_path(path: str | os.PathLike[str]) -> Path:
    """With `~` spelled out. A name that only looks like a user's home stays as it is."""
    with contextlib.suppress(RuntimeError):
        return Path(path).expanduser()
    return Path(path)


def read_start(path: Path) -> bytes:
    """A file's bytes, up to one more than `decode` takes."""
    try:
        with user_path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise KortspillError(f"Cannot read {path}: {error.strerror}.") from None


def decode(data: bytes, source: str) -> str:
    """Text with plain line ends. `source` names it in errors."""
    if len(data) > MAX_BYTES:
        raise KortspillError(f"{source} is larger than the limit of 1 MiB.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            # What Windows editors call ANSI, in the Nordic countries.
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
