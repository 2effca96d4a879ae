"""The command that plays in the terminal."""

import typer

commands = typer.Typer()
