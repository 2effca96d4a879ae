"""What the training commands print."""

import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING

from kortspill.cli.output import Lines, table
from kortspill.envs.engine.registry import listings, named_listings
from kortspill.eval.statistics import mean_of_estimates
from kortspill.eval.wording import estimate, setting

if TYPE_CHECKING:
    from kortspill.eval.match import MatchResult
    from kortspill.training.run.result import ExploitResult, TrainResult
    from kortspill.training.sweep.result import SweepResult

MOST_SETTINGS_SHOWN, MOST_TABLES_SHOWN = 20, 12


def training(result: "TrainResult") -> Lines:
    folder = shlex.quote(str(result.folder))
    yield f"Trained on {result.decisions:,} decisions in {result.seconds:.0f} s. The run is in {result.folder}."
    if result.checkpoint_decisions < result.decisions:
        yield f"It was at its best after {result.checkpoint_decisions:,} decisions, so that is the run's bot."
    yield from _strength(result.strength)
    yield from result.warnings
    named = "".join(f" --game {one.rules}:{one.attribute}" for one in named_listings() if one not in listings())
    yield f"Curves:  tensorboard --logdir {folder}"
    yield f"Export:  kortspill export {folder} --out {shlex.quote(str(result.folder / 'export'))}{named}\n"


def _strength(strength: list["MatchResult"]) -> Lines:
    opponents = len({one.opponent for one in strength})
    tables = [strength[at : at + opponents] for at in range(0, len(strength), opponents or 1)]
    is_many = len(tables) > MOST_TABLES_SHOWN
    for matches in tables[:1] if is_many else tables:
        yield f"{setting(matches[0])} against each, on new deals:"
        rows = [
            (one.opponent, estimate(one.win_rate, one.win_rate_ci), estimate(one.payoff, one.payoff_ci, "+.3f"))
            for one in matches
        ]
        yield table(("Opponent", "Won (95% interval)", "Payoff"), rows)
    if is_many:
        yield f"At {len(tables) - 1} tables with other players or house rules:"
        yield table(("Opponent", "Mean payoff (95% interval)"), map(_mean_payoff, zip(*tables[1:], strict=True)))


def _mean_payoff(matches: Sequence["MatchResult"]) -> tuple[str, str]:
    mean = mean_of_estimates([(one.payoff, one.payoff_ci) for one in matches])
    return matches[0].opponent, estimate(*mean, "+.3f")


def exploit(result: "ExploitResult") -> Lines:
    match = result.match
    yield f"Trained a response on {result.decisions:,} decisions in {result.seconds:.0f} s. It is in {result.folder}."
    yield f"{setting(match)} against {match.opponent}, on new deals:"
    rows = [
        (name, f"{one.games:,}", estimate(one.payoff, one.payoff_ci, "+.3f"), estimate(one.win_rate, one.win_rate_ci))
        for name, one in (("Trained", match), ("Search", result.search))
        if one
    ]
    yield table(("Response", "Games", "Edge in payoff (95% interval)", "Won"), rows)
    if result.lower_bound > 0:
        yield f"{match.opponent} can be beaten by at least {result.lower_bound:.3f} a game, and perhaps by more.\n"
    else:
        yield f"This found no clear edge over {match.opponent}, which does not show that there is none.\n"


def sweep(result: "SweepResult") -> Lines:
    from kortspill.eval.reports.findings import PAGE
    from kortspill.training.sweep.definition import in_words
    from kortspill.training.sweep.reports import heading, verdicts

    yield f"{heading(result)}. Intervals are 95%, across the seeds."
    rows = (
        (str(one.number), in_words(one.values), estimate(one.score.payoff, one.score.payoff_ci, "+z.3f"))
        for one in result.settings[:MOST_SETTINGS_SHOWN]
        if one.score
    )
    yield table(("", "Setting", "Payoff"), rows)
    yield from verdicts(result)
    yield f"\nThe winner's runs are in {result.settings[0].runs[0].folder.parent}"
    yield f"The report is {result.folder / PAGE}"
