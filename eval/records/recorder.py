"""Write down a game as it is played."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from kortspill.envs.engine.tables import Tables
from kortspill.envs.spec.fields import Cards
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.view import write_view
from kortspill.eval.records.changes import Change, differences
from kortspill.eval.records.record import FORMAT, OUT_OF_TURN, VERSION, GameRecord


class Recorder:
    """Follows a table of one from its deal on. Tell it of each move."""

    def __init__(self, tables: Tables, names: Sequence[str], seed: int | None = None) -> None:
        self._tables = tables
        self._header = {"names": list(names), "seed": seed}
        self._fields = {
            name: isinstance(field.shown.kind, Cards)
            for name, field in shown_fields(tables.game.knowledge).items()
            if not field.shown.derived and name not in ("seat", "to_move")
        }
        self._known: list[dict[str, Any]] = [{} for _ in names]
        self._steps: list[dict[str, Any]] = [self._changes()]

    def after_move(self, seat: int, move: str) -> None:
        self._steps.append({"seat": int(seat), "move": move, **self._changes()})

    def record(self) -> GameRecord:
        """The game so far."""
        variant = self._tables.variant
        table = {"game": variant.game.name, "game_version": variant.game.version, "players": variant.players}
        header = {"format": FORMAT, "version": VERSION, **table, "rules": variant.rules, **self._header}
        return GameRecord({**header, "steps": self._steps.copy()})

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


def record_moves(tables: Tables, moves: Iterable[int], names: Sequence[str], seed: int | None = None) -> GameRecord:
    """Make these moves at a table of one that has just been dealt."""
    recorder = Recorder(tables, names, seed)
    for move in moves:
        seat = tables.actor(0)
        tables.step(tables.rows, np.array([move], np.int64))
        recorder.after_move(seat, tables.game.moves.names[move])
    return recorder.record()
