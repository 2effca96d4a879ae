"""A dataset from start to end."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kortspill.agents.bot import Bot
from kortspill.common.errors import KortspillError, amount, whole_number
from kortspill.common.files import atomic_file
from kortspill.common.imports import need_extra
from kortspill.envs.engine.variant import Variant
from kortspill.envs.jit.compiler import working_clock
from kortspill.envs.spec.spaces import Spaces
from kortspill.eval.dataset.decisions import Chunk, Decisions
from kortspill.eval.runner import Progress

FORMAT, VERSION = "kortspill-dataset", 1
MOST_DECISIONS = 1_000_000_000


@dataclass(frozen=True)
class DatasetResult:
    file: Path  # the Parquet file
    game: str
    players: int
    rules: dict[str, Any]
    bot: str
    seed: int
    decisions: int  # the number of rows
    games: int
    seconds: float  # how long it took, without start-up
    warnings: list[str] = field(default_factory=list)  # a sentence, if the bot was not trained for this table


def write_dataset(
    variant: Variant,
    spaces: Spaces,
    bot: Bot,
    path: Path,
    decisions: int,
    seed: int,
    views: bool,
    events: bool,
    progress: Progress,
) -> DatasetResult:
    """The file appears whole or not at all."""
    decisions = whole_number("The number of decisions", decisions, 1, MOST_DECISIONS)
    source, game = Decisions(variant, spaces, bot, seed, views, events), variant.game
    if path.suffix.lower() not in (".parquet", ".pq"):
        raise KortspillError(f"A dataset is written as Parquet. Give a file whose name ends in .parquet, not {path}.")
    _check_new(path)
    need_extra("pyarrow", "dataset", "A dataset")
    from kortspill.eval.dataset.parquet import write_parquet

    rows = games = 0

    def chunks() -> Iterator[Chunk]:
        nonlocal rows, games
        for chunk in source.chunks(decisions):
            rows, games = rows + len(chunk["game"]), int(chunk["game"][-1]) + 1
            progress(rows / decisions, amount(rows, "decision"))
            yield chunk

    about: dict[str, Any] = {"game": game.name, "players": variant.players, "rules": variant.rules}
    about |= {"bot": bot.name, "seed": int(seed)}
    blocks = {name: (span.start, span.stop) for name, span in spaces.layout.spans.items()}
    stamp = {"format": FORMAT, "format_version": VERSION, "game_version": game.version, "env_version": spaces.version}
    path.parent.mkdir(parents=True, exist_ok=True)
    start = working_clock()
    with atomic_file(path) as file:
        write_parquet(file, chunks(), stamp | about | {"moves": game.moves.names[: spaces.moves], "blocks": blocks})
        _check_new(path)
    warnings = list(filter(None, [bot.untrained(variant)]))
    return DatasetResult(path, **about, decisions=rows, games=games, seconds=working_clock() - start, warnings=warnings)


def _check_new(path: Path) -> None:
    if path.exists():
        raise KortspillError(f"{path} already exists, and nothing is overwritten. Choose a new file.")
