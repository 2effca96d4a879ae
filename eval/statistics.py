"""Statistics, as pure functions."""

import numpy as np
from scipy.special import stdtrit

from kortspill.envs.records import Floats

Interval = tuple[float, float]

# As in a view. It keeps the interval of a single game finite, as JSON needs.
MOST_POINTS = 1_000_000.0


def mean_interval(samples: Floats, low: float, high: float) -> Interval:
    """The 95% Student's t interval for the mean of independent samples that lie between `low` and `high`."""
    if len(samples) < 2:
        return low, high
    mean = float(samples.mean())
    margin = float(stdtrit(len(samples) - 1, 0.975) * samples.std(ddof=1) / np.sqrt(len(samples)))
    return max(low, mean - margin), min(high, mean + margin)


def points_interval(samples: Floats) -> Interval:
    return mean_interval(samples, 0.0, MOST_POINTS)
