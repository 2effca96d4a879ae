"""A bot's decisions, game after game, in chunks of a bounded size.

A row needs its game's payoff, and a game may be long. So each game is played first, which keeps only its moves, and is
then replayed for the rows.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kortspill.agents.bot import Bot
from kortspill.common.errors import KortspillError
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.seeds import TRAINING
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.records import Floats, Ints
from kortspill.envs.spec.spaces import Spaces
from kortspill.envs.views.events import write_events
from kortspill.envs.views.view import write_view
from kortspill.eval.runner import Runner

# The most rows of a chunk. With texts a row is several times as large.
CHUNK, CHUNK_WITH_TEXTS = 16_384, 4096
# The games that are played together: few at first, and then as many as give about so many decisions.
FIRST_GAMES, MOST_GAMES, DECISIONS_TOGETHER = 16, 4096, 2**18

Chunk = dict[str, NDArray[Any]]


class Decisions:
    def __init__(self, variant: Variant, spaces: Spaces, bot: Bot, seed: int, views: bool, events: bool) -> None:
        # These deals are training's, so no match measures a bot on what it has learned from.
        self._runner = Runner(variant, [bot], seed, TRAINING, keeps_moves=True)
        self._variant, self._spaces, self._views, self._events = variant, spaces, views, events
        self._size = CHUNK_WITH_TEXTS if views or events else CHUNK

    def chunks(self, wanted: int) -> Iterator[Chunk]:
        """Exactly so many rows. The last game may be cut short, and still has its payoff."""
        played, count, made = 0, FIRST_GAMES, 0
        while made < wanted:
            games = np.arange(played, played + count)
            outcomes = self._runner.play(np.zeros((count, self._variant.players), np.int8), games, played)
            moves = np.frombuffer(b"".join(outcomes.histories), np.intc).astype(np.int64)
            ends = np.minimum(np.cumsum([0, *map(len, outcomes.histories)]), wanted - made)
            if not (made or ends[-1]) and played > MOST_GAMES:
                raise KortspillError("Under these house rules the games end before anybody moves.")
            for group in self._groups(ends):
                yield from self._replay(
                    games[group], ends[group.start : group.stop + 1], moves, outcomes.payoffs[group]
                )
            played, made = played + count, made + int(ends[-1])
            count = min(MOST_GAMES, 1 + min(DECISIONS_TOGETHER, wanted - made) * played // max(made, 1))

    def _groups(self, ends: Ints) -> Iterator[slice]:
        """Games in a row that fit in a chunk, or one that does not."""
        first = 0
        while ends[first] < ends[-1]:
            stop = max(first + 1, int(ends.searchsorted(ends[first] + self._size, "right")) - 1)
            yield slice(first, stop)
            first = stop

    def _replay(self, games: Rows, ends: Ints, moves: Ints, payoffs: Floats) -> Iterator[Chunk]:
        """The moves of `games[i]` are `moves[ends[i] : ends[i + 1]]`."""
        tables = (LoggedTables if self._events else Tables)(self._variant, len(games))
        self._runner.deal(tables, tables.rows, games)
        lengths, heard = np.diff(ends), defaultdict[tuple[int, int], int](int)
        for start in range(0, lengths.max(), self._size):
            counts = np.clip(lengths - start, 0, self._size)
            row_of, firsts = tables.rows.repeat(counts), counts.cumsum() - counts
            chunk = self._empty(games[row_of], moves[ends[0] + start :][: len(row_of)])
            for step in range(counts.max()):
                rows = np.flatnonzero(counts > step)
                at, seats = firsts[rows] + step, tables.actors(rows)
                chunk["seat"][at], chunk["mask"][at] = seats, tables.masks[rows, : self._spaces.moves]
                chunk["observation"][at] = tables.observe(rows, seats, self._spaces.layout)
                if self._views or self._events:
                    for place, row, seat in zip(at.tolist(), rows.tolist(), seats.tolist(), strict=True):
                        self._write_texts(chunk, place, tables, row, seat, heard)
                tables.step(rows, moves[ends[0] + start + at])
            chunk["payoff"][:] = payoffs[row_of, chunk["seat"]]
            yield chunk

    def _empty(self, games: Rows, moves: Ints) -> Chunk:
        spaces, count = self._spaces, len(games)
        texts = chain(["view"] * self._views, ["events"] * self._events)
        return {
            "game": games,
            "seat": np.empty(count, np.int8),
            "observation": np.empty((count, spaces.layout.size), np.float32),
            "mask": np.empty((count, spaces.moves), np.int8),
            "move": moves.astype(np.int32),
            "payoff": np.empty(count, np.float32),
            **{name: np.empty(count, object) for name in texts},
        }

    def _write_texts(
        self, chunk: Chunk, place: int, tables: Tables, row: int, seat: int, heard: dict[tuple[int, int], int]
    ) -> None:
        if self._views:
            chunk["view"][place] = _compact(write_view(tables, row, seat))
        if isinstance(tables, LoggedTables):
            news = write_events(tables, row, seat, heard[row, seat])
            chunk["events"][place] = _compact(news)
            heard[row, seat] += len(news)


_compact = json.JSONEncoder(separators=(",", ":")).encode
