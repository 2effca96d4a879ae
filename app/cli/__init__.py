"""The command line."""

import io
import sys

from kortspill.cli.commands import app
from kortspill.common.errors import KortspillError

USERS_MISTAKE = 2


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A terminal that cannot show å should not end the command.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="kortspill")
    except KortspillError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(USERS_MISTAKE)
    except OSError as error:
        if error.filename is None:
            raise
        print(f"Error: {error.strerror}: {error.filename}", file=sys.stderr)
        sys.exit(USERS_MISTAKE)
