"""Ctrl-C inside Numba, whose callbacks from LLVM would swallow it and go on with their work half done."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from typing import Any

from numba.core import event


class _Postponed(event.Listener):
    def __init__(self, handler: Callable[..., Any]) -> None:
        self._handler = handler
        self._signals: list[tuple[Any, ...]] = []

    def note(self, *arguments: Any) -> None:
        self._signals.append(arguments)

    def on_start(self, event: Any = None) -> None:
        while self._signals and threading.current_thread() is threading.main_thread():
            self._handler(*self._signals.pop())

    on_end = on_start


@contextlib.contextmanager
def interrupts_between_passes() -> Iterator[None]:
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    postponed = _Postponed(handler)
    signal.signal(signal.SIGINT, postponed.note)
    try:
        with event.install_listener("numba:run_pass", postponed):
            yield
    finally:
        signal.signal(signal.SIGINT, handler)
        postponed.on_end()
