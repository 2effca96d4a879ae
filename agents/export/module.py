"""A kit for JavaScript: the core as WebAssembly, and the two modules that call it."""

import base64
import re
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from kortspill.agents.export.entries import entries_of
from kortspill.agents.export.fields import compact
from kortspill.agents.export.kit import Kit
from kortspill.agents.export.recording import Report
from kortspill.common.errors import KortspillError
from kortspill.envs.jit.targets import WEBASSEMBLY, object_of, wasm_imports, wasm_module
from kortspill.envs.spec import Objects
from kortspill.envs.spec.records import shown_fields

GAME_MODULE, BOT_MODULE, CORE, CHECK = "game.mjs", "bot.mjs", "core.wasm", "check.mjs"
LICENSE = Path(__file__).with_name("LICENSE")
RUNTIME = Path(__file__).with_name("javascript")
# What JavaScript's `Math` gives the core, also for 32-bit numbers.
MATH = re.compile(r"(a?(sin|cos|tan)h?|atan2|cbrt|exp|expm1|hypot|log|log1p|log2|log10|pow|sqrt)f?")
LOAD = f'export const load = (source = new URL("./{CORE}", import.meta.url)) => loadGame(source);'
# Across a longer one, a new stretch takes less room than the zeros.
LONGEST_GAP = 3
PARTS = "the core", "the house rules", "the table manners", "the rules and bots"
STAGES = *(f"compiling {part}" for part in PARTS), "making WebAssembly"


def write_core(kit: Kit, data: bytes, report: Report) -> bytes:
    code = object_of(entries_of(kit.game), WEBASSEMBLY, lambda stage: report(0.1 * (stage + 1), STAGES[stage]))
    if missing := [name for name in wasm_imports(code) if not MATH.fullmatch(name)]:
        raise KortspillError(
            f"The rules of {kit.game.name} call {', '.join(missing)}, which a kit does not have. "
            "A rule must not print, allocate an array or call a library."
        )
    return wasm_module(code, "kortspill", _without_zeros(data))


def _without_zeros(data: bytes) -> bytes:
    """As 32-bit numbers: the size in bytes, and then each stretch as its place, its length and its numbers."""
    words = np.frombuffer(data + bytes(-len(data) % 4), "<i4")
    places = np.flatnonzero(words)
    stretches = np.split(places, np.flatnonzero(np.diff(places) > LONGEST_GAP) + 1)
    parts = ([one[0], one[-1] + 1 - one[0], *words[one[0] : one[-1] + 1]] for one in stretches)
    return np.array([len(data), *chain(*parts)], "<i4").tobytes()


def write_game_module(kit: Kit) -> str:
    return _module(f"{kit.game.name} with its bots. See README.md and game.d.mts.", ["game.js"], LOAD)


def write_site_module(facts: dict[str, Any]) -> str:
    """It also exports what the other modules keep to themselves. `site/static/host/kit.d.ts` has its types."""
    last_lines = LOAD, "export { ASK, Ask, untrained };", f"export const facts = {compact(facts)};"
    return _module("the game of this site.", ["game.js", "bot.js"], *last_lines)


def write_bot_module(kit: Kit, described: dict[str, Any], core: bytes) -> str:
    """It has the core inside, so that it stays the one file that an app needs. `described` is its manifest."""
    previews = [preview.field for preview in kit.game.previews]
    # With a user's own network it has no `act`, which would pass a rule-based bot off as the user's.
    functions = ("act", "probabilities", "encode") if kit.network else ("encode",) if kit.checkpoint else ("act",)
    exports = ", ".join([*functions, *previews])
    kinds = {name: field.shown.kind for name, field in shown_fields(kit.game.knowledge).items()}
    fields = compact(
        {name: isinstance(kind, Objects) and [one.key for one in kind.members] for name, kind in kinds.items()}
    )
    return _module(
        f"A bot for {kit.game.name}, with no dependencies. See README.md and bot.d.mts.",
        ["bot.js"],
        f"export const manifest = {compact(described)};",
        f'const CORE = "{base64.b64encode(core).decode()}";',
        f"export const {{ {exports} }} = createBot(CORE, manifest, {fields}, {compact(previews)});",
    )


def _module(summary: str, own_scripts: list[str], *last_lines: str) -> str:
    paths = LICENSE, *(RUNTIME / name for name in ("core.js", *own_scripts))
    licence, *scripts = (path.read_text(encoding="utf-8") for path in paths)
    # Minifiers keep a comment that starts with an exclamation mark.
    return "\n".join([f"// From kortspill: {summary}", f"/*!\n{licence}*/\n", *scripts, *last_lines, ""])
