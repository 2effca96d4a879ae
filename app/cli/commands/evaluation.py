"""The commands that play bots against each other, and the one that replays a game."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import kortspill
from kortspill.cli import arguments
from kortspill.cli.arguments import BOT_HELP, AsJson, GameName, Games, OwnGame, Players, Rule, RulesFile, Seed, whole
from kortspill.cli.output import show
from kortspill.cli.streams import output_to_stderr, stoppable

Record = Annotated[Path | None, Option(metavar="DIR", help="Save each game in a new folder, for `kortspill replay`.")]

commands = typer.Typer()


@commands.command()
def simulate(
    game: GameName,
    bot: Annotated[str, Option("--bot", metavar="BOT", help=BOT_HELP)] = "expert",
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    games: Games = 10_000,
    seed: Seed = 0,
    record: Record = None,
    as_json: AsJson = False,
) -> None:
    """Play many games of one bot: length, seat advantage and stalls."""
    from kortspill.cli.results import evaluation

    players, rules = arguments.players_and_rules(game, players, rules_file, rule)
    with output_to_stderr():
        result = kortspill.simulate(
            game, bot, players=players, rules=rules, games=games, seed=seed, record=record, progress=True
        )
    show(result, as_json, evaluation.simulation)


@commands.command()
def match(
    game: GameName,
    bot: Annotated[str, Argument(metavar="BOT", help=BOT_HELP)],
    opponent: Annotated[str, Argument(metavar="OPPONENT", help="The bot in all other seats.")],
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    games: Games = 10_000,
    seed: Seed = 0,
    record: Record = None,
    as_json: AsJson = False,
) -> None:
    """Play BOT against OPPONENT, with the seats rotated over the same deals."""
    from kortspill.cli.results import evaluation

    players, rules = arguments.players_and_rules(game, players, rules_file, rule)
    with output_to_stderr():
        result = kortspill.match(
            game, bot, opponent, players=players, rules=rules, games=games, seed=seed, record=record, progress=True
        )
    show(result, as_json, evaluation.match)


@commands.command()
def tournament(
    game: Annotated[str, Argument(metavar="GAME|FILE.toml", help="A game, or a file with the settings and the bots.")],
    bots: Annotated[list[str] | None, Argument(metavar="BOT BOT...", help=BOT_HELP)] = None,
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    games: Annotated[int | None, whole("N", "The least number of games. Default: 10,000.")] = None,
    seed: Annotated[int | None, whole("S", "The same seed gives the same games. Default: 0.")] = None,
    anchor: Annotated[str | None, Option(metavar="BOT", help="The bot rated 0. Default: a rule-based one.")] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="A new folder for the HTML report, CSV and JSON.")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the interrupted tournament in --out.")] = False,
    workers: Annotated[int | None, whole("N", "Processes. Default: one for each core.")] = None,
    ray: arguments.Ray = None,
    record: Record = None,
    as_json: AsJson = False,
) -> None:
    """Rate any number of bots, with the seats rotated over the same deals."""
    from kortspill.cli.results import evaluation

    players, rules = arguments.players_and_rules(game, players, rules_file, rule)
    with stoppable():
        result = kortspill.tournament(
            game,
            bots or None,
            players=players,
            rules=rules,
            games=games,
            seed=seed,
            anchor=anchor,
            out=out,
            resume=resume,
            workers=workers,
            ray=ray,
            record=record,
            progress=True,
        )
    show(result, as_json, evaluation.tournament)


@commands.command()
def dataset(
    game: GameName,
    bot: Annotated[str, Argument(metavar="BOT", help=BOT_HELP)],
    out: Annotated[Path, Option(metavar="FILE.parquet", help="A new file.")],
    decisions: Annotated[int, whole("N", "The number of rows.")] = 1_000_000,
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    seed: Seed = 0,
    views: Annotated[bool, Option("--views", help="Add the mover's view to each row.")] = False,
    events: Annotated[bool, Option("--events", help="Add the mover's new events to each row.")] = False,
    env_version: Annotated[int | None, whole("V", "The spaces. Default: the oldest that can hold the table.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a bot's decisions as Parquet: game, seat, observation, mask, move and final payoff."""
    from kortspill.cli.results import evaluation

    players, rules = arguments.players_and_rules(game, players, rules_file, rule)
    with stoppable():
        result = kortspill.dataset(
            game,
            bot,
            out,
            decisions=decisions,
            players=players,
            rules=rules,
            seed=seed,
            views=views,
            events=events,
            env_version=env_version,
            progress=True,
        )
    show(result, as_json, evaluation.dataset)


@commands.command()
def replay(
    file: Annotated[Path, Argument(metavar="RECORD.json", help="A game that --record saved.")],
    seat: Annotated[int | None, whole("N", "Show this seat's view after each step.")] = None,
    game: OwnGame = None,
    as_json: AsJson = False,
) -> None:
    """Go through a saved game move by move."""
    from kortspill.cli.results.replay import show_replay

    named = arguments.own_game(game)
    record = kortspill.replay(file)
    arguments.check_game(file, record.game, named)
    show_replay(record, seat, as_json)
