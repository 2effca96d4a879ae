"""Let Optuna pick the next settings from the scores so far."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution

from kortspill.training.sweep.definition import Point, Range

# Optuna's default of ten random trials would be most of a small search.
RANDOM_SHARE, MOST_RANDOM = 1 / 3, 10


def next_points(
    space: Mapping[str, list[Any] | Range], scored: Sequence[tuple[Point, float]], count: int, trials: int, seed: int
) -> list[Point]:
    """A new study each time, so that the sweep's own progress is all that resuming needs."""
    distributions = {key: _distribution(dimension) for key, dimension in space.items()}
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore", category=optuna.exceptions.ExperimentalWarning):
            sampler = optuna.samplers.TPESampler(
                n_startup_trials=min(max(int(RANDOM_SHARE * trials), 2), MOST_RANDOM),
                constant_liar=True,
                seed=(seed * 1_000_003 + len(scored)) % 2**32,
            )
        study = optuna.create_study(direction="maximize", sampler=sampler)
        for point, score in scored:
            study.add_trial(optuna.trial.create_trial(params=point, distributions=distributions, value=score))
        return [
            {key: params[key] for key in space} for params in (study.ask(distributions).params for _ in range(count))
        ]
    finally:
        optuna.logging.set_verbosity(verbosity)


def _distribution(dimension: list[Any] | Range) -> BaseDistribution:
    if not isinstance(dimension, Range):
        return CategoricalDistribution(range(len(dimension)))
    if dimension.whole:
        return IntDistribution(int(dimension.low), int(dimension.high), log=dimension.log)
    return FloatDistribution(dimension.low, dimension.high, log=dimension.log)
