"""Which moves to roll out next, and which to make."""

import math

import numpy as np

from kortspill.envs.spec.records import Floats, Ints

# In standard errors of a move's gain over the base bot's: what it takes to be made, and to be given up.
CONVINCING, HOPELESS = 1.0, -1.5
# With fewer redeals than this, a standard error means too little to act on.
FEWEST_REDEALS = 8
# The share of the budget after which only one challenger is left.
FINAL = 0.6


class Race:
    """Challengers to the base bot's move. All are tried on the same redeals, so that the luck of the cards cancels."""

    def __init__(self, base_move: int, challengers: Ints) -> None:
        self._base_move, self._challengers, self._entered = base_move, challengers, len(challengers)
        self._sums, self._squares = np.zeros((2, len(challengers)))
        self.redeals = self.rollouts = 0

    @property
    def moves(self) -> Ints:
        """Those to roll out, the base bot's first."""
        return np.concatenate([[self._base_move], self._challengers])

    @property
    def is_open(self) -> bool:
        return len(self._challengers) > 0

    def add(self, values: Floats) -> None:
        """`values` has a row for each new redeal and a column for each of `moves`."""
        gains = values[:, 1:] - values[:, :1]
        self._sums += gains.sum(axis=0)
        self._squares += (gains**2).sum(axis=0)
        self.redeals += len(values)
        self.rollouts += values.size

    def thin(self, spent: float) -> None:
        """Keep fewer of the best challengers as this share of the budget grows."""
        if self.redeals < FEWEST_REDEALS:
            return
        gains, errors = self._gains()
        kept = np.argsort(-gains, kind="stable")[: math.ceil(self._entered ** max(1 - spent / FINAL, 0))]
        if self.redeals >= 2 * FEWEST_REDEALS:
            kept = kept[gains[kept] >= HOPELESS * errors[kept]]
        self._challengers, self._sums, self._squares = self._challengers[kept], self._sums[kept], self._squares[kept]

    def winner(self) -> int:
        if not self.is_open or self.redeals < FEWEST_REDEALS:
            return self._base_move
        gains, errors = self._gains()
        margins = gains - CONVINCING * errors
        return int(self._challengers[margins.argmax()]) if margins.max() > 1e-9 else self._base_move

    def _gains(self) -> tuple[Floats, Floats]:
        """Each challenger's mean gain, and its standard error."""
        means = self._sums / self.redeals
        return means, np.sqrt(np.maximum(self._squares / self.redeals - means**2, 0) / (self.redeals - 1))
