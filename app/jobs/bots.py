"""Loading a bot, and taking it elsewhere."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kortspill.agents import advice, loading
from kortspill.agents.advice import Advice
from kortspill.agents.bot import Bot
from kortspill.envs.json_files import read_json
from kortspill.envs.records import Floats
from kortspill.envs.registry import find_game
from kortspill.envs.views import read_view
from kortspill.jobs import PathLike

if TYPE_CHECKING:
    from kortspill.agents.checkpoint import Checkpoint
    from kortspill.agents.export import ExportResult
    from kortspill.agents.exporting.recording import Policy


def load_bot(bot: Any, game: str | None = None, seed: int | None = None) -> Bot:
    """A bot with `act(view)`, from a name, a path, `module:name` or an object. A trained bot knows its game."""
    return loading.load_bot(bot, None if game is None else find_game(game), seed)


def advise(view: Mapping[str, Any] | PathLike, bot: Any = "expert", *, seed: int | None = 0) -> Advice:
    """A bot's move for a view, or for a JSON file that holds one, with each legal move's probability."""
    position = read_view(read_json(Path(view)) if isinstance(view, str | os.PathLike) else view)
    return advice.advise(loading.load_bot(bot, position.variant.game, seed), position)


def export(bot: PathLike, out: PathLike, *, game: str | None = None) -> "ExportResult":
    """Write a trained bot as a folder with an ONNX model, a manifest, a JavaScript module and recorded games."""
    from kortspill.agents.export import export_checkpoint, reopen_export
    from kortspill.agents.manifest import MANIFEST

    wanted, path = None if game is None else find_game(game).with_choices(), Path(bot).expanduser()
    if (path / MANIFEST).exists():
        checkpoint, trained = reopen_export(path)
        loading.check_game(str(path), checkpoint.card.variant.game, wanted)
    else:
        checkpoint = loading.load_checkpoint(bot, wanted)
        trained = _in_torch(checkpoint)
    return export_checkpoint(checkpoint, Path(out).expanduser(), trained)


def _in_torch(checkpoint: "Checkpoint") -> "Policy":
    """The network as training runs it, which is what an export is checked against."""
    import torch

    from kortspill.training.model import Model

    card = checkpoint.card
    model = Model(card.layers, card.layout.size, len(card.moves), torch.Generator())
    model.load_weights(checkpoint.weights)

    @torch.no_grad()
    def policy(observations: Floats, masks: Floats) -> Floats:
        probabilities: Floats = model(torch.tensor(observations), torch.tensor(masks))[0].softmax(1).numpy()
        return probabilities

    return policy
