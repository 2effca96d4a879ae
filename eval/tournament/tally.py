"""All that a tournament remembers of its games: sums, whose size does not grow with the number of games."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from kortspill.envs.spec.records import Floats, Ints
from kortspill.eval.runner import Outcomes
from kortspill.eval.tournament.schedule import Schedule

LONGEST_COUNTED = 100_000  # turns, in the distribution of lengths

# By name: the first row that a batch adds to, and the rows.
Sums = dict[str, tuple[int, Floats]]


def sum_up(outcomes: Outcomes, seating: Ints, samples: Ints, bots: int) -> Sums:
    """`samples` gives each game's, in rising order."""
    first, rows = int(samples[0]), samples - samples[0]

    def by_sample(values: Floats | Ints | int, *columns: tuple[Ints, int]) -> tuple[int, Floats]:
        """`values` are by game, and each of `columns` is an index and its range."""
        dimensions = max([1, *(np.ndim(index) for index, _ in columns)])
        shape = (rows[-1] + 1, *(size for _, size in columns))
        cells = np.ravel_multi_index((rows.reshape(-1, *[1] * (dimensions - 1)), *(at for at, _ in columns)), shape)
        totals = np.bincount(cells.ravel(), np.broadcast_to(values, cells.shape).ravel(), int(np.prod(shape)))
        return first, totals.reshape(shape).astype(np.float64)

    players, places, capped = seating.shape[1], outcomes.places, outcomes.capped.astype(np.int64)
    bot, seat = (seating, bots), (np.arange(players)[None], players)
    ahead = (places[:, :, None] < places[:, None, :]).astype(np.int64)
    return {
        "games": by_sample(1),
        "turns": by_sample(outcomes.turns),
        "capped": by_sample(capped),
        "seats": by_sample(1, bot),
        "first": by_sample(outcomes.first, bot),
        "last": by_sample(outcomes.last, bot),
        "payoffs": by_sample(outcomes.payoffs, bot),
        "points": by_sample(outcomes.points, bot),
        "capped_with": by_sample(capped[:, None], bot),
        "ahead": by_sample(ahead, (seating[:, :, None], bots), (seating[:, None, :], bots)),
        "seat_first": by_sample(outcomes.from_dealer(outcomes.first), seat),
        "seat_last": by_sample(outcomes.from_dealer(outcomes.last), seat),
        "seat_payoffs": by_sample(outcomes.from_dealer(outcomes.payoffs), seat),
        "lengths": (0, np.bincount(outcomes.turns.clip(max=LONGEST_COUNTED)).astype(np.float64)),
        "moves": (0, outcomes.moves),
        "thinking_seconds": (0, outcomes.thinking_seconds),
    }


@dataclass(frozen=True)
class Tally:
    """It never changes, so an interruption finds a whole number of batches in it."""

    batches: int
    sums: dict[str, Floats]

    @classmethod
    def empty(cls, schedule: Schedule) -> Self:
        samples, bots = schedule.samples, schedule.bots
        shapes: dict[str, tuple[int, ...]] = {
            **dict.fromkeys(("games", "turns", "capped"), (samples,)),
            **dict.fromkeys(("seats", "first", "last", "payoffs", "points", "capped_with"), (samples, bots)),
            **dict.fromkeys(("seat_first", "seat_last", "seat_payoffs"), (samples, schedule.players)),
            **dict.fromkeys(("moves", "thinking_seconds"), (bots,)),
            "ahead": (samples, bots, bots),
            "lengths": (LONGEST_COUNTED + 1,),
        }
        return cls(0, {name: np.zeros(shape) for name, shape in shapes.items()})

    def plus(self, batch: Sums) -> "Tally":
        sums = {name: totals.copy() for name, totals in self.sums.items()}
        for name, (first, rows) in batch.items():
            sums[name][first : first + len(rows)] += rows
        return Tally(self.batches + 1, sums)
