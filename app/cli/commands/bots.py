"""The commands that take one bot elsewhere."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import kortspill
from kortspill.cli.arguments import (
    AsJson,
    BestBot,
    OwnGame,
    Players,
    Rule,
    RulesFile,
    check_game,
    house_rules,
    own_game,
    whole,
)
from kortspill.cli.output import show
from kortspill.cli.results import bots as results
from kortspill.cli.streams import output_to_stderr
from kortspill.envs.engine.registry import find_game

commands = typer.Typer()


@commands.command()
def export(
    bot: Annotated[
        str, Argument(metavar="BOT", help="A bot that comes with kortspill, a run folder, a checkpoint or an export.")
    ],
    out: Annotated[Path, Option(metavar="DIR", help="A new folder for the export.")],
    game: Annotated[
        str | None, Option("--game", metavar="GAME", help="The game of a shipped bot, or your own as module:GAME.")
    ] = None,
    players: Players = None,
    rule: Rule = None,
    rules_file: RulesFile = None,
    native: Annotated[
        list[str] | None,
        Option(metavar="TARGET", help="Add a C library, as for host or android. Can be repeated."),
    ] = None,
    site: Annotated[bool, Option("--site", help="Add the browser table, as files for any static host.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a kit: the game and its bots for JavaScript or C, with no Python. A trained bot is also written as ONNX."""
    rules = house_rules(rules_file, rule)
    stated, in_file = rules.pop("game", None), rules.pop("players", None)
    check_game(rules_file, stated, own_game(game))
    game, players = game or (stated and find_game(stated).name), in_file if players is None else players
    # A user's own game may print.
    with output_to_stderr():
        result = kortspill.export(
            bot, out, game=game, players=players, rules=rules, native=native or (), site=site, progress=True
        )
    show(result, as_json, results.export)


@commands.command()
def advise(
    file: Annotated[Path, Argument(metavar="VIEW.json", help="What one seat knows, a saved game, or - for a pipe.")],
    bot: BestBot = None,
    seed: Annotated[int, whole("S", "The same seed gives the same advice.")] = 0,
    game: OwnGame = None,
    as_json: AsJson = False,
) -> None:
    """Give the move for a position of your own, with each legal move's probability."""
    from kortspill.common.json_files import parse_json, read_json
    from kortspill.common.text_files import MAX_BYTES
    from kortspill.envs.views.view import as_view

    document = parse_json(sys.stdin.buffer.read(MAX_BYTES + 1), "The view") if str(file) == "-" else read_json(file)
    view = as_view(document)
    check_game(file, view.get("game"), own_game(game))
    # A user's own bot may print.
    with output_to_stderr():
        result = kortspill.advise(view, bot, seed=seed)
    show(result, as_json, results.advice)
