"""Loading a bot, and taking it elsewhere."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from kortspill.agents import loading
from kortspill.agents.bot import Bot
from kortspill.envs.registry import find_game
from kortspill.jobs import PathLike

if TYPE_CHECKING:
    from kortspill.agents.export import ExportResult


def load_bot(bot: Any, game: str | None = None, seed: int | None = None) -> Bot:
    """A bot with `act(view)`, from a name, a path, `module:name` or an object. A trained bot knows its game."""
    return loading.load_bot(bot, None if game is None else find_game(game), seed)


def export(bot: PathLike, out: PathLike, *, game: str | None = None) -> "ExportResult":
    """Write a trained bot as a folder with an ONNX model, a manifest and a JavaScript module."""
    checkpoint = loading.load_checkpoint(bot, None if game is None else find_game(game).with_choices())
    from kortspill.agents.export import export_checkpoint

    return export_checkpoint(checkpoint, Path(out).expanduser())
