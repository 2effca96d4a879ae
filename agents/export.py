"""Write a checkpoint as a folder for other frontends."""

import base64
import json
import shutil
import uuid
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from kortspill.agents.checkpoint import Checkpoint
from kortspill.agents.files import check_unused
from kortspill.agents.manifest import MANIFEST, MODEL, MODULE, Manifest, checksum, describe_features, read_export
from kortspill.agents.network import policy_layers, weight_shapes
from kortspill.agents.onnx_model import to_onnx
from kortspill.agents.trained_bot import TrainedBot

PLACEHOLDER = "/* the bot */ null"


@dataclass(frozen=True)
class ExportResult:
    folder: Path
    game: str
    files: dict[str, int]  # each one's size in bytes


def export_checkpoint(checkpoint: Checkpoint, folder: Path) -> ExportResult:
    """The folder appears whole or not at all."""
    check_unused(folder)
    contents = _contents(checkpoint)
    target = folder.resolve()
    partial = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}.partial")
    partial.mkdir(parents=True)
    try:
        for name, data in contents.items():
            (partial / name).write_bytes(data)
        TrainedBot(folder.name, *read_export(partial))
        if target.exists():
            # Replacing the folder itself would strand a shell that stands in it.
            for name in contents:
                (partial / name).rename(target / name)
        else:
            partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return ExportResult(folder, checkpoint.card.game, {name: len(data) for name, data in contents.items()})


def _contents(checkpoint: Checkpoint) -> dict[str, bytes]:
    card = checkpoint.card
    layers = policy_layers(card.layers)
    manifest = Manifest.of(**{**card.model_dump(), "layers": layers}, **describe_features(card), sha256={})
    described = manifest.model_dump(mode="json", exclude={"sha256"}, exclude_none=True)
    weights = {
        name: base64.b64encode(checkpoint.weights[name].astype("<f4").tobytes()).decode()
        for name in weight_shapes(layers, card.shapes)
    }
    runtime = files(__package__).joinpath("runtime.mjs").read_text(encoding="utf-8")
    module = runtime.replace(
        PLACEHOLDER, json.dumps({"manifest": described, "weights": weights}, separators=(",", ":"))
    )
    contents = {MODEL: to_onnx(checkpoint), MODULE: module.encode()}
    described["sha256"] = {name: checksum(data) for name, data in contents.items()}
    return {**contents, MANIFEST: json.dumps(described, indent=1).encode()}
