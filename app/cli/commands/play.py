"""The command that plays in the terminal."""

import secrets
from typing import Annotated

import typer
from typer import Option

from kortspill.cli.arguments import BOT_HELP, GameName, Players, Rule, RulesFile, house_rules

commands = typer.Typer()

SEEDS = 1_000_000


@commands.command()
def play(
    game: GameName,
    bot: Annotated[str, Option("--bot", metavar="BOT", help=BOT_HELP)] = "expert",
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    seed: Annotated[int | None, Option(metavar="S", help="The same seed gives the same cards.")] = None,
) -> None:
    """Play a game against bots, in the terminal."""
    from kortspill.agents.loading import load_bot, table_for
    from kortspill.cli.output import console
    from kortspill.cli.terminal.session import Session
    from kortspill.cli.terminal.wording import setting
    from kortspill.envs.tables import Tables

    seed = secrets.randbelow(SEEDS) if seed is None else seed
    variant, (opponent,) = table_for(game, [bot], players, house_rules(rules_file, rule))
    tables = Tables(variant, 1)
    tables.reset(seed)
    console().print(f"{setting(variant)}, against {opponent.name}, seed {seed}.\nType a move, or hint, help or quit.")
    Session(tables, opponent, load_bot(bot, variant.game, seed)).play()
