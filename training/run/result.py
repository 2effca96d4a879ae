"""What a training run returns."""

from dataclasses import dataclass
from pathlib import Path

from kortspill.eval.match import MatchResult
from kortspill.eval.statistics import Interval


@dataclass(frozen=True)
class TrainResult:
    folder: Path
    checkpoint: Path  # the best
    checkpoint_decisions: int  # how far the run had come at the best
    decisions: int
    seconds: float
    # The best against each of the config's opponents at each table, on deals that neither trained nor chose it.
    strength: list[MatchResult]


@dataclass(frozen=True)
class ExploitResult:
    """The edge is the response's payoff in one seat, where the bot itself would get 0. A better one may exist."""

    edge: float
    edge_ci: Interval
    lower_bound: float  # on the edge of the very best response: the interval's low end, or 0
    match: MatchResult  # on deals that neither trained nor chose the response
    folder: Path  # the response's run
    decisions: int
    seconds: float
