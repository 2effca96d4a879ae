"""A run's state as bytes, with no pickle: nested dicts of arrays and JSON values, in the safetensors format."""

import contextlib
import hashlib
import json
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from kortspill.common.errors import KortspillError

FORMAT, VERSION = "kortspill-state", 1
# The tensor that holds the JSON, and the key that stands for an array in it.
OUTLINE, ARRAY = "outline", "$array"
# Beside that key: the type and shape, which the checksum would otherwise not cover. Older files lack it.
FORM = "form"

State = dict[str, Any]


def pack(state: State) -> bytes:
    arrays: dict[str, Any] = {}

    def set_aside(array: Any) -> dict[str, str]:
        name = str(len(arrays))
        arrays[name] = np.asarray(array, order="C")
        return {ARRAY: name, FORM: _form(arrays[name])}

    outline = json.dumps(state, default=set_aside)
    arrays[OUTLINE] = np.frombuffer(outline.encode(), np.uint8)
    return save(arrays, {"format": FORMAT, "format_version": str(VERSION), "sha256": _checksum(arrays)})


def unpack(data: bytes, source: object = "a worker's message") -> State:
    def put_back(entry: dict[str, Any]) -> Any:
        if ARRAY not in entry:
            return entry
        if entry.get(FORM, form := _form(arrays[entry[ARRAY]])) != form:
            raise ValueError
        return arrays[entry[ARRAY]]

    version = 0
    # Compiled code trusts the games' records, so damage must not reach it.
    with contextlib.suppress(SafetensorError, KeyError, ValueError, TypeError):
        arrays = load(data)
        metadata = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])["__metadata__"]
        version = int(metadata["format_version"]) if metadata["format"] == FORMAT else 0
        if version == VERSION and metadata["sha256"] == _checksum(arrays):
            state: State = json.loads(arrays[OUTLINE].tobytes(), object_hook=put_back)
            return state
    if version > VERSION:
        raise KortspillError(f"Cannot load {source}: it has the newer format {version}. Upgrade kortspill.")
    raise KortspillError(f"Cannot load {source}: it is cut off or damaged. Start a new run from its bot with --from.")


def _form(array: Any) -> str:
    return f"{array.dtype}{array.shape}"


def _checksum(arrays: dict[str, Any]) -> str:
    digest = hashlib.sha256()
    for name in sorted(arrays):
        digest.update(arrays[name].tobytes())
    return digest.hexdigest()
