"""The commands that train."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import kortspill
from kortspill.cli import arguments
from kortspill.cli.arguments import BOT_HELP, AsJson, GameName, Games, Players, Rule, RulesFile, whole
from kortspill.cli.output import show
from kortspill.cli.streams import stoppable
from kortspill.common.errors import KortspillError

Out = Annotated[Path | None, Option(metavar="DIR", help="A new folder for the run. Default: runs/GAME-N.")]
Minutes = Annotated[float | None, Option(metavar="M", help="The budget in time.")]
Decisions = Annotated[str | None, Option(metavar="N", help="The budget in decisions, such as 5e6.")]
Settings = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="A config key, such as ppo.clip=0.1. Can be repeated.")
]
Workers = Annotated[int | None, whole("N", "Processes that train together, one for each core.")]
TrainingSeed = Annotated[int | None, whole("S", "Decides the deals and the first weights.")]
PlayerCounts = Annotated[
    str | None, Option("--players", metavar="N[,N...]", help="The number of players, or several: one bot learns all.")
]

commands = typer.Typer()


@commands.command()
def train(
    config: Annotated[
        str | None,
        Argument(metavar="GAME|FILE.toml|RUN", help="A game, for its recipe, a config of your own or a run to resume."),
    ] = None,
    out: Out = None,
    minutes: Minutes = None,
    decisions: Decisions = None,
    settings: Settings = None,
    workers: Workers = None,
    resume: Annotated[bool, Option("--resume", help="Go on with a run that has stopped or finished.")] = False,
    start_from: Annotated[str | None, Option("--from", metavar="BOT", help="A trained bot to start from.")] = None,
    any_rules: Annotated[
        bool, Option("--any-rules", help="Learn all the player counts and house rules that families use.")
    ] = False,
    counts: PlayerCounts = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    seed: TrainingSeed = None,
    as_json: AsJson = False,
) -> None:
    """Train a bot by self-play."""
    from kortspill.cli.results import training
    from kortspill.common.text_files import user_path
    from kortspill.training.run.folder import CONFIG
    from kortspill.training.run.plan import torchrun_rank

    if config is None and resume and out:
        config, out = str(out), None
    if config is None:
        raise KortspillError("Give a game, a config file or a run to resume. `kortspill games` lists the games.")
    saved = user_path(config) / CONFIG
    source = str(saved) if resume and out is None and saved.exists() else config
    players, rules = arguments.players_and_rules(source, counts, rules_file, rule)
    with stoppable():
        result = kortspill.train(
            config,
            out,
            players=players,
            rules=rules,
            minutes=minutes,
            seed=seed,
            workers=workers,
            start_from=start_from,
            any_rules=any_rules or None,
            resume=resume,
            settings=_overrides(settings, decisions),
            progress=True,
        )
    if not torchrun_rank():
        show(result, as_json, training.training)


@commands.command()
def recipe(game: GameName) -> None:
    """Print a game's training recipe, with every key explained, as a config to start from."""
    from kortspill.training.config.recipes import commented_recipe

    print(commented_recipe(arguments.load_game(game).with_choices()), end="")


@commands.command()
def exploit(
    game: GameName,
    bot: Annotated[str, Argument(metavar="BOT", help=BOT_HELP)],
    out: Out = None,
    minutes: Minutes = None,
    decisions: Decisions = None,
    settings: Settings = None,
    workers: Workers = None,
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    games: Games = 10_000,
    search_games: Annotated[
        int | None,
        Option(metavar="N", help="Games for the search. Default: as many as take about as long as the training."),
    ] = None,
    seed: TrainingSeed = None,
    as_json: AsJson = False,
) -> None:
    """Train a response to a bot and search against it, for a lower bound on how beatable it is."""
    from kortspill.cli.results import training

    players, rules = arguments.players_and_rules(game, players, rules_file, rule)
    with stoppable():
        result = kortspill.exploit(
            game,
            bot,
            out,
            players=players,
            rules=rules,
            minutes=minutes,
            games=games,
            search_games=search_games,
            seed=seed,
            workers=workers,
            settings=_overrides(settings, decisions),
            progress=True,
        )
    show(result, as_json, training.exploit)


@commands.command()
def sweep(
    config: Annotated[Path, Argument(metavar="FILE.toml", help="A training config with a table [sweep].")],
    out: Annotated[Path, Option(metavar="DIR", help="A new folder for the runs and the reports.")],
    resume: Annotated[bool, Option("--resume", help="Go on with the sweep in --out.")] = False,
    workers: Annotated[int | None, whole("N", "Cores to train on. Default: all.")] = None,
    ray: arguments.Ray = None,
    as_json: AsJson = False,
) -> None:
    """Train many runs: a grid or a search, over several seeds."""
    from kortspill.cli.results import training

    with stoppable():
        result = kortspill.sweep(config, out, resume=resume, workers=workers, ray=ray, progress=True)
    show(result, as_json, training.sweep)


def _overrides(settings: list[str] | None, decisions: str | None) -> dict[str, Any]:
    return arguments.assignments([*(settings or ()), *([] if decisions is None else [f"decisions={decisions}"])])
