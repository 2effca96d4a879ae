"""The commands that play bots against each other."""

import sys
from contextlib import redirect_stdout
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
    house_rules,
)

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
    as_json: AsJson = False,
) -> None:
    """Play many games of one bot: length, seat advantage and stalls."""
    from kortspill.cli.output import show
    from kortspill.cli.results import evaluation

    rules = house_rules(rules_file, rule)
    # A user's own bot may print.
    with redirect_stdout(sys.stderr):
        result = kortspill.simulate(game, bot, players=players, rules=rules, games=games, seed=seed, progress=True)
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
    as_json: AsJson = False,
) -> None:
    """Play BOT against OPPONENT, with the seats rotated over the same deals."""
    from kortspill.cli.output import show
    from kortspill.cli.results import evaluation

    rules = house_rules(rules_file, rule)
    with redirect_stdout(sys.stderr):
        result = kortspill.match(
            game, bot, opponent, players=players, rules=rules, games=games, seed=seed, progress=True
        )
    show(result, as_json, evaluation.match)
