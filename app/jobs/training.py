"""Training a bot, a response to one, or many."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from kortspill.agents import loading
from kortspill.agents.bot import Bot
from kortspill.common.errors import KortspillError, whole_number
from kortspill.common.settings import tidy_keys
from kortspill.common.text_files import user_path
from kortspill.envs.engine.registry import LISTINGS, named_game
from kortspill.envs.engine.variant import Rules, Variant
from kortspill.eval.match import play_match
from kortspill.eval.runner import MAX_GAMES
from kortspill.eval.searched_response import games_in_same_time, search_against
from kortspill.jobs import PathLike, stated
from kortspill.jobs.places import workers_or_cluster
from kortspill.progress import progress_bar
from kortspill.training.run.result import ExploitResult, TrainResult
from kortspill.training.sweep.result import SweepResult

if TYPE_CHECKING:
    from kortspill.training.config.resolve import Values


def train(
    config: PathLike,
    out: PathLike | None = None,
    *,
    players: int | Sequence[int] | None = None,
    rules: Rules | None = None,
    minutes: float | None = None,
    decisions: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    start_from: PathLike | None = None,
    any_rules: bool | None = None,
    resume: bool = False,
    settings: Mapping[str, Any] | None = None,
    progress: bool = False,
) -> TrainResult:
    """Train a bot by self-play. `config` is a game or a TOML file, and `settings` overrides its dotted keys.

    With `any_rules`, one bot learns all the player counts and house rules that families use.
    With `resume`, the run in `out` goes on, or the one whose folder is given as `config`.
    Ctrl-C and SIGTERM save the run and raise KeyboardInterrupt.
    """
    from kortspill.training.run.folder import CONFIG, holds_run

    if resume and out is None and holds_run(folder := user_path(config)):
        config, out = folder / CONFIG, folder
    if isinstance(players, tuple | range):
        players = list(players)
    given = stated(players=players, rules=rules, minutes=minutes, decisions=decisions, seed=seed, workers=workers)
    return _run(
        config, [settings or {}, given, stated(start_from=start_from, any_rules=any_rules)], out, resume, progress
    )


def exploit(
    game: str,
    bot: Any,
    out: PathLike | None = None,
    *,
    players: int | None = None,
    rules: Rules | None = None,
    minutes: float | None = None,
    decisions: int | None = None,
    games: int = 10_000,
    search_games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    settings: Mapping[str, Any] | None = None,
    progress: bool = False,
) -> ExploitResult:
    """Train a response to `bot` in all other seats, and measure its edge over `games` new games.

    A search that knows how the bot plays then plays `search_games`. By default that takes about as long as the
    training, and a bot that only Python can run is not searched.
    """
    from kortspill.agents.neural.bot import TrainedBot
    from kortspill.training.config.resolve import resolve_config
    from kortspill.training.config.response import response_pace, response_to
    from kortspill.training.run.plan import torchrun_rank

    if torchrun_rank() is not None:
        raise KortspillError("exploit runs on one machine. Use --workers in place of torchrun.")
    games = whole_number("The number of games", games, 1, MAX_GAMES)
    if search_games is not None:
        search_games = whole_number("The number of games for the search", search_games, 0, MAX_GAMES)
    variant, (target,) = loading.variant_for(game, [bot], players, rules)
    is_named = isinstance(bot, str | os.PathLike)
    name = os.fspath(bot) if is_named else target.name
    copied = target if is_named and isinstance(target, TrainedBot) and not target.has_own_network else None
    response = response_to(name, bool(copied), bool(copied and copied.checkpoint.metadata.restrained))
    given = stated(players=variant.players, rules=variant.rules, minutes=minutes, decisions=decisions, seed=seed)
    users = [given, settings or {}, stated(workers=workers)]
    config = resolve_config(game, response, *users)
    if len(config.measured_variants("reporting")) * len(config.evaluation.opponents) != 1:
        raise KortspillError("An edge needs one table and one of evaluation.opponents.")
    pace = response_pace(config, resolve_config(game).ppo)
    run = _run(game, [response, pace, *users], out, False, progress, None if is_named else target, games)
    (match,) = run.strength
    if search_games is None:
        search_games = min(games_in_same_time(variant, target, run.decisions), games)
    search = None
    if search_games:
        with progress_bar("Searching", progress, logged=True) as report:
            searcher = search_against(target, match.seed)
            search = play_match(variant, searcher, target, search_games, match.seed, progress=report)
    found = [match, search] if search else [match]
    best, lower_bound = max(found, key=lambda one: one.payoff), max(0.0, *(one.payoff_ci[0] for one in found))
    return ExploitResult(
        best.payoff, best.payoff_ci, lower_bound, match, run.folder, run.decisions, run.seconds, search
    )


def sweep(
    config: PathLike,
    out: PathLike,
    *,
    resume: bool = False,
    workers: int | None = None,
    ray: str | None = None,
    progress: bool = False,
) -> SweepResult:
    """Train each setting of the TOML file `config` with several seeds, and write the runs and the reports to `out`.

    With `ray`, the address of a Ray cluster, its nodes train the runs.
    """
    from kortspill.training.sweep.definition import Definition
    from kortspill.training.sweep.play import Sweep
    from kortspill.training.sweep.progress import check_folder

    definition, place, folder = Definition.read(user_path(config)), workers_or_cluster(workers, ray), user_path(out)
    check_folder(folder, resume)
    return Sweep(definition).run(folder, resume, place, partial(progress_bar, "Training", progress, logged=True))


def from_sb3(
    model: Any,
    game: str | None = None,
    *,
    players: int | None = None,
    rules: Rules | None = None,
    out: PathLike | None = None,
) -> Bot:
    """A bot that makes the best moves of a live MaskablePPO model, as it is now.

    The table is that of the model's environment, unless it is given. `out` is a new file to save the bot in.
    """
    from kortspill.agents.neural.bot import TrainedBot
    from kortspill.training.sb3.policy import checkpoint_of, read_policy, variant_of

    # First, so that what is no model is refused before it is asked for its environment.
    read_policy(getattr(model, "policy", None))
    home = variant_of(model) if game is None else Variant.of(named_game(game), players, rules)
    if home is None:
        example = f"game={LISTINGS[0].name!r}"
        raise KortspillError(f"The model has no kortspill environment. Say which game it plays, as in {example}.")
    home = Variant.of(home.game, home.players if players is None else players, home.rules | tidy_keys(rules or {}))
    checkpoint = checkpoint_of(model, home)
    if out is None:
        return TrainedBot.of(type(model).__name__, checkpoint)
    path = user_path(out)
    if path.exists():
        raise KortspillError(f"{path} already exists, and nothing is overwritten. Choose a new file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    checkpoint.save(path)
    return TrainedBot.of(str(path), checkpoint)


def _run(
    source: PathLike,
    overrides: Sequence["Values"],
    out: PathLike | None,
    resume: bool,
    progress: bool,
    live: Bot | None = None,
    final_games: int | None = None,
) -> TrainResult:
    from kortspill.training.run.plan import planned, torchrun_rank

    if torchrun_rank():
        from kortspill.training.distributed.launch import torchrun_group
        from kortspill.training.run.ranks import follow

        return follow(torchrun_group())
    with planned(source, overrides, None if out is None else user_path(out), resume, live) as plan:
        # Only now, so that a mistake is reported without the wait for torch.
        from kortspill.training.run.ranks import lead

        with progress_bar("Training", progress, logged=True) as report:
            return lead(plan, report, final_games)
