"""Playing bots against each other, and replaying a game."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from kortspill.agents import loading
from kortspill.common.errors import KortspillError, whole_number
from kortspill.common.files import check_unused
from kortspill.common.settings import tidy_keys
from kortspill.common.text_files import user_path
from kortspill.envs.engine.variant import Rules
from kortspill.eval import simulation
from kortspill.eval.dataset.file import DatasetResult, write_dataset
from kortspill.eval.match import MatchResult, play_match
from kortspill.eval.records.record import GameRecord
from kortspill.eval.tournament.config import TournamentConfig, read_config
from kortspill.eval.tournament.entrants import Entrants
from kortspill.eval.tournament.folder import check_folder
from kortspill.eval.tournament.play import Tournament
from kortspill.eval.tournament.result import TournamentResult
from kortspill.jobs import PathLike, stated
from kortspill.jobs.places import workers_or_cluster
from kortspill.progress import progress_bar

MOST_RECORDS = 1000


def simulate(
    game: str,
    bot: Any = "expert",
    *,
    players: int | None = None,
    rules: Rules | None = None,
    games: int = 10_000,
    seed: int = 0,
    record: PathLike | None = None,
    progress: bool = False,
) -> simulation.SimulationResult:
    """Play many games with one bot in all seats."""
    variant, (loaded,) = loading.variant_for(game, [bot], players, rules)
    with progress_bar("Playing", progress) as report:
        return simulation.simulate(variant, loaded, games, seed, report, _record_folder(record, games))


def match(
    game: str,
    bot: Any,
    opponent: Any,
    *,
    players: int | None = None,
    rules: Rules | None = None,
    games: int = 10_000,
    seed: int = 0,
    record: PathLike | None = None,
    progress: bool = False,
) -> MatchResult:
    """Play `bot` in one seat against `opponent` in all others, with the seats rotated over the same deals."""
    variant, (first, second) = loading.variant_for(game, [bot, opponent], players, rules)
    with progress_bar("Playing", progress) as report:
        return play_match(variant, first, second, games, seed, progress=report, record=_record_folder(record, games))


def tournament(
    game: PathLike,
    bots: Iterable[Any] | Mapping[str, Any] | None = None,
    *,
    players: int | None = None,
    rules: Rules | None = None,
    games: int | None = None,
    seed: int | None = None,
    anchor: str | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    workers: int | None = None,
    record: PathLike | None = None,
    progress: bool = False,
    ray: str | None = None,
) -> TournamentResult:
    """Rate a list of bots, or a dict of them by name. `game` may be a TOML file, which the arguments go over.

    With `ray`, the address of a Ray cluster, its nodes play the games.
    """
    settings: dict[str, Any] = {"game": game}
    if not isinstance(game, str) or game.casefold().endswith(".toml"):
        settings = read_config(Path(game)).model_dump()
    if isinstance(rules, Mapping):
        rules = tidy_keys(settings.get("rules", {})) | tidy_keys(rules)
    settings |= stated(players=players, rules=rules, games=games, seed=seed, anchor=anchor)
    config = TournamentConfig.parse(settings, "tournament setting")
    place = workers_or_cluster(workers, ray)
    if ray is not None and record is not None:
        raise KortspillError("The nodes of a cluster cannot write records here. Leave out --record or --ray.")
    folder = None if out is None else user_path(out)
    if folder:
        check_folder(folder, resume)
    elif resume:
        raise KortspillError("To resume a tournament, give its folder with --out.")
    records = _record_folder(record, config.games, resume)
    event = Tournament(Entrants.of(config, config.bots if bots is None else bots), config.games, config.seed, records)
    result = event.run(place, progress_bar("Playing", progress), folder, resume)
    if folder:
        from kortspill.eval.reports.files import write_reports

        write_reports(result, folder)
    return result


def dataset(
    game: str,
    bot: Any,
    out: PathLike,
    *,
    decisions: int = 1_000_000,
    players: int | None = None,
    rules: Rules | None = None,
    seed: int = 0,
    views: bool = False,
    events: bool = False,
    env_version: int | None = None,
    progress: bool = False,
) -> DatasetResult:
    """Let one bot play all seats, and write a row for each of its moves to the new Parquet file `out`."""
    variant, (loaded,) = loading.variant_for(game, [bot], players, rules)
    spaces, path = variant.spaces(env_version), user_path(out)
    with progress_bar("Writing", progress) as report:
        return write_dataset(variant, spaces, loaded, path, decisions, seed, bool(views), bool(events), report)


def replay(record: PathLike) -> GameRecord:
    """Open a saved game. It gives any seat's view and events at each step."""
    return GameRecord.load(user_path(record))


def _record_folder(record: PathLike | None, games: int, resume: bool = False) -> Path | None:
    if record is None:
        return None
    whole_number("With --record, the number of games", games, 1, MOST_RECORDS)
    folder = user_path(record)
    if not resume:
        check_unused(folder)
    return folder
