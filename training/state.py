"""A run's state as bytes, with no pickle: nested dicts of arrays and JSON values, in the safetensors format."""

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

State = dict[str, Any]


def pack(state: State) -> bytes:
    arrays: dict[str, Any] = {}

    def set_aside(array: Any) -> dict[str, str]:
        name = str(len(arrays))
        arrays[name] = np.asarray(array, order="C")
        return {ARRAY: name}

    outline = json.dumps(state, default=set_aside)
    arrays[OUTLINE] = np.frombuffer(outline.encode(), np.uint8)
    return save(arrays, {"format": FORMAT, "format_version": str(VERSION), "sha256": _checksum(arrays)})


def unpack(data: bytes, source: object = "a worker's message") -> State:
    try:
        arrays = load(data)
        metadata = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])["__metadata__"]
        version = int(metadata["format_version"])
        # Compiled code trusts the games' records, so damage must not reach it.
        whole = metadata["format"] == FORMAT and (version > VERSION or metadata["sha256"] == _checksum(arrays))
    except (SafetensorError, KeyError, ValueError):
        whole = False
    if not whole:
        raise KortspillError(
            f"Cannot load {source}: it is cut off or damaged. Start a new run from its bot with --from."
        )
    if version > VERSION:
        raise KortspillError(f"Cannot load {source}: it has the newer format {version}. Upgrade kortspill.")
    state: State = json.loads(
        arrays[OUTLINE].tobytes(), object_hook=lambda table: arrays[table[ARRAY]] if ARRAY in table else table
    )
    return state


def _checksum(arrays: dict[str, Any]) -> str:
    digest = hashlib.sha256()
    for name in sorted(arrays):
        digest.update(arrays[name].tobytes())
    return digest.hexdigest()
