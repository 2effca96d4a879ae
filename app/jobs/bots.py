"""Loading a bot, and taking it elsewhere."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kortspill.agents import advice, loading
from kortspill.agents.advice import Advice
from kortspill.agents.bot import Bot
from kortspill.common.errors import KortspillError, quote
from kortspill.common.json_files import read_json
from kortspill.common.text_files import user_path
from kortspill.envs.engine.registry import named_game
from kortspill.envs.views.view import read_view
from kortspill.jobs import PathLike
from kortspill.progress import progress_bar

if TYPE_CHECKING:
    from kortspill.agents.export.folder import ExportResult
    from kortspill.agents.neural.checkpoint import Checkpoint
    from kortspill.envs.spec.game import Game


def load_bot(bot: Any, game: str | None = None, seed: int | None = None) -> Bot:
    """A bot with `act(view)`, from a name, a path, `module:name` or an object. A trained bot knows its game."""
    return loading.load_bot(bot, None if game is None else named_game(game), seed)


def advise(view: Mapping[str, Any] | PathLike, bot: Any = None, *, seed: int | None = 0) -> Advice:
    """A bot's move for a view, or for a JSON file that holds one, with each legal move's probability.

    The default bot is `hard`, or for a game from another package the best that it has.
    """
    position = read_view(read_json(Path(view)) if isinstance(view, str | os.PathLike) else view)
    bot = loading.best_shipped(position.variant.game) if bot is None else bot
    return advice.advise(loading.load_bot(bot, position.variant.game, seed), position)


def export(bot: PathLike | Bot, out: PathLike, *, game: str | None = None, progress: bool = False) -> "ExportResult":
    """Write a trained bot as an ONNX model, a manifest, a JavaScript module and recorded games. `hard` needs `game`."""
    with progress_bar("Exporting", progress, logged=True) as report:
        wanted = None if game is None else named_game(game).with_choices()
        folder = user_path(out)
        checkpoint = _checkpoint_of(bot, wanted)
        report(0.1, "loading the network")

        from kortspill.agents.export.folder import export_checkpoint
        from kortspill.agents.neural.bot import TrainedBot

        if "value" in checkpoint.metadata.shapes:
            from kortspill.training.ppo.model import policy_of

            return export_checkpoint(checkpoint, folder, policy_of(checkpoint), report)
        # An earlier export is checked against its own model.
        earlier = loading.load_bot(bot, wanted)
        assert isinstance(earlier, TrainedBot)
        return export_checkpoint(checkpoint, folder, earlier.policy, report)


def _checkpoint_of(bot: PathLike | Bot, game: "Game | None") -> "Checkpoint":
    if isinstance(bot, str | os.PathLike):
        return loading.load_checkpoint(bot, game)

    from kortspill.agents.neural.bot import TrainedBot

    if not isinstance(bot, TrainedBot):
        raise KortspillError(
            f"Only a trained bot can be exported, and {bot.name if isinstance(bot, Bot) else quote(bot)} is none. "
            "Give a run folder, a checkpoint, an export, a shipped bot's name, or what load_bot makes of one."
        )
    loading.check_game(bot.name, bot.game, game)
    return bot.checkpoint
