"""How much a search may spend on one move."""

import re
from dataclasses import dataclass
from typing import Self

from kortspill.common.errors import KortspillError, quote

DEFAULT_ROLLOUTS, FEWEST_ROLLOUTS, MOST_ROLLOUTS = 500, 16, 1_000_000
SHORTEST, LONGEST = 0.001, 600
BUDGET = re.compile(r"(?P<rollouts>[0-9]{1,9})|(?P<time>[0-9]*\.?[0-9]+)(?P<unit>m?s)")


@dataclass(frozen=True)
class Budget:
    rollouts: int = DEFAULT_ROLLOUTS
    seconds: float | None = None

    @classmethod
    def parse(cls, text: str | None) -> Self:
        if text is None:
            return cls()
        if found := BUDGET.fullmatch(text.casefold()):
            if found["rollouts"] and FEWEST_ROLLOUTS <= int(found["rollouts"]) <= MOST_ROLLOUTS:
                return cls(int(found["rollouts"]))
            seconds = float(found["time"] or 0) / (1000 if found["unit"] == "ms" else 1)
            if SHORTEST <= seconds <= LONGEST:
                return cls(MOST_ROLLOUTS, seconds)
        raise KortspillError(
            f"The budget for a move is {FEWEST_ROLLOUTS} to {MOST_ROLLOUTS:,} rollouts, as in search@500:expert, "
            f"or a time from 1ms to {LONGEST}s, as in search@200ms:expert. It cannot be {quote(text)}."
        )
