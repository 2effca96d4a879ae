"""The files that a finished sweep leaves in its folder, and its findings in words."""

import json
from collections.abc import Iterator
from dataclasses import asdict, fields
from typing import Any

import numpy as np

from kortspill.common.errors import amount
from kortspill.common.files import write_atomically
from kortspill.envs.engine.registry import find_game
from kortspill.eval.reports.files import write_json
from kortspill.eval.reports.findings import PAGE
from kortspill.eval.reports.page import Axis, render
from kortspill.eval.reports.spreadsheet import write_csv
from kortspill.eval.statistics import ANY, estimate_mean
from kortspill.eval.wording import estimate
from kortspill.training.sweep.curves import MeanPoint, means_of, points_of
from kortspill.training.sweep.definition import in_words
from kortspill.training.sweep.result import Score, Setting, SweepResult

# Of Okabe and Ito's palette, which the colour-blind can tell apart. The chart has as many settings.
COLOURS = "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"


def heading(result: SweepResult) -> str:
    counts = f"{amount(len(result.settings), 'setting')} with {amount(len(result.seeds), 'seed')} each"
    return f"{find_game(result.game).title}: {counts}, against {' and '.join(result.opponents)}"


def verdicts(result: SweepResult) -> Iterator[str]:
    first, *others = (one for one in result.settings if one.score)
    payoff = estimate(result.winner.payoff, result.winner.payoff_ci, "+z.3f")
    yield f"The winner is setting {first.number}: {in_words(first.values)}."
    yield f"Measured again in {amount(result.winner_games, 'game')} on fresh deals, its payoff is {payoff}."
    if len(result.seeds) == 1:
        yield "One seed gives no interval. Give sweep.seeds 3 or more."
    elif close := [str(one.number) for one in others if not _is_ahead(first, one)]:
        yield f"These seeds cannot tell it from setting{'s' * (len(close) > 1)} {', '.join(close)}."
    elif others:
        yield "It is clearly ahead of each other setting."
    for setting in result.settings:
        for error in dict.fromkeys(run.error for run in setting.runs if run.error):
            yield f"Setting {setting.number} failed. {error}"


def _is_ahead(first: Setting, second: Setting) -> bool:
    """Seed by seed, since runs with the same seed are scored on the same deals."""
    gaps = [(one.payoff or 0) - (other.payoff or 0) for one, other in zip(first.runs, second.runs, strict=True)]
    return estimate_mean(np.array(gaps), *ANY)[1][0] > 0


def write_reports(result: SweepResult) -> None:
    folder, settings = result.folder, sorted(result.settings, key=lambda one: one.number)
    means = {one.number: list(means_of(one)) for one in settings}
    blank = dict.fromkeys(field.name for field in fields(Score))
    write_json(folder, result)
    tables = {
        "settings.csv": (_keys(one) | (asdict(one.score) if one.score else blank) for one in result.settings),
        "runs.csv": (_keys(one) | asdict(run) | {"folder": str(run.folder)} for one in settings for run in one.runs),
        "curves.csv": (_keys(one) | point._asdict() for one in settings for point in points_of(one)),
        "mean-curves.csv": (_keys(one) | point._asdict() for one in settings for point in means[one.number]),
    }
    for name, rows in tables.items():
        write_csv(folder / name, rows)
    write_atomically(folder / PAGE, _page(result, means).encode())


def _keys(setting: Setting) -> dict[str, Any]:
    """The columns that say which setting a row is of. A key such as `decisions` is also a result, hence the prefix."""
    cells = {
        f"config.{key}": value if isinstance(value, int | float | str) else json.dumps(value, ensure_ascii=False)
        for key, value in setting.values.items()
    }
    return {"setting": setting.number, **cells}


def _page(result: SweepResult, means: dict[int, list[MeanPoint]]) -> str:
    scored = [(one, one.score) for one in result.settings if one.score]
    charts: dict[str, dict[int, list[MeanPoint]]] = {}
    for setting, _ in scored[: len(COLOURS)]:
        for point in means[setting.number]:
            if point.curve.startswith("payoff/"):
                charts.setdefault(point.curve.removeprefix("payoff/"), {}).setdefault(setting.number, []).append(point)
    has_spread = len(result.seeds) > 1

    def axes(lines: dict[int, list[MeanPoint]]) -> tuple[Axis, Axis]:
        points = [point for line in lines.values() for point in line]
        payoffs = (one.mean_ci if has_spread else (one.mean, one.mean) for one in points)
        return Axis.around(0, ((0, one.decisions) for one in points), 1), Axis.around(0, payoffs, 0.01)

    return render(
        __package__,
        result=result,
        heading=heading(result),
        verdicts=verdicts(result),
        in_words=in_words,
        scored=scored,
        axis=Axis.around(0, (score.payoff_ci for _, score in scored), 0.01),
        charts={opponent: (lines, *axes(lines)) for opponent, lines in charts.items()},
        colours=dict(zip((one.number for one, _ in scored), COLOURS, strict=False)),
        has_spread=has_spread,
    )
