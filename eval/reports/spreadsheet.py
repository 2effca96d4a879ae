"""Rows of a result as CSV that a spreadsheet reads as it is meant."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

# Where a spreadsheet would see a formula, a number, a date or a flag. In Nordic ones a semicolon starts a cell.
NOT_TEXT = re.compile(r"(^|(?<=;))(?=\s*([=+\-@]|[.,(]?\d|(true|false)$))", re.IGNORECASE)


def render_csv(rows: Sequence[Any]) -> bytes:
    cells = [dict(_cells(row)) for row in rows]
    writer = csv.DictWriter(text := io.StringIO(), list(cells[0]))
    writer.writeheader()
    writer.writerows(cells)
    # Without the byte order mark, Excel misreads æ, ø and å.
    return text.getvalue().encode("utf-8-sig")


def _cells(row: Any) -> Iterator[tuple[str, Any]]:
    for name, value in asdict(row).items():
        if name.endswith("_ci"):
            yield from zip((f"{name[:-3]}_low", f"{name[:-3]}_high"), value or (None, None), strict=True)
        else:
            yield name, NOT_TEXT.sub("'", value) if isinstance(value, str) else value
