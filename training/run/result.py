"""What a training run returns."""

from dataclasses import dataclass, field
from pathlib import Path

from kortspill.eval.match import MatchResult
from kortspill.eval.statistics import Interval


@dataclass(frozen=True)
class TrainResult:
    folder: Path
    checkpoint: Path  # the file of the best checkpoint
    checkpoint_decisions: int  # how far the run had come at that checkpoint
    decisions: int
    seconds: float
    # That checkpoint against each of the config's opponents at each table, on deals that neither trained nor chose it.
    strength: list[MatchResult]
    warnings: list[str] = field(default_factory=list)  # a sentence for each game or bot that changed during the run


@dataclass(frozen=True)
class ExploitResult:
    """The edge is a response's payoff in one seat, where the bot itself would get 0. A better one may exist."""

    edge: float  # the mean payoff of the trained response or of the search, whichever is larger
    edge_ci: Interval
    lower_bound: float  # the least edge of the very best response: the higher low end of the two intervals, or 0
    match: MatchResult  # the trained response against the bot, on deals that neither trained nor chose it
    folder: Path  # the response's run
    decisions: int
    seconds: float
    search: MatchResult | None = None  # a search that knows how the bot plays, against the bot, if it played any games
