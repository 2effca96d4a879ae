"""A bot as one ES module: the sources in javascript/, joined, with the manifest and the weights."""

import base64
import json
import re
from importlib.resources import files
from typing import Any

from kortspill.envs.engine.registry import find_game
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.records import Floats

SOURCES: tuple[str, ...] = ("features.mjs", "network.mjs", "untrained.mjs", "player.mjs")
RUMMY_SOURCES = tuple(f"../../games/rummy/javascript/{name}.mjs" for name in ("cards", "survey", "solver", "lay_down", "views"))
# Joined, the sources share one scope.
IMPORTS_AND_EXPORTS = re.compile(r"^import [^;]*;\n+|^export ", re.MULTILINE)


def source(name: str) -> str:
    return files(__package__).joinpath("javascript", name).read_text(encoding="utf-8")


def has_solver(game: Game) -> bool:
    return "lay-down" in game.moves.index


def write_module(manifest: dict[str, Any], weights: dict[str, Floats]) -> str:
    game = find_game(manifest["game"])
    # Transposed, a matrix has a row for each input, so that the rows of zero inputs can be skipped.
    packed = {name: base64.b64encode(weight.T.astype("<f4").tobytes()).decode() for name, weight in weights.items()}
    sources, arguments, solver = SOURCES, "manifest, weights", []
    if has_solver(game):
        sources, arguments = SOURCES + RUMMY_SOURCES, f"{arguments}, rummy.complete"
        defaults = _compact(game.options().model_dump(mode="json"))
        solver = [f"const rummy = createRummy({defaults});", "export const { melds } = rummy;"]
    return "\n".join(
        [
            f"// A kortspill bot for {game.name}, with no dependencies. See README.md and bot.d.mts.\n",
            *(IMPORTS_AND_EXPORTS.sub("", source(name)) for name in sources),
            f"export const manifest = {_compact(manifest)};",
            f"const weights = {_compact(packed)};",
            *solver,
            f"export const {{ act, probabilities, encode }} = createPlayer({arguments});\n",
        ]
    )


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
