"""Training a bot."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kortspill.envs.variant import Rules
from kortspill.jobs import PathLike
from kortspill.jobs.bots import load_bot
from kortspill.progress import progress_bar

if TYPE_CHECKING:
    from kortspill.training.result import TrainResult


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
