"""Means and their 95% intervals, as pure functions."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from scipy.special import stdtrit

from kortspill.envs.spec.records import Floats

Interval = tuple[float, float]

TAIL = 0.025
# Fewer than so many samples can all be equal by chance, which says nothing of their spread.
FEW_SAMPLES = 20
# What a figure can be. ANY keeps the interval of a single game's points or turns finite, as JSON needs.
SHARE, PAYOFF, ANY = (0.0, 1.0), (-1.0, 1.0), (-1e9, 1e9)


def margin(variance: float, samples: int) -> float:
    """Half the width of Student's t interval, for an estimate with this variance."""
    return float(stdtrit(samples - 1, 1 - TAIL) * np.sqrt(max(variance, 0.0)))


def unseen(value: float, low: float, high: float, samples: int) -> Interval:
    """Where all samples had one value, others may still be possible. This is Clopper and Pearson's bound."""
    share = 1 - TAIL ** (1 / samples)
    return value - (value - low) * share, value + (high - value) * share


def estimate_mean(samples: Floats, low: float, high: float) -> tuple[float, Interval]:
    """The mean of independent samples that lie between `low` and `high`, and its interval."""
    return ratio(samples, np.ones(len(samples)), low, high)


def mean_of_estimates(estimates: Sequence[tuple[float, Interval]]) -> tuple[float, Interval]:
    """The mean of independent estimates, each with its interval, and the interval of that mean."""
    mean = fmean(value for value, _ in estimates)
    half = math.hypot(*(high - low for _, (low, high) in estimates)) / 2 / len(estimates)
    return mean, (mean - half, mean + half)


def ratio(totals: Floats, counts: Floats, low: float, high: float, deals: int = 0) -> tuple[float, Interval]:
    """A mean and its interval, from independent samples that are each the total of so many values.

    Where samples pool several deals, `deals` is a number that they hold at least.
    """
    samples, count = int(np.count_nonzero(counts)), counts.sum()
    unrounded = float(totals.sum() / count)
    # Thirds that should cancel leave a rounding error, which must not pass for an edge.
    mean = round(unrounded, 12) + 0.0
    if samples < 2:
        return mean, (low, high)
    if mean in (low, high):
        return mean, unseen(mean, low, high, max(samples, deals))
    variance = ((totals - unrounded * counts) ** 2).sum() / count**2 * samples / (samples - 1)
    half = round(margin(variance, samples), 12)
    if half == 0 and max(samples, deals) < FEW_SAMPLES:
        return mean, (low, high)
    return mean, (max(low, mean - half), min(high, mean + half))
