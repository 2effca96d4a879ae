"""Reading TOML as people save and type it."""

import codecs
import tomllib
from pathlib import Path
from typing import Any

from kortspill.envs.errors import KortspillError, quote
from kortspill.envs.settings import tidy_keys

MAX_BYTES = 2**20


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise KortspillError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise KortspillError(f"{path} is larger than the limit of 1 MiB.")
    try:
        return tidy_keys(tomllib.loads(_decode(data).replace("\r\n", "\n").replace("\r", "\n")))
    except (ValueError, RecursionError) as error:
        raise KortspillError(f"{path} is not valid TOML: {str(error).rstrip('.')}.") from None


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # What Windows editors call ANSI, in the Nordic countries.
        return data.decode("cp1252")


def parse_assignment(text: str) -> tuple[str, Any]:
    """Read `key=value`. The value is TOML, or else plain text."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise KortspillError(f"Write {quote(text)} as key=value, such as {key or 'key'}=true.")
    try:
        return key, tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return key, value
