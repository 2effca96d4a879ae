"""Write a checkpoint as a folder for other frontends."""

import json
import logging
import re
from dataclasses import dataclass
from pathlib import Path

from kortspill.agents.export.checking import check_export
from kortspill.agents.export.documents import write_declarations, write_readme
from kortspill.agents.export.module import CHECK, LICENSE, MODULE, RUNTIME, fields_to_give, write_module
from kortspill.agents.export.recording import Policy, RecordedGame, Report, record_games, write_games
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.manifest import MANIFEST, MODEL, Manifest, checksum, describe, read_export
from kortspill.agents.neural.onnx_model import from_export, to_onnx
from kortspill.common.errors import KortspillError
from kortspill.common.files import check_unused, partial_folder
from kortspill.envs.spec.network import weight_shapes
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.view import View

NUMBERS_IN_A_COLUMN = re.compile(r"\[[\d\s,-]+\]")

log = logging.getLogger("kortspill")


@dataclass(frozen=True)
class ExportResult:
    folder: Path
    game: str
    files: dict[str, int]  # each one's size in bytes
    positions: int  # that were recorded
    checked: tuple[str, ...]  # the files that were run on them. The module needs Node.


def export_checkpoint(checkpoint: Checkpoint, folder: Path, trained: Policy, report: Report) -> ExportResult:
    """The folder appears whole or not at all, and only if it plays as `trained` does."""
    manifest = describe(checkpoint.metadata)
    check_unused(folder, _outdated_files(folder, checkpoint))
    if names := fields_to_give(manifest):
        log.warning(
            f"{manifest.game} has no JAVASCRIPT to work out its derived fields, so each view for {MODULE} must have "
            f"{', '.join(map(repr, names))}."
        )
    report(0.3, "recording games")
    games = record_games(checkpoint.metadata, trained)
    report(0.6, "writing the files")
    contents = _contents(checkpoint, manifest, games)
    target = folder.resolve()
    # A folder that exists is filled and not replaced: it may be a disk of its own, or have a shell standing in it.
    with partial_folder(target / MANIFEST if target.exists() else target) as partial:
        for name, data in contents.items():
            (partial / name).write_bytes(data)
        checked = check_export(partial, games, report)
        check_unused(folder, _outdated_files(folder, checkpoint))
        if target.exists():
            for name in contents:
                (partial / name).replace(target / name)
        else:
            partial.rename(target)
    sizes = {name: len(data) for name, data in contents.items()}
    return ExportResult(folder, checkpoint.metadata.game, sizes, sum(len(game["decisions"]) for game in games), checked)


def _outdated_files(folder: Path, checkpoint: Checkpoint) -> set[str]:
    """What can be replaced with nothing lost: the unedited files of this bot's export from before the licence."""
    try:
        checksums, old = read_export(folder)[0].sha256, from_export(folder)
    except KortspillError:
        return set()
    was, now = ((one.metadata.level, one.metadata.temperature, to_onnx(one)) for one in (old, checkpoint))
    if LICENSE.name in checksums or was != now:
        return set()
    files = (path for path in folder.iterdir() if path.name in checksums)
    return {MANIFEST, *(path.name for path in files if checksum(path.read_bytes()) == checksums[path.name])}


def _contents(checkpoint: Checkpoint, manifest: Manifest, games: list[RecordedGame]) -> dict[str, bytes]:
    """The manifest comes last, since it is what makes a folder a bot."""
    weights = {name: checkpoint.weights[name] for name in weight_shapes(manifest.layers, manifest.shapes)}
    described = manifest.model_dump(mode="json", exclude={"view_schema", "sha256"}, exclude_none=True)
    described["license"] = "MIT"
    texts = {
        MODULE: write_module(manifest, described, weights),
        "bot.d.mts": write_declarations(manifest),
        "games.json": write_games(games),
        CHECK: (RUNTIME / CHECK).read_text(encoding="utf-8"),
        "README.md": write_readme(manifest, _example(manifest, games)),
        LICENSE.name: LICENSE.read_text(encoding="utf-8"),
    }
    contents = {MODEL: to_onnx(checkpoint)} | {name: text.encode() for name, text in texts.items()}
    described["view_schema"] = manifest.view_schema
    described["sha256"] = {name: checksum(data) for name, data in contents.items()}
    text = NUMBERS_IN_A_COLUMN.sub(lambda numbers: "".join(numbers[0].split()), json.dumps(described, indent=1))
    return {**contents, MANIFEST: text.encode()}


def _example(manifest: Manifest, games: list[RecordedGame]) -> View:
    """The first view with a choice, without what it can do without."""
    variant, needed = manifest.variant, fields_to_give(manifest)
    views = [decision["view"] for game in games for decision in game["decisions"]]
    view = next((view for view in views if len(view["legal"]) > 1), views[0]) | {"rules": variant.changed_rules}
    for name, field in shown_fields(variant.game.knowledge).items():
        default = [field.shown.default] * variant.players if field.shown.by_seat else field.shown.default
        is_optional = field.shown.memory or field.shown.derived or name == "to_move" or view[name] == default
        if is_optional and name not in needed:
            del view[name]
    return view
