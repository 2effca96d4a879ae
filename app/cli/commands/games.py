"""The commands that describe the games."""

import typer

from kortspill.cli.arguments import (
    AsJson,
    GameName,
)

commands = typer.Typer()


@commands.command()
def games(as_json: AsJson = False) -> None:
    """List the games, their player counts and their bots."""
    from kortspill.cli import catalogue

    catalogue.show_games(as_json)


@commands.command()
def rules(game: GameName, as_json: AsJson = False) -> None:
    """Show how a game is played, and its house rules with their defaults."""
    from kortspill.cli import catalogue

    catalogue.show_rules(game, as_json)
