"""The hosted tables, each behind its token."""

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from fastapi import HTTPException

from kortspill.common.errors import KortspillError
from kortspill.envs.hosting.choices import Choices
from kortspill.envs.hosting.session import SeenMove, Session
from kortspill.server import limits
from kortspill.server.messages import Request, to_json


class HostedTable:
    def __init__(self, session: Session, seats: list[str | None], warnings: list[str]) -> None:
        self.session, self.warnings = session, warnings
        self.game = session.tables.game
        self.choices = Choices(self.game)
        self._seats = seats
        # Counts requests. A count of moves would give away the offers that bots declined.
        self._version = 0
        self._last: tuple[Request, bytes] | None = None

    def update(self, steps: list[SeenMove]) -> dict[str, Any]:
        session = self.session
        view, prompt = session.view, session.prompt
        waits_for = "over" if view["over"] else "reaction" if prompt else "bots" if session.bots_to_move else "move"
        return {
            "version": self._version,
            "seats": self._seats,
            "steps": steps,
            "view": view,
            "prompt": prompt,
            "unnoticed": session.unnoticed,
            "next": waits_for,
        }

    def play(self, moves: list[str], slips: list[str], *, most: int) -> list[SeenMove]:
        if not (moves or self.session.bots_to_move):
            raise KortspillError("The bots have no move to make. The table's 'next' says what it waits for.")
        view = self.session.view
        steps = self.session.play(moves, slips, most=most)
        if moves:
            self.choices.note(view, moves[0])
        return steps

    def once(self, request: Request, act: Callable[..., list[SeenMove]], *arguments: Any) -> bytes:
        """Act on a request for the current version, and answer a repeat of the last one as before."""
        if self._last and self._last[0] == request:
            return self._last[1]
        if request.version != self._version:
            reason = f"The table is at version {self._version}, not {request.version}."
            raise HTTPException(HTTPStatus.CONFLICT, f"{reason} GET /v1/table shows how it stands.")
        steps = act(*arguments, most=request.steps)
        self._version += 1
        self._last = request, to_json(self.update(steps))
        return self._last[1]


class Lobby:
    """Used from the event loop alone."""

    def __init__(self) -> None:
        # With the time of its last request, and the longest idle first.
        self._tables: OrderedDict[str, tuple[HostedTable, float]] = OrderedDict()

    def add(self, table: HostedTable) -> str:
        self._expire()
        if len(self._tables) >= limits.TABLES:
            self._drop_a_finished_table()
        token = secrets.token_urlsafe(24)
        self._tables[token] = table, time.monotonic()
        return token

    def find(self, token: str) -> HostedTable:
        self._expire()
        if token not in self._tables:
            reason = f"A table ends after {limits.IDLE_SECONDS // 60} idle minutes, or when the server stops."
            raise HTTPException(HTTPStatus.NOT_FOUND, f"There is no such table. {reason}")
        table, _ = self._tables.pop(token)
        self._tables[token] = table, time.monotonic()
        return table

    def remove(self, token: str) -> None:
        self.find(token)
        del self._tables[token]

    def _expire(self) -> None:
        while self._tables and time.monotonic() - next(iter(self._tables.values()))[1] > limits.IDLE_SECONDS:
            self._tables.popitem(last=False)

    def _drop_a_finished_table(self) -> None:
        for token, (table, _) in self._tables.items():
            if table.session.over:
                del self._tables[token]
                return
        reason = f"The server holds its limit of {limits.TABLES:,} tables."
        raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, f"{reason} Leave one with DELETE /v1/table, or try later.")
