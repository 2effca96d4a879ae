"""The commands that describe the games."""

import typer

from kortspill.cli.arguments import (
    AsJson,
    GameName,
    OwnGame,
    Players,
    Rule,
    RulesFile,
    load_game,
    own_game,
    players_and_rules,
)

commands = typer.Typer()


@commands.command()
def games(game: OwnGame = None, as_json: AsJson = False) -> None:
    """List the games, their player counts and their bots."""
    from kortspill.cli import catalogue

    own_game(game)
    catalogue.show_games(as_json)


@commands.command()
def rules(
    game: GameName, players: Players = None, rule: Rule = None, rules_file: RulesFile = None, as_json: AsJson = False
) -> None:
    """Show how a game is played, and its house rules: the defaults, or as you set them."""
    from kortspill.cli import catalogue
    from kortspill.envs.engine.variant import Variant

    variant = Variant.of(load_game(game), *players_and_rules(game, players, rules_file, rule))
    catalogue.show_rules(variant, as_json)
