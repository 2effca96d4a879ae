"""Results as JSON, or as tables for a person."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

Lines = Iterator[str | Table]


def console() -> Console:
    # Names and paths are the user's text, not markup.
    return Console(markup=False, emoji=False, highlight=False)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, default=str))


def show(result: Any, as_json: bool, describe: Callable[[Any], Lines]) -> None:
    if as_json:
        print_json(asdict(result))
        return
    for part in describe(result):
        # Unwrapped, a command or path can be copied whole.
        console().print(part, soft_wrap=isinstance(part, str))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    result = Table(*(Column(title, overflow="fold") for title in header), box=box.SIMPLE_HEAD)
    for row in rows:
        result.add_row(*row)
    return result
