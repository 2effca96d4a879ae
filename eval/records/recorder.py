"""Write down a game as it is played."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from kortspill.envs.engine.logged import Logged, LoggedTables
from kortspill.envs.spec.fields import Cards
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.events import Event, write_event
from kortspill.envs.views.view import write_view
from kortspill.eval.records.changes import Change, differences
from kortspill.eval.records.record import FORMAT, MAX_RECORD_BYTES, OUT_OF_TURN, SEEN_BY, VERSION, GameRecord, step_text


class Recorder:
    """Follows a table of one from its deal on. Tell it of each move."""

    def __init__(self, tables: LoggedTables, names: Sequence[str], seed: int | None = None) -> None:
        self._tables = tables
        self._header = {"names": list(names), "seed": seed}
        self._fields = {
            name: isinstance(field.shown.kind, Cards)
            for name, field in shown_fields(tables.game.knowledge).items()
            if not field.shown.derived and name not in ("seat", "to_move")
        }
        self._known: list[dict[str, Any]] = [{} for _ in names]
        self._events_written = 0
        self._steps = [self._step()]
        self._room = MAX_RECORD_BYTES - len(self.record().text())

    def after_move(self, seat: int, move: str) -> bool:
        """Return whether the record had room for it."""
        step = {"seat": int(seat), "move": move, **self._step()}
        self._room -= len(step_text(step)) + len(",\n")
        if self._room >= 0:
            self._steps.append(step)
        return self._room >= 0

    def record(self) -> GameRecord:
        """The game so far."""
        variant = self._tables.variant
        game = {"game": variant.game.name, "game_version": variant.game.version, "players": variant.players}
        header = {"format": FORMAT, "version": VERSION, **game, "rules": variant.rules, **self._header}
        return GameRecord({**header, "steps": self._steps.copy()})

    def _step(self) -> dict[str, Any]:
        news = self._tables.log(0)[self._events_written :]
        self._events_written += len(news)
        return {"events": list(map(self._event, news)), **self._changes()}

    def _event(self, logged: Logged) -> Event:
        """Written once for all seats, since they differ only in whether they see the cards."""
        by_seat = [write_event(self._tables.game, logged, seat) for seat in range(len(self._known))]
        seers = [seat for seat, event in enumerate(by_seat) if "cards" in event]
        return {**by_seat[seers[0]], SEEN_BY: seers} if 0 < len(seers) < len(by_seat) else by_seat[0]

    def _changes(self) -> dict[str, dict[str, Any]]:
        by_viewer = [self._news_for(seat) for seat in range(len(self._known))]
        public = [change for change in by_viewer[0] if all(change in news for news in by_viewer)]
        step: dict[str, dict[str, Any]] = {}
        for operation, path, value in public:
            step.setdefault(operation, {})[path] = value
        for seat, news in enumerate(by_viewer):
            for operation, path, value in news:
                if (operation, path, value) not in public:
                    step.setdefault(operation, {})[f"{seat}:{path}"] = value
        return step

    def _news_for(self, seat: int) -> list[Change]:
        view, known = write_view(self._tables, 0, seat), self._known[seat]
        actor = self._tables.actor(0)
        view[OUT_OF_TURN] = None if actor == view["turn"] else actor
        self._known[seat] = view
        news: list[Change] = []
        for name, unordered in {**self._fields, OUT_OF_TURN: False}.items():
            news += differences(known[name], view[name], name, unordered) if known else [("set", name, view[name])]
        return news


def record_moves(
    tables: LoggedTables, moves: Iterable[int], names: Sequence[str], seed: int | None = None
) -> GameRecord:
    """Make these moves at a table of one that has just been dealt. The record stops where it is full."""
    recorder = Recorder(tables, names, seed)
    for move in moves:
        seat = tables.actor(0)
        tables.step(tables.rows, np.array([move], np.int64))
        if not recorder.after_move(seat, tables.game.moves.names[move]):
            break
    return recorder.record()
