"""Checkpoints: a safetensors file with the bot's metadata, and a checksum, in its header."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from kortspill.agents.neural.metadata import BotMetadata
from kortspill.common.errors import KortspillError
from kortspill.common.files import check_size, write_atomically
from kortspill.envs.spec.records import Floats

BEST, LATEST = "best.safetensors", "latest.safetensors"
METADATA_KEY, CHECKSUM, HASH = "kortspill", "checksum", "sha256:"


def checkpoint_in(folder: Path) -> Path:
    """The checkpoint that a run folder stands for: its best, or until one has been judged its latest."""
    for name in (BEST, LATEST):
        if (folder / name).exists():
            return folder / name
    raise KortspillError(f"The folder {folder} holds no checkpoint ({BEST} or {LATEST}).")


@dataclass(frozen=True)
class Checkpoint:
    metadata: BotMetadata
    weights: dict[str, Floats]

    def in_16_bits(self) -> Self:
        """With each weight rounded to a bfloat16, which is the upper half of its bits."""
        rounded = {name: (one.view(np.uint32) + 0x8000) & 0xFFFF0000 for name, one in self.weights.items()}
        return type(self)(self.metadata, {name: bits.view(np.float32) for name, bits in rounded.items()})

    def save(self, path: Path) -> None:
        fields = self.metadata.model_dump(mode="json", exclude_none=True)
        # Among the fields, since safetensors writes several keys in a random order. Older releases pass over it.
        text = json.dumps(fields | {CHECKSUM: _checksum(fields, self.weights)}, separators=(",", ":"))
        write_atomically(path, save(self.weights, {METADATA_KEY: text}))

    @classmethod
    def load(cls, path: Path) -> Self:
        check_size(path)
        try:
            with safe_open(path, framework="numpy") as file:
                header = file.metadata() or {}
                if METADATA_KEY not in header:
                    raise KortspillError(f"Cannot load {path}: it is no kortspill checkpoint.")
                metadata = BotMetadata.read(text := header[METADATA_KEY], path)
                shapes = metadata.weight_shapes
                stored = {name: file.get_tensor(name) for name in (*shapes, *file.keys())}
        except (SafetensorError, TypeError) as error:
            raise KortspillError(f"Cannot load {path}: it is cut off, damaged or no checkpoint ({error}).") from None
        weights = {name: stored[name] for name in shapes}
        for name, weight in weights.items():
            # A user's module may keep counts, or a mask of infinities.
            is_sound = metadata.own_network or (weight.dtype == np.float32 and np.isfinite(weight).all())
            if weight.shape != shapes[name] or not is_sound:
                raise KortspillError(f"Cannot load {path}: the tensor {name!r} is damaged.")
        fields = json.loads(text)
        stated = fields.pop(CHECKSUM, None)
        # Older files have none. Either mark tells a newer one, so that damage to the other cannot switch the check off.
        if (stated is not None or HASH in text) and stated != _checksum(fields, stored):
            raise KortspillError(
                f"Cannot load {path}: it is damaged or edited, for its checksum is wrong. "
                "Copy it again. In a run folder, `kortspill train RUN --resume` writes it anew."
            )
        return cls(metadata, weights)


def _checksum(fields: dict[str, Any], weights: dict[str, Floats]) -> str:
    digest = hashlib.sha256(json.dumps(fields, sort_keys=True).encode())
    for name in sorted(weights):
        digest.update(weights[name].tobytes())
    return HASH + digest.hexdigest()
