"""Checkpoints: a safetensors file with the bot's metadata in its header."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from kortspill.agents.neural.metadata import BotMetadata
from kortspill.common.errors import KortspillError
from kortspill.common.files import check_size, write_atomically
from kortspill.envs.spec.network import weight_shapes
from kortspill.envs.spec.records import Floats

BEST, LATEST = "best.safetensors", "latest.safetensors"
METADATA_KEY = "kortspill"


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

    def save(self, path: Path) -> None:
        write_atomically(path, save(self.weights, {METADATA_KEY: self.metadata.model_dump_json(exclude_none=True)}))

    @classmethod
    def load(cls, path: Path) -> Self:
        check_size(path)
        try:
            with safe_open(path, framework="numpy") as file:
                header = file.metadata() or {}
                if METADATA_KEY not in header:
                    raise KortspillError(f"Cannot load {path}: it is no kortspill checkpoint.")
                metadata = BotMetadata.read(header[METADATA_KEY], path)
                shapes = weight_shapes(metadata.layers, metadata.shapes)
                weights = {name: file.get_tensor(name) for name in shapes}
        except (SafetensorError, TypeError) as error:
            raise KortspillError(f"Cannot load {path}: it is cut off, damaged or no checkpoint ({error}).") from None
        for name, weight in weights.items():
            if weight.shape != shapes[name] or weight.dtype != np.float32 or not np.isfinite(weight).all():
                raise KortspillError(f"Cannot load {path}: the tensor {name!r} is damaged.")
        return cls(metadata, weights)
