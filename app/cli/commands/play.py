"""The command that plays in the terminal."""

import secrets
from typing import Annotated

import typer

from kortspill.cli.arguments import BestBot, GameName, Players, Rule, RulesFile, load_game, players_and_rules, whole
from kortspill.cli.output import console

commands = typer.Typer()

SEEDS = 1_000_000


@commands.command()
def play(
    game: GameName,
    bot: BestBot = None,
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    seed: Annotated[int | None, whole("S", "The same seed gives the same cards.")] = None,
) -> None:
    """Play a game against bots, in the terminal."""
    from kortspill.agents.loading import best_shipped, load_bot, variant_for
    from kortspill.cli.terminal.session import Terminal
    from kortspill.envs.engine.logged import LoggedTables
    from kortspill.eval.wording import table_in_words

    seed = secrets.randbelow(SEEDS) if seed is None else seed
    bot = best_shipped(load_game(game)) if bot is None else bot
    variant, (opponent,) = variant_for(game, [bot], *players_and_rules(game, players, rules_file, rule))
    tables = LoggedTables(variant, 1)
    tables.reset(seed)
    console().print(f"{table_in_words(variant)}, against {opponent.name}, seed {seed}.")
    console().print("Type a move, or hint, help or quit.")
    Terminal(tables, opponent, load_bot(bot, variant.game, seed)).play()
