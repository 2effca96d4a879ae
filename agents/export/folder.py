"""Write a kit as a folder for other frontends."""

import json
import logging
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kortspill.agents.export import module
from kortspill.agents.export.checking import check_export
from kortspill.agents.export.data import data_of
from kortspill.agents.export.documents import write_declarations, write_readme
from kortspill.agents.export.fields import unknown_kinds
from kortspill.agents.export.kit import Kit
from kortspill.agents.export.module import BOT_MODULE, CHECK, CORE, GAME_MODULE, LICENSE, RUNTIME
from kortspill.agents.export.native import native_files
from kortspill.agents.export.recording import Policy, RecordedGame, Report, record_games, write_games
from kortspill.agents.export.site.files import Frontend, site_files
from kortspill.agents.heuristic.manifest import RuleManifest
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.manifest import MANIFEST, MODEL, ValueHead, checksum, describe, read_export
from kortspill.agents.neural.onnx_model import from_export, to_onnx
from kortspill.common.errors import KortspillError
from kortspill.common.files import check_unused, partial_folder
from kortspill.envs.views.schema import view_schema

NUMBERS_IN_A_COLUMN = re.compile(r"\[[\d\s,-]+\]")

log = logging.getLogger("kortspill")


@dataclass(frozen=True)
class ExportResult:
    folder: Path
    game: str
    files: dict[str, int]  # each one's size in bytes
    positions: int  # that were recorded
    checked: tuple[str, ...]  # the files that were run on them. The modules need Node.


def export_kit(
    kit: Kit, folder: Path, trained: Policy | None, targets: list[str], site: Frontend | None, report: Report
) -> ExportResult:
    """The folder appears whole or not at all, and only if it plays as Python and `trained` do."""
    check_unused(folder, _outdated_files(folder, kit.checkpoint))
    _warn_of_limits(kit)
    data = data_of(kit)
    core, native = module.write_core(kit, data, report), native_files(kit, data, targets, report)
    report(0.6, "recording games")
    games = record_games(kit, trained)
    report(0.7, "writing the files")
    static = site_files(kit, core, site, _described(kit)) if site else {}
    contents = _with_manifest(kit, _contents(kit, core, games, targets, bool(site)) | native | static)
    target = folder.resolve()
    # A folder that exists is filled and not replaced: it may be a disk of its own, or have a shell standing in it.
    with partial_folder(target / MANIFEST if target.exists() else target) as partial:
        for name, content in contents.items():
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            (partial / name).write_bytes(content)
        checked = check_export(partial, games, report)
        check_unused(folder, _outdated_files(folder, kit.checkpoint))
        if target.exists():
            for name in dict.fromkeys(Path(name).parts[0] for name in contents):
                (partial / name).replace(target / name)
        else:
            partial.rename(target)
    sizes = {name: len(content) for name, content in contents.items()}
    return ExportResult(folder, kit.game.name, sizes, sum(len(game["decisions"]) for game in games), checked)


def _warn_of_limits(kit: Kit) -> None:
    if kit.checkpoint and not kit.network:
        log.warning(
            f"A network of your own is exported only as {MODEL}, for an ONNX runtime. The kit has the game, "
            "the rule-based bots and the network's inputs, but its botMove cannot play your bot."
        )
    if names := ", ".join(map(repr, kit.fields_to_give)):
        log.warning(f"{kit.game.name} has no `derive` rule, so each view for {BOT_MODULE} must have {names}.")
    if names := ", ".join(map(repr, unknown_kinds(kit.game))):
        log.warning(f"The kit's views give {names} as the numbers that the rules store, since Python makes their JSON.")


def _outdated_files(folder: Path, checkpoint: Checkpoint | None) -> set[str]:
    """What can be replaced with nothing lost: the unedited files of this bot's export from before the licence."""
    if not checkpoint:
        return set()
    try:
        checksums, old = read_export(folder)[0].sha256, from_export(folder)
    except KortspillError:
        return set()
    was, now = ((one.metadata.level, one.metadata.temperature, to_onnx(one)) for one in (old, checkpoint))
    if LICENSE.name in checksums or was != now:
        return set()
    files = (path for path in folder.iterdir() if path.name in checksums)
    return {MANIFEST, *(path.name for path in files if checksum(path.read_bytes()) == checksums[path.name])}


def _described(kit: Kit) -> dict[str, Any]:
    """The manifest, without its checksums and the view's schema."""
    game, variant = kit.game, kit.variant
    manifest = (
        describe(kit.checkpoint.metadata, variant)
        if kit.checkpoint
        else RuleManifest(
            game=game.name, game_version=game.version, players=variant.players, rules=variant.rules, bot=kit.bot
        )
    )
    return manifest.model_dump(mode="json", exclude={"view_schema", "sha256"}, exclude_none=True) | {"license": "MIT"}


def _contents(kit: Kit, core: bytes, games: list[RecordedGame], targets: list[str], has_site: bool) -> dict[str, bytes]:
    texts = {
        GAME_MODULE: module.write_game_module(kit),
        BOT_MODULE: module.write_bot_module(kit, _described(kit), core),
        **write_declarations(kit),
        "games.json": write_games(games),
        CHECK: (RUNTIME / CHECK).read_text(encoding="utf-8"),
        "README.md": write_readme(kit, games, targets, has_site),
        LICENSE.name: LICENSE.read_text(encoding="utf-8"),
    }
    model = {MODEL: to_onnx(kit.checkpoint)} if kit.checkpoint else {}
    return {CORE: core} | {name: text.encode() for name, text in texts.items()} | model


def _with_manifest(kit: Kit, contents: dict[str, bytes]) -> dict[str, bytes]:
    """It comes last, since it is what makes a folder a bot."""
    checksums = {name: checksum(content) for name, content in contents.items()}
    manifest = _described(kit) | {"view_schema": view_schema(kit.game), "sha256": checksums}
    if kit.network and "value" in kit.network.metadata.shapes:
        manifest["value_head"] = ValueHead.of(kit.network).model_dump(mode="json", exclude_none=True)
    text = NUMBERS_IN_A_COLUMN.sub(lambda numbers: "".join(numbers[0].split()), json.dumps(manifest, indent=1))
    return {**contents, MANIFEST: text.encode()}
