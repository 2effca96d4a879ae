"""Write a checkpoint as a folder for other frontends."""

import json
import re
import shutil
import uuid
from dataclasses import dataclass
from pathlib import Path

from kortspill.agents.export.checking import check_export
from kortspill.agents.export.documents import write_declarations, write_readme
from kortspill.agents.export.module import source, write_module
from kortspill.agents.export.recording import Policy, RecordedGame, record_games, write_games
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.manifest import (
    CHECK,
    DECLARATIONS,
    GAMES,
    MANIFEST,
    MODEL,
    MODULE,
    README,
    checksum,
    describe,
)
from kortspill.agents.neural.onnx_model import to_onnx
from kortspill.common.files import check_unused
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.network import weight_shapes
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.view import View

NUMBERS_IN_A_COLUMN = re.compile(r"\[[\d\s,-]+\]")


@dataclass(frozen=True)
class ExportResult:
    folder: Path
    game: str
    files: dict[str, int]  # each one's size in bytes
    positions: int  # that were recorded
    checked: tuple[str, ...]  # the files that were run on them. The module needs Node.


def export_checkpoint(checkpoint: Checkpoint, folder: Path, trained: Policy) -> ExportResult:
    """The folder appears whole or not at all, and only if it plays as `trained` does."""
    check_unused(folder)
    games = record_games(checkpoint.metadata, trained)
    contents = _contents(checkpoint, games)
    target = folder.resolve()
    partial = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}.partial")
    partial.mkdir(parents=True)
    try:
        for name, data in contents.items():
            (partial / name).write_bytes(data)
        checked = check_export(partial, games)
        check_unused(folder)
        if target.exists():
            # Replacing the folder itself would strand a shell that stands in it.
            for name in contents:
                (partial / name).rename(target / name)
        else:
            partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    sizes = {name: len(data) for name, data in contents.items()}
    return ExportResult(folder, checkpoint.metadata.game, sizes, sum(len(game["decisions"]) for game in games), checked)


def _contents(checkpoint: Checkpoint, games: list[RecordedGame]) -> dict[str, bytes]:
    """The manifest comes last, since it is what makes a folder a bot."""
    manifest = describe(checkpoint.metadata)
    weights = {name: checkpoint.weights[name] for name in weight_shapes(manifest.layers, manifest.shapes)}
    described = manifest.model_dump(mode="json", exclude={"view_schema", "sha256"}, exclude_none=True)
    texts = {
        MODULE: write_module(described, weights),
        DECLARATIONS: write_declarations(manifest),
        GAMES: write_games(games),
        CHECK: source(CHECK),
        README: write_readme(manifest, _example(manifest.variant, games)),
    }
    contents = {MODEL: to_onnx(checkpoint)} | {name: text.encode() for name, text in texts.items()}
    described["view_schema"] = manifest.view_schema
    described["sha256"] = {name: checksum(data) for name, data in contents.items()}
    text = NUMBERS_IN_A_COLUMN.sub(lambda numbers: "".join(numbers[0].split()), json.dumps(described, indent=1))
    return {**contents, MANIFEST: text.encode()}


def _example(variant: Variant, games: list[RecordedGame]) -> View:
    """The first view with a choice, without what it can do without."""
    views = [decision["view"] for game in games for decision in game["decisions"]]
    view = next((view for view in views if len(view["legal"]) > 1), views[0]) | {"rules": variant.changed_rules}
    for name, field in shown_fields(variant.game.knowledge).items():
        default = [field.shown.default] * variant.players if field.shown.by_seat else field.shown.default
        if field.shown.memory or field.shown.derived or name == "to_move" or view[name] == default:
            del view[name]
    return view
