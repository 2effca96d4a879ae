"""The HTML report. It has no script and loads nothing, and its charts are SVG in the page's own tables."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import jinja2

from kortspill.envs.engine.variant import Variant
from kortspill.eval import wording
from kortspill.eval.reports.findings import deciding_rates, head_to_head, verdicts
from kortspill.eval.statistics import Interval
from kortspill.eval.tournament.result import TournamentResult

MOST_TICKS = 5


@dataclass(frozen=True)
class Axis:
    ticks: list[float]
    mark: float  # the value that the others are compared with

    @classmethod
    def around(cls, mark: float, intervals: Iterable[Interval], least_step: float) -> Self:
        ends = [mark, *(end for interval in intervals for end in interval)]
        rough = max((max(ends) - min(ends)) / (MOST_TICKS - 1), least_step)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        first, last = math.floor(min(ends) / step), math.ceil(max(ends) / step)
        return cls([tick * step for tick in range(first, max(last, first + 1) + 1)], mark)

    def at(self, value: float) -> str:
        return f"{self.share(value):.2%}"

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def render(package: str, **values: Any) -> str:
    """The package's page.html.jinja, which may import our parts."""
    loader = jinja2.ChoiceLoader([jinja2.PackageLoader(name, "") for name in (package, __package__)])
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("page.html.jinja").render(values)


def render_page(result: TournamentResult) -> str:
    even, variant = 1 / result.players, Variant.of(result.game, result.players, result.rules)
    bot_rates, seat_rates = deciding_rates(result, result.standings), deciding_rates(result, result.seats)
    return render(
        __package__,
        result=result,
        variant=variant,
        words=wording,
        bot_rates=bot_rates,
        seat_rates=seat_rates,
        verdicts=verdicts(result),
        head_to_head=head_to_head(result),
        rating_axis=Axis.around(0, (standing.rating_ci for standing in result.standings), 1),
        bot_axis=Axis.around(even, (interval for _, interval in bot_rates.estimates), 0.01),
        seat_axis=Axis.around(even, (interval for _, interval in seat_rates.estimates), 0.01),
    )
