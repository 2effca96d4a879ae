"""The commands that take one bot elsewhere."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import kortspill
from kortspill.cli.arguments import AsJson, BestBot, OwnGame, check_game, own_game, whole
from kortspill.cli.output import show
from kortspill.cli.results import bots as results
from kortspill.cli.streams import output_to_stderr

commands = typer.Typer()


@commands.command()
def export(
    bot: Annotated[
        str, Argument(metavar="BOT", help="easy, medium, hard, a run folder, a checkpoint or an earlier export.")
    ],
    out: Annotated[Path, Option(metavar="DIR", help="A new folder for the export.")],
    game: Annotated[
        str | None, Option("--game", metavar="GAME", help="The game of a shipped bot, or your own as module:GAME.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a trained bot as ONNX and as a JavaScript module."""
    own_game(game)
    show(kortspill.export(bot, out, game=game, progress=True), as_json, results.export)


@commands.command()
def advise(
    file: Annotated[Path, Argument(metavar="VIEW.json", help="What one seat knows, or - to read it from a pipe.")],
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
