"""The command that serves the HTTP API and the browser table."""

import typer

commands = typer.Typer()
