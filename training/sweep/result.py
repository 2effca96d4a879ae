"""What a sweep found. Intervals are 95%, with each seed as one sample."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kortspill.eval.statistics import Interval

VERSION = 1


@dataclass(frozen=True)
class SweepRun:
    seed: int
    folder: Path  # the run, which is a BOT
    # The best checkpoint's mean over the run's tables and opponents. None if the run failed.
    payoff: float | None
    win_rate: float | None  # likewise
    decisions: int
    seconds: float = field(compare=False)
    error: str | None = None  # why the run failed


@dataclass(frozen=True)
class Score:
    """Means over the seeds, with intervals from how the seeds differ."""

    payoff: float
    payoff_ci: Interval
    win_rate: float
    win_rate_ci: Interval


@dataclass(frozen=True)
class Setting:
    number: int  # counted from 1, in the order in which the settings were tried
    values: dict[str, Any]  # the config keys that make this setting
    score: Score | None  # None if one of its runs failed
    runs: list[SweepRun]  # one for each seed


@dataclass(frozen=True)
class SweepResult:
    version: int  # the version of results.json
    game: str
    opponents: list[str]  # the bots that each run was measured against
    seeds: list[int]  # those of each setting's runs
    settings: list[Setting]  # the highest mean payoff first, and thus the winner
    winner: Score  # the first setting, measured again on deals that had no part in choosing it
    winner_games: int  # the games of that measurement, in all
    folder: Path
