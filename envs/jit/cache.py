"""The folder of compiled kernels: a file for each, with a checksum, and a cap on them all."""

import contextlib
import hashlib
import os
import tempfile
from pathlib import Path

from kortspill.common.files import clear_partials, write_atomically

MAX_CACHE_BYTES = 256 * 2**20
SUFFIX = ".kernel"
CHECKSUM_BYTES = 32


def _chosen_folder() -> Path:
    if chosen := os.environ.get("KORTSPILL_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kortspill"


def _spare_folder() -> Path:
    user = os.getuid() if os.name == "posix" else 0
    folder = Path(tempfile.gettempdir(), f"kortspill-{user}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    # Anyone could have made it first, and filled it with code of their own.
    if os.name == "posix" and (found.st_uid != user or found.st_mode & 0o077):
        raise PermissionError(folder)
    return folder


def _checksum(digest: str, code: bytes) -> bytes:
    # With the digest in it, another kernel's file counts as damaged.
    return hashlib.sha256(digest.encode() + code).digest()


class Cache:
    """Reads the user's folder. Where there is none, or it is read-only, new kernels go to a temporary one."""

    def __init__(self) -> None:
        self._readable: list[Path] = []
        self.writable: Path | None = None
        for find in (_chosen_folder, _spare_folder):
            # `Path.home` raises RuntimeError for a user with no home.
            with contextlib.suppress(OSError, RuntimeError):
                self._readable.append(folder := find())
                folder.mkdir(parents=True, exist_ok=True)
                if os.access(folder, os.W_OK):
                    self.writable = folder
                    break

    def read(self, digest: str) -> bytes | None:
        for folder in self._readable:
            path, data = folder / f"{digest}{SUFFIX}", b""
            with contextlib.suppress(OSError):
                data = path.read_bytes()
                # Marks it as recently used.
                os.utime(path)
            checksum, code = data[:CHECKSUM_BYTES], data[CHECKSUM_BYTES:]
            if checksum == _checksum(digest, code):
                return code
        return None

    def write(self, digest: str, code: bytes) -> None:
        if self.writable:
            # A full disk only means compiling again next time.
            with contextlib.suppress(OSError):
                clear_partials(self.writable, f"*{SUFFIX}")
                write_atomically(self.writable / f"{digest}{SUFFIX}", _checksum(digest, code) + code)
                _trim(self.writable)


def _trim(folder: Path) -> None:
    """Keep the most recently used kernels that fit. Files are read whole, so this harms no other process."""
    kernels, room = [], MAX_CACHE_BYTES
    for path in folder.glob(f"*{SUFFIX}"):
        with contextlib.suppress(OSError):
            found = path.stat()
            kernels.append((found.st_mtime_ns, found.st_size, path))
    for _, size, path in sorted(kernels, reverse=True):
        room -= size
        if room < 0:
            with contextlib.suppress(OSError):
                path.unlink()
