"""The commands. Each imports what it needs when it runs, so that `--help` answers at once."""

import typer

from kortspill.cli.commands import bots, evaluation, games, play, serve, training

app = typer.Typer(
    help="Train, evaluate and export opponents for card games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (games, training, evaluation, bots, play, serve):
    app.add_typer(group.commands)
