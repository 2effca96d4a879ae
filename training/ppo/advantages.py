"""Advantages along each seat's own decisions."""

import numpy as np
from numpy.typing import NDArray

from kortspill.envs.spec.records import Floats, Ints


def seat_advantages(
    values: Floats, seats: Ints, rewards: Floats, done: NDArray[np.bool_], gae_lambda: float
) -> tuple[Floats, NDArray[np.bool_]]:
    """Undiscounted generalised advantage estimates, and which of them are known.

    Arrays are by step and game, and `rewards` then by seat. A decision earns its seat's rewards up to that seat's
    next decision or the end. A seat's last decision in the batch has neither yet, so it only lends its value.
    """
    games = np.arange(values.shape[1])
    advantages, known = np.zeros_like(values), np.zeros_like(done)
    next_value, next_advantage = np.zeros((2, *rewards.shape[1:]), values.dtype)
    has_next = np.zeros(rewards.shape[1:], bool)
    for step in reversed(range(len(values))):
        ended, mover = done[step], (games, seats[step])
        next_value[ended], next_advantage[ended], has_next[ended] = 0, 0, True
        next_value += rewards[step]
        known[step] = has_next[mover]
        advantages[step] = known[step] * (next_value[mover] - values[step] + gae_lambda * next_advantage[mover])
        next_value[mover], next_advantage[mover], has_next[mover] = values[step], advantages[step], True
    return advantages, known
