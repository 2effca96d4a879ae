"""The public functions that do what the commands do."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kortspill.agents import loading
from kortspill.agents.bot import Bot
from kortspill.envs.registry import find_game
from kortspill.envs.variant import Rules
from kortspill.eval import simulation
from kortspill.eval.match import MatchResult, play_match
from kortspill.progress import progress_bar

if TYPE_CHECKING:
    from kortspill.agents.export import ExportResult
    from kortspill.training.result import TrainResult

PathLike = str | os.PathLike[str]


def load_bot(bot: Any, game: str | None = None, seed: int | None = None) -> Bot:
    """A bot with `act(view)`, from a name, a path, `module:name` or an object. A trained bot knows its game."""
    return loading.load_bot(bot, None if game is None else find_game(game), seed)


def simulate(
    game: str,
    bot: Any = "expert",
    *,
    players: int | None = None,
    rules: Rules | None = None,
    games: int = 10_000,
    seed: int = 0,
    progress: bool = False,
) -> simulation.SimulationResult:
    """Play many games with one bot in all seats."""
    variant, (loaded,) = loading.table_for(game, [bot], players, rules)
    with progress_bar("Playing", progress) as report:
        return simulation.simulate(variant, loaded, games, seed, report)


def match(
    game: str,
    bot: Any,
    opponent: Any,
    *,
    players: int | None = None,
    rules: Rules | None = None,
    games: int = 10_000,
    seed: int = 0,
    progress: bool = False,
) -> MatchResult:
    """Play `bot` in one seat against `opponent` in all others, with the seats rotated over the same deals."""
    variant, (first, second) = loading.table_for(game, [bot, opponent], players, rules)
    with progress_bar("Playing", progress) as report:
        return play_match(variant, first, second, games, seed, progress=report)


def train(
    config: PathLike,
    out: PathLike | None = None,
    *,
    players: int | None = None,
    rules: Rules | None = None,
    minutes: float | None = None,
    decisions: int | None = None,
    seed: int | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: bool = False,
) -> "TrainResult":
    """Train a bot by self-play. `config` is a game or a TOML file, and `settings` overrides its dotted keys."""
    from kortspill.training.config import resolve_config
    from kortspill.training.run_folder import choose_folder, claim_folder

    given = {"players": players, "rules": rules, "minutes": minutes, "decisions": decisions, "seed": seed}
    resolved = resolve_config(config, settings or {}, {key: value for key, value in given.items() if value is not None})
    opponents = [load_bot(name, resolved.game) for name in resolved.evaluation.opponents]
    teacher = load_bot(resolved.teacher.bot, resolved.game)
    folder = choose_folder(None if out is None else Path(out).expanduser(), resolved)

    # Only now, so that a mistake is reported without the wait for torch.
    from kortspill.training.trainer import Trainer

    with progress_bar("Training", progress, logged=True) as report:
        trainer = Trainer(resolved, opponents, teacher, folder)
        claim_folder(folder, resolved)
        return trainer.run(report)


def export(bot: PathLike, out: PathLike, *, game: str | None = None) -> "ExportResult":
    """Write a trained bot as a folder with an ONNX model, a manifest and a JavaScript module."""
    checkpoint = loading.load_checkpoint(bot, None if game is None else find_game(game).with_choices())
    from kortspill.agents.export import export_checkpoint

    return export_checkpoint(checkpoint, Path(out).expanduser())
