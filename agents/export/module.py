"""A bot as one ES module: the sources in javascript/ and the game's own, joined, with the manifest and the weights."""

import base64
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kortspill.agents.neural.manifest import Manifest
from kortspill.common.errors import KortspillError, quote
from kortspill.envs.engine.registry import for_bots
from kortspill.envs.spec import Game, JavaScript
from kortspill.envs.spec.records import Floats, shown_fields

MODULE, CHECK = "bot.mjs", "check.mjs"
LICENSE = Path(__file__).with_name("LICENSE")
RUNTIME = Path(__file__).with_name("javascript")
SOURCES = [RUNTIME / f"{name}.mjs" for name in ("schema", "features", "network", "untrained", "player")]
IMPORTS_AND_EXPORTS = re.compile(r"^import [^;]*;\n+|^export ", re.MULTILINE)


def javascript_of(game: Game) -> JavaScript | None:
    own = for_bots(game, "JAVASCRIPT")
    if not isinstance(own, JavaScript | None):
        raise KortspillError(f"{game.name}'s JAVASCRIPT must be a kortspill.authoring.JavaScript, not {quote(own)}.")
    return own


def derived_fields(game: Game) -> list[str]:
    return [name for name, field in shown_fields(game.knowledge).items() if field.shown.derived]


def fields_to_give(manifest: Manifest) -> list[str]:
    """The derived fields that the bot reads and that the module has no code to work out."""
    game = manifest.variant.game
    return [] if javascript_of(game) else [name for name in derived_fields(game) if name in manifest.fields]


def module_schema(manifest: Manifest) -> dict[str, Any]:
    """The schema of the views that the module takes."""
    required = [*manifest.view_schema["required"], *fields_to_give(manifest), "legal"]
    return manifest.view_schema | {"required": required}


def write_module(manifest: Manifest, described: dict[str, Any], weights: dict[str, Floats]) -> str:
    """`described` is what the module tells of its manifest."""
    game = manifest.variant.game
    # Transposed, a matrix has a row for each input, so that the rows of zero inputs can be skipped.
    packed = {name: base64.b64encode(weight.T.astype("<f4").tobytes()).decode() for name, weight in weights.items()}
    ignored = [name for name in derived_fields(game) if name not in fields_to_give(manifest)]
    own, create_game = javascript_of(game), "undefined"
    if own:
        defaults = _compact(game.options().model_dump(mode="json"))
        # In a scope of their own, the game's names cannot clash with ours.
        create_game = f"(() => {{\n{_joined(own.sources)}\nreturn createGame({defaults});\n}})()"
    exports = ", ".join(["act", "probabilities", "encode", *(own.exports if own else ())])
    return "\n".join(
        [
            f"// A kortspill bot for {game.name}, with no dependencies. See README.md and bot.d.mts.",
            # Minifiers keep a comment that starts so.
            f"/*!\n{LICENSE.read_text(encoding='utf-8')}*/\n",
            _joined(SOURCES),
            f"const game = {create_game};",
            f"export const manifest = {_compact(described)};",
            f"const weights = {_compact(packed)};",
            f"const read = createReader({_compact(module_schema(manifest))}, {_compact(ignored)});",
            f"export const {{ {exports} }} = createPlayer(manifest, weights, read, game);\n",
        ]
    )


def _joined(sources: Iterable[Path]) -> str:
    return "\n".join(IMPORTS_AND_EXPORTS.sub("", Path(path).read_text(encoding="utf-8-sig")) for path in sources)


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
