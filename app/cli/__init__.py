"""The command line."""

import contextlib
import errno
import gc
import io
import signal
import sys
from typing import NoReturn

from kortspill.cli.commands import app
from kortspill.cli.streams import SIGNALLED, discard_unwritable
from kortspill.common.errors import KortspillError

USERS_MISTAKE = 2
WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)


def main() -> None:
    # A closed input is an empty one.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    for stream in (sys.stdout, sys.stderr):
        # A terminal that cannot show å should not end the command.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        if sum(word.partition("=")[0] == "--rules" for word in sys.argv) > 1:
            raise KortspillError("--rules takes one file. Put the rules together, or add single ones with --rule.")
        try:
            app(prog_name="kortspill")
        except SystemExit as ending:
            # Typer and Rich answer a closed pipe with a silent exit.
            if isinstance(ending.__context__, BrokenPipeError):
                raise ending.__context__ from None
            if ending.code == SIGNALLED + signal.SIGINT:
                # Collecting the objects of torch and Numba at exit takes up to a second.
                gc.freeze()
            # Left to the exit, a failure could not be reported.
            print(end="", flush=True)
            raise
    except KortspillError as error:
        _fail(str(error))
    except OSError as error:
        where = error.filename or ("the output was not written" if error.errno in WRITE_ERRORS else None)
        _fail(f"{error.strerror}: {where}" if where else str(error))


def _fail(message: str) -> NoReturn:
    with contextlib.suppress(OSError):
        print(f"Error: {message}", file=sys.stderr)
    discard_unwritable()
    sys.exit(USERS_MISTAKE)
