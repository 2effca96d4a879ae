"""One rating scale, fitted to finishing orders.

Each order is broken into the pairs that finished apart, and those are fitted with the Bradley-Terry model. Pairs from
one game or one deal are not independent, so the variance comes from how whole samples differ: a sandwich estimate.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from kortspill.envs.spec.records import Floats, Ints
from kortspill.eval.statistics import Interval, margin

# As in chess: 400 points are odds of ten to one.
POINTS_PER_LOGIT = 400 / np.log(10)
# Each bot is granted one even game against the field, which keeps the rating of an unbeaten bot finite.
PRIOR_WINS = 0.5
MOST_STEPS = 200


@dataclass(frozen=True)
class Ratings:
    points: Floats
    covariance: Floats
    samples: Ints  # that each bot was in

    def gap(self, bot: int, other: int) -> tuple[float, Interval]:
        """How far `bot` is rated above `other`, with the 95% interval."""
        gap = round(float(self.points[bot] - self.points[other]), 9) + 0.0
        variance = self.covariance[bot, bot] + self.covariance[other, other] - 2 * self.covariance[bot, other]
        half = margin(variance, max(int(self.samples[[bot, other]].min()), 2))
        return gap, (gap - half, gap + half)


def fit_ratings(ahead: Floats) -> Ratings:
    """`ahead[sample, a, b]` is how often bot `a` finished ahead of bot `b` in each of the independent samples."""
    samples, bots, _ = ahead.shape
    others = 1 - np.eye(bots)
    ahead, prior = ahead * others, others * PRIOR_WINS / (bots - 1)
    wins, logits = ahead.sum(axis=0) + prior, np.zeros(bots)
    for _ in range(MOST_STEPS):
        chances = expit(logits[:, None] - logits)
        inverse = np.linalg.pinv(_laplacian((wins + wins.T) * chances * chances.T), rcond=1e-13, hermitian=True)
        step = inverse @ _surprise(wins, chances)
        # Newton's method, in short steps while it is far off.
        logits += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 1e-10:
            break
    surprises = _surprise(ahead, chances)
    spread = np.cov(surprises.T) * samples + _laplacian(prior * (chances**2 + chances.T**2))
    played = np.count_nonzero(ahead.sum(axis=1) + ahead.sum(axis=2), axis=0)
    return Ratings(logits * POINTS_PER_LOGIT, inverse @ spread @ inverse * POINTS_PER_LOGIT**2, played)


def _surprise(wins: Floats, chances: Floats) -> Floats:
    """Each bot's wins, less those that were to be expected."""
    result: Floats = (wins - (wins + wins.swapaxes(-1, -2)) * chances).sum(axis=-1)
    return result


def _laplacian(weights: Floats) -> Floats:
    result: Floats = np.diag(weights.sum(axis=1)) - weights
    return result
