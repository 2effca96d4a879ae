"""Rows of a result as CSV that a spreadsheet reads as it is meant."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from kortspill.common.files import atomic_file

# Where a spreadsheet would see a formula, a number, a date or a flag. In Nordic ones a semicolon starts a cell.
NOT_TEXT = re.compile(r"(^|(?<=;))(?=\s*([=+\-@]|[.,(]?\d|(true|false)$))", re.IGNORECASE)


def write_csv(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    """The first row gives the columns."""
    with atomic_file(path) as file:
        # Without the byte order mark, Excel misreads æ, ø and å.
        text = io.TextIOWrapper(file, "utf-8-sig", newline="")
        writer = csv.writer(text)
        for number, cells in enumerate(dict(_cells(row)) for row in rows):
            writer.writerows([map(_as_text, cells), cells.values()] if number == 0 else [cells.values()])
        text.detach()


def _cells(row: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in row.items():
        if name.endswith("_ci"):
            yield from zip((f"{name[:-3]}_low", f"{name[:-3]}_high"), value or (None, None), strict=True)
        else:
            yield name, _as_text(value) if isinstance(value, str) else value


def _as_text(text: str) -> str:
    return NOT_TEXT.sub("'", text)
