"""Tables that keep each game's events. Training and batches use plain `Tables`, which keep none."""

import copy
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from kortspill.common.errors import KortspillError
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.rulekit.log import ENTRY_CELLS, LOG_CELLS, MOST_ENTRIES
from kortspill.envs.spec.events import Entry
from kortspill.envs.spec.fields import NONE
from kortspill.envs.spec.records import CELL, Ints


class Logged(NamedTuple):
    """One event with all its cards, whoever may see them."""

    entry: Entry
    cards: tuple[int, ...]


class LoggedTables(Tables):
    """Only the methods here log. A compiled loop that is handed `states` loses the events of its moves."""

    def __init__(self, variant: Variant, count: int) -> None:
        super().__init__(variant, count)
        # Each step's entries stay bytes until somebody asks, which most users of an environment never do.
        self._unread: list[list[bytes]] = [[] for _ in self.rows]
        self._logs: list[list[Logged]] = [[] for _ in self.rows]

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Events never change, so a copy shares them."""
        for log in self._logs:
            memo[id(log)] = log.copy()
        twin = object.__new__(type(self))
        vars(twin).update(copy.deepcopy(self.__getstate__(), memo))
        return twin

    def log(self, row: int) -> list[Logged]:
        """All that has happened in this table's game. To take moves back, cut the list."""
        for step in self._unread[row]:
            self._logs[row] += _merged(step)
        self._unread[row].clear()
        return self._logs[row]

    def start(self, rows: Rows, origins: Ints) -> None:
        for index, row in enumerate(rows.tolist()):
            self._unread[row], self._logs[row] = [], []
            self.run(row, Tables.start, self, rows[index : index + 1], origins[index : index + 1])

    def step(self, rows: Rows, moves: Ints, skip_forced: bool = False) -> None:
        if len(rows) == 1:
            self.run(rows.item(), Tables.step, self, rows, moves, skip_forced)
        elif ((moves >= 0) & (moves < self.masks.shape[1])).all() and self.masks[rows, moves].all():
            for index in range(len(rows)):
                self.step(rows[index : index + 1], moves[index : index + 1], skip_forced)
        else:
            # A move is illegal, and this says so.
            super().step(rows, moves)

    def run(self, row: int, function: Callable[..., None], *arguments: Any) -> None:
        buffer, address, addresses = self._channel
        buffer[0] = 0
        # Only during the call, so that no copy of a state ever holds an address.
        addresses[row] = address
        try:
            function(*arguments)
        finally:
            addresses[row] = 0
        if (count := buffer.item(0)) > MOST_ENTRIES:
            raise KortspillError(f"{self.game.name} logged {count:,} entries in a step. The limit is {MOST_ENTRIES:,}.")
        self._unread[row].append(buffer[1 : 1 + count * ENTRY_CELLS].tobytes())

    @cached_property
    def _channel(self) -> tuple[Ints, int, Ints]:
        buffer = np.empty(LOG_CELLS, CELL)
        return buffer, buffer.ctypes.data, self.states["event_log"]


def _merged(step: bytes) -> list[Logged]:
    events: list[Logged] = []
    for entry in map(Entry._make, np.frombuffer(step, CELL).reshape(-1, ENTRY_CELLS).tolist()):
        amount = 1 if entry.amount == NONE and entry.card != NONE else entry.amount
        cards = () if entry.card == NONE else (entry.card,) * amount
        last = events[-1] if events else None
        if last and cards and last.cards and last.entry == entry._replace(card=NONE, amount=last.entry.amount):
            events.pop()
            amount, cards = last.entry.amount + amount, last.cards + cards
        events.append(Logged(entry._replace(card=NONE, amount=amount), cards))
    return events
