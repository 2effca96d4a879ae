"""The curves of a sweep's runs, one by one and as means over the seeds."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kortspill.eval.statistics import PAYOFF, SHARE, Interval, estimate_mean
from kortspill.training.run.curves import read_curves
from kortspill.training.run.folder import CURVES
from kortspill.training.sweep.result import Setting

# The curves of strength, by the start of their names. Each seed measures them at the same shares of its budget.
BOUNDS = {"payoff": PAYOFF, "win_rate": SHARE}


class CurvePoint(NamedTuple):
    seed: int
    curve: str
    decisions: int
    value: float


class MeanPoint(NamedTuple):
    curve: str
    decisions: int
    mean: float
    mean_ci: Interval


def points_of(setting: Setting) -> Iterator[CurvePoint]:
    for run in setting.runs:
        for curve, points in read_curves(run.folder / CURVES).items():
            yield from (CurvePoint(run.seed, curve, *point) for point in points)


def means_of(setting: Setting) -> Iterator[MeanPoint]:
    """The seeds' first measurements together, then their second ones, and so on. Failed settings have none."""
    by_seed = [read_curves(run.folder / CURVES) for run in setting.runs] if setting.score else [{}]
    for curve in by_seed[0]:
        if bounds := BOUNDS.get(curve.partition("/")[0]):
            for points in zip(*(curves.get(curve, ()) for curves in by_seed), strict=False):
                decisions, values = np.array(points).T
                yield MeanPoint(curve, round(decisions.mean()), *estimate_mean(values, *bounds))
