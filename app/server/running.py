"""Listening on a port."""

import errno
import os
import signal
import socket
import sys
from types import FrameType

import uvicorn

from kortspill.common.errors import KortspillError
from kortspill.server.application import make_app
from kortspill.server.guard import Access
from kortspill.server.roster import Roster


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise KortspillError(f"Port {port} is in use. Choose another with --port.") from None
        raise KortspillError(f"Cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit this. Without it a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if sig == signal.SIGINT:
            # There is nothing to save, and an orderly exit would wait for a game that is being compiled.
            sys.stdout.flush()
            os._exit(0)
        super().handle_exit(sig, frame)


def make_server(roster: Roster, access: Access) -> uvicorn.Server:
    app = make_app(roster, access)
    config = uvicorn.Config(
        app, log_level="warning", ws="none", access_log=False, proxy_headers=False, timeout_graceful_shutdown=2
    )
    return _Server(config)
