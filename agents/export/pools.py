"""The tables of names, lists and patches that the rest of a kit's data points into."""

from collections.abc import Iterable
from itertools import accumulate, chain
from typing import Any

import numpy as np

from kortspill.envs.spec.records import CELL, Records
from kortspill.envs.views.checksum import text_hash


class Pools:
    """Each method gives equal things the same number."""

    def __init__(self) -> None:
        self._names: dict[str, int] = {}
        self._lists: dict[tuple[int, ...], int] = {}
        self._patches: dict[tuple[int, ...], int] = {}

    def name(self, text: str) -> int:
        return self._names.setdefault(text, len(self._names))

    def list(self, texts: Iterable[str]) -> int:
        return self._lists.setdefault(tuple(map(self.name, texts)), len(self._lists))

    def numbers(self, numbers: Iterable[int]) -> int:
        return self._patches.setdefault(tuple(numbers), len(self._patches))

    def patch(self, at: int, records: Records, blank: int = 0) -> int:
        """The cells of an array that are not `blank`, for when it lies at this place in the working space."""
        cells = np.frombuffer(records.tobytes(), CELL)
        changed = np.flatnonzero(cells != blank)
        return self.numbers(np.column_stack([at // cells.itemsize + changed, cells[changed]]).ravel().tolist())

    def regions(self) -> dict[str, Any]:
        texts = [text.encode() for text in self._names]
        return {
            "texts": [*b"".join(texts)],
            "starts": [0, *accumulate(map(len, texts))],
            "hashes": [*map(text_hash, self._names)],
            "lists": [0, *accumulate(map(len, self._lists))],
            "listed": [*chain(*self._lists)],
            "patches": [0, *accumulate(map(len, self._patches))],
            "changes": [*chain(*self._patches)],
        }
