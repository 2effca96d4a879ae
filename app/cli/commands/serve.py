"""The command that serves the HTTP API and the browser table."""

import gc
import sys
from typing import Annotated

import typer
from typer import Option

from kortspill.cli.arguments import load_game, whole
from kortspill.common.errors import whole_number

commands = typer.Typer()


@commands.command()
def serve(
    port: Annotated[int, whole("P", "With 0, any free port.")] = 8000,
    bot: Annotated[
        list[str] | None, Option(metavar="NAME=BOT", help="A bot of your own to offer. Can be repeated.")
    ] = None,
    game: Annotated[
        list[str] | None, Option(metavar="module:GAME", help="A game of your own to offer. Can be repeated.")
    ] = None,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 opens the server to your network.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name that the server is reached by. Can be repeated.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, Option(metavar="URL", help="A site whose pages may call the API. Can be repeated.")
    ] = None,
) -> None:
    """Serve the HTTP API and the browser table."""
    from kortspill.server.guard import Access
    from kortspill.server.roster import Roster
    from kortspill.server.running import address_of, listen, make_server

    whole_number("The port", port, 0, 65535)
    access = Access.of(host, allow_host or (), allow_origin or ())
    for reference in game or ():
        load_game(reference)
    server = make_server(Roster(bot or ()), access)
    # Each request makes thousands of short-lived objects, and each collection would walk the libraries' too.
    gc.freeze()
    gc.set_threshold(50_000)
    with listen(host, port) as listener:
        address = address_of(listener)
        print(f"Play at {address}\nThe API is described at {address}/docs\nStop with Ctrl-C.", flush=True)
        if access.any_address:
            print("Anyone who can reach this machine can use the server. It has no login.", file=sys.stderr)
        server.run([listener])
