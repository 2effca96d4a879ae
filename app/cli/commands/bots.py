"""The commands that take one bot elsewhere."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import kortspill
from kortspill.cli.arguments import (
    AsJson,
)

commands = typer.Typer()


@commands.command()
def export(
    bot: Annotated[str, Argument(metavar="BOT", help="A run folder or a checkpoint.")],
    out: Annotated[Path, Option(metavar="DIR", help="A new folder for the export.")],
    game: Annotated[str | None, Option("--game", metavar="GAME", help="The game that the bot must be for.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a trained bot as ONNX and as a JavaScript module."""
    from kortspill.cli.output import show
    from kortspill.cli.results import bots

    show(kortspill.export(bot, out, game=game), as_json, bots.export)
