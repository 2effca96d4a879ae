"""What a training run returns."""

from dataclasses import dataclass
from pathlib import Path

from kortspill.eval.match import MatchResult


@dataclass(frozen=True)
class TrainResult:
    folder: Path
    checkpoint: Path
    decisions: int
    seconds: float
    # The final bot against each of the config's opponents, on deals that training did not use.
    strength: list[MatchResult]
