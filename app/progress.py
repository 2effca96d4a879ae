"""Progress on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

LINES_IN_A_LOG = 10


@contextmanager
def progress_bar(label: str, shown: bool, logged: bool = False) -> Iterator[Callable[[float, str], None]]:
    """Give a function that takes the share done and a status. Outside a terminal it prints lines, if `logged`."""
    console = Console(stderr=True)
    if shown and console.is_terminal:
        status = TextColumn("{task.fields[status]}", markup=False)
        columns = TextColumn(label), BarColumn(16), TaskProgressColumn(), TimeRemainingColumn(compact=True), status
        with Progress(*columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=4) as bar:
            task = bar.add_task(label, total=1, status="")
            yield lambda share, status: bar.update(task, completed=share, status=status)
        return

    printed = 0

    def log(share: float, status: str) -> None:
        nonlocal printed
        if shown and logged and int(share * LINES_IN_A_LOG) > printed:
            printed = int(share * LINES_IN_A_LOG)
            print(f"{label} {share:4.0%}  {status}", file=sys.stderr, flush=True)

    yield log
