"""The commands. Each imports what it needs when it runs, so that `--help` answers at once."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import kortspill
from kortspill.cli.arguments import (
    BOT_HELP,
    AsJson,
    GameName,
    Games,
    Players,
    Rule,
    RulesFile,
    Seed,
    assignments,
    house_rules,
)

INTERRUPTED = 130

app = typer.Typer(
    help="Train, evaluate and export opponents for card games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command()
def games(as_json: AsJson = False) -> None:
    """List the games, their player counts and their bots."""
    from kortspill.cli import catalogue

    catalogue.show_games(as_json)


@app.command()
def rules(game: GameName, as_json: AsJson = False) -> None:
    """Show how a game is played, and its house rules with their defaults."""
    from kortspill.cli import catalogue

    catalogue.show_rules(game, as_json)


@app.command()
def simulate(
    game: GameName,
    bot: Annotated[str, Option("--bot", metavar="BOT", help=BOT_HELP)] = "expert",
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    games: Games = 10_000,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play many games of one bot: length, seat advantage and stalls."""
    from kortspill.cli import output

    rules = house_rules(rules_file, rule)
    # A user's own bot may print.
    with redirect_stdout(sys.stderr):
        result = kortspill.simulate(game, bot, players=players, rules=rules, games=games, seed=seed, progress=True)
    output.show(result, as_json, output.simulation)


@app.command()
def train(
    config: Annotated[str, Argument(metavar="GAME|FILE.toml", help="A game, for its recipe, or a config of your own.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="A new folder for the run. Default: runs/GAME-N.")] = None,
    minutes: Annotated[float | None, Option(metavar="M", help="The budget in time.")] = None,
    decisions: Annotated[str | None, Option(metavar="N", help="The budget in decisions, such as 5e6.")] = None,
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="A config key, such as ppo.clip=0.1. Can be repeated."),
    ] = None,
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    seed: Annotated[int | None, Option(metavar="S", help="Decides the deals and the first weights.")] = None,
    as_json: AsJson = False,
) -> None:
    """Train a bot by self-play."""
    from kortspill.cli import output

    rules = house_rules(rules_file, rule)
    overrides = assignments([*(settings or ()), *([] if decisions is None else [f"decisions={decisions}"])])
    try:
        with redirect_stdout(sys.stderr):
            result = kortspill.train(
                config, out, players=players, rules=rules, minutes=minutes, seed=seed, settings=overrides, progress=True
            )
    except KeyboardInterrupt as interruption:
        print(f"Stopped. {interruption}", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    output.show(result, as_json, output.training)


@app.command()
def match(
    game: GameName,
    bot: Annotated[str, Argument(metavar="BOT", help=BOT_HELP)],
    opponent: Annotated[str, Argument(metavar="OPPONENT", help="The bot in all other seats.")],
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    games: Games = 10_000,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play BOT against OPPONENT, with the seats rotated over the same deals."""
    from kortspill.cli import output

    rules = house_rules(rules_file, rule)
    with redirect_stdout(sys.stderr):
        result = kortspill.match(
            game, bot, opponent, players=players, rules=rules, games=games, seed=seed, progress=True
        )
    output.show(result, as_json, output.match)


@app.command()
def export(
    bot: Annotated[str, Argument(metavar="BOT", help="A run folder or a checkpoint.")],
    out: Annotated[Path, Option(metavar="DIR", help="A new folder for the export.")],
    game: Annotated[str | None, Option("--game", metavar="GAME", help="The game that the bot must be for.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a trained bot as ONNX and as a JavaScript module."""
    from kortspill.cli import output

    output.show(kortspill.export(bot, out, game=game), as_json, output.export)
