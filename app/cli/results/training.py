"""What the training commands print."""

import shlex
from typing import TYPE_CHECKING

from kortspill.cli.output import Lines, estimate, setting, table

if TYPE_CHECKING:
    from kortspill import TrainResult


def training(result: "TrainResult") -> Lines:
    folder = shlex.quote(str(result.folder))
    yield f"Trained on {result.decisions:,} decisions in {result.seconds:.0f} s. The run is in {result.folder}."
    if result.strength:
        yield f"{setting(result.strength[0])} against each:"
        rows = [
            (one.opponent, estimate(one.win_rate, one.win_rate_ci), estimate(one.payoff, one.payoff_ci, "+.3f"))
            for one in result.strength
        ]
        yield table(("Opponent", "Won (95% interval)", "Payoff"), rows)
    yield f"Curves:  tensorboard --logdir {folder}"
    yield f"Export:  kortspill export {folder} --out {shlex.quote(str(result.folder / 'export'))}\n"
