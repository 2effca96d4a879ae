"""The network of a bot that is already loaded."""

from pathlib import Path
from tempfile import TemporaryDirectory

from kortspill.agents.bot import Bot
from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.manifest import MANIFEST, MODEL
from kortspill.agents.neural.onnx_model import from_export
from kortspill.common.errors import KortspillError, quote


def checkpoint_of(bot: object) -> Checkpoint:
    """At the bot's level, and as it was loaded, whatever has become of its files."""
    if not isinstance(bot, TrainedBot):
        raise KortspillError(
            f"Only a trained bot can be exported, and {bot.name if isinstance(bot, Bot) else quote(bot)} is none. "
            "Give a run folder, a checkpoint, an export, a shipped bot's name, or what load_bot makes of one."
        )
    metadata, model = bot._metadata, bot._model
    if not isinstance(model, bytes):
        return Checkpoint(metadata, model)
    with TemporaryDirectory() as folder:
        Path(folder, MANIFEST).write_text(metadata.model_dump_json(), encoding="utf-8")
        Path(folder, MODEL).write_bytes(model)
        return from_export(Path(folder))
