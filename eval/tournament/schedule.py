"""Who sits where. It follows from the settings alone, so it is the same for any number of workers.

A deal is played once in each rotation of one line-up. In a round of deals, every bot gets the same number of seats.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kortspill.envs.engine.seeds import BOT, origins, seed_words
from kortspill.envs.rulekit.rng import next_uint32, seed_rng
from kortspill.envs.spec.records import Ints

# So that there is work for every core, and progress to keep.
FEWEST_BATCHES = 32
# More deals than this are pooled into as many samples, which keeps the memory constant.
MOST_SAMPLES = 400
BOT_ORDER, SEAT_ORDER = range(2)


@dataclass(frozen=True)
class Schedule:
    bots: int
    players: int
    least_games: int
    seed: int
    most_games_in_batch: int

    @cached_property
    def deals_in_round(self) -> int:
        return self.bots // math.gcd(self.bots, self.players)

    @cached_property
    def deals(self) -> int:
        """Whole rounds, and two at least, since one sample gives no interval."""
        return self.deals_in_round * max(-(-self.least_games // (self.deals_in_round * self.players)), 2)

    @property
    def games(self) -> int:
        return self.deals * self.players

    @property
    def samples(self) -> int:
        return min(self.deals, MOST_SAMPLES)

    @cached_property
    def deals_in_batch(self) -> int:
        return max(min(-(-self.deals // FEWEST_BATCHES), self.most_games_in_batch // self.players), 1)

    @property
    def batches(self) -> int:
        return -(-self.deals // self.deals_in_batch)

    def games_before(self, batch: int) -> int:
        return min(batch * self.deals_in_batch, self.deals) * self.players

    def sample_of(self, deals: Ints) -> Ints:
        return deals * self.samples // self.deals

    def batch(self, number: int) -> tuple[Ints, Ints]:
        """For each game of the batch: the bot in each seat, and the deal."""
        deals = np.arange(number * self.deals_in_batch, min((number + 1) * self.deals_in_batch, self.deals))
        rounds, within = np.divmod(deals, self.deals_in_round)
        # The round's bots stand in a ring, and each deal seats the next few in an order of its own.
        places = (within[:, None] * self.players + self._orders(deals, self.players, SEAT_ORDER)) % self.bots
        line_ups = np.take_along_axis(self._orders(rounds, self.bots, BOT_ORDER), places, axis=1)
        rotations = (np.arange(self.players) - np.arange(self.players)[:, None]) % self.players
        return line_ups[:, rotations].reshape(-1, self.players), np.repeat(deals, self.players)

    def _orders(self, numbers: Ints, length: int, stream: int) -> Ints:
        """A shuffled range for each number, which depends on nothing but that and the seed."""
        rng = np.zeros((4, len(numbers)), np.int64)
        seed_rng(rng, origins(seed_words(self.seed, BOT), numbers).T, stream)
        return np.argsort([next_uint32(rng) for _ in range(length)], axis=0, kind="stable").T
