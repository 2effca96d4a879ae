"""A bot as one ES module: the sources in javascript/, joined, with the manifest and the weights."""

import base64
import json
import re
from importlib.resources import files
from typing import Any

from kortspill.envs.records import Floats

SOURCES = ("features.mjs", "network.mjs", "player.mjs")
# Joined, the sources share one scope.
IMPORTS_AND_EXPORTS = re.compile(r"^import [^;]*;\n+|^export ", re.MULTILINE)


def source(name: str) -> str:
    return files(__package__).joinpath("javascript", name).read_text(encoding="utf-8")


def write_module(manifest: dict[str, Any], weights: dict[str, Floats]) -> str:
    # Transposed, a matrix has a row for each input, so that the rows of zero inputs can be skipped.
    packed = {name: base64.b64encode(weight.T.astype("<f4").tobytes()).decode() for name, weight in weights.items()}
    return "\n".join(
        [
            f"// A kortspill bot for {manifest['game']}, with no dependencies. See README.md and bot.d.mts.\n",
            *(IMPORTS_AND_EXPORTS.sub("", source(name)) for name in SOURCES),
            f"export const manifest = {_compact(manifest)};",
            f"const weights = {_compact(packed)};",
            "export const { act, probabilities, encode } = createPlayer(manifest, weights);\n",
        ]
    )


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
