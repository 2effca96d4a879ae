"""Where the time goes."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from kortspill.envs.jit.compiler import working_clock


class Stopwatch:
    def __init__(self) -> None:
        self._seconds: defaultdict[str, float] = defaultdict(float)

    @contextmanager
    def timing(self, part: str) -> Iterator[None]:
        start = working_clock()
        yield
        self._seconds[part] += working_clock() - start

    def shares(self) -> dict[str, float]:
        total = sum(self._seconds.values())
        return {part: seconds / total for part, seconds in self._seconds.items()}
