"""Results as JSON, or as tables for a person."""

import json
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from kortspill.envs.variant import Variant

if TYPE_CHECKING:
    from kortspill import ExportResult, MatchResult, SimulationResult, TrainResult

Lines = Iterator[str | Table]


def console() -> Console:
    # Names and paths are the user's text, not markup.
    return Console(markup=False, emoji=False, highlight=False)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, default=str))


def show(result: Any, as_json: bool, describe: Callable[[Any], Lines]) -> None:
    if as_json:
        print_json(asdict(result))
        return
    for part in describe(result):
        # Unwrapped, a command or path can be copied whole.
        console().print(part, soft_wrap=isinstance(part, str))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    result = Table(*(Column(title, overflow="fold") for title in header), box=box.SIMPLE_HEAD)
    for row in rows:
        result.add_row(*row)
    return result


def _estimate(value: float, interval: tuple[float, float], style: str = ".1%") -> str:
    return f"{value:{style}} ({interval[0]:{style}} to {interval[1]:{style}})"


def _setting(result: "MatchResult | SimulationResult") -> str:
    variant = Variant.of(result.game, result.players, result.rules)
    rules = ", ".join(f"{name}={json.dumps(value)}" for name, value in variant.changed_rules.items())
    return f"{variant.game.title}, {result.players} players, {rules or 'default rules'}, {result.games:,} games"


def match(result: "MatchResult") -> Lines:
    even = f"{1 / result.players:.1%}"
    yield f"{result.bot} against {result.opponent}: {_setting(result)}, seed {result.seed}"
    yield table(
        ("", "Result (95% interval)", "Even"),
        [
            ("Won", _estimate(result.win_rate, result.win_rate_ci), even),
            ("Came last", _estimate(result.loss_rate, result.loss_rate_ci), even),
            ("Payoff", _estimate(result.payoff, result.payoff_ci, "+.3f"), "0"),
            ("Reached a cap", f"{result.capped:.2%}", ""),
        ],
    )
    low, high = result.payoff_ci
    if low > 0 or high < 0:
        yield f"{result.bot} is {'stronger' if low > 0 else 'weaker'} than {result.opponent}.\n"
    else:
        yield "These games cannot tell the two apart.\n"


def simulation(result: "SimulationResult") -> Lines:
    yield f"{result.bot} in all seats: {_setting(result)}, seed {result.seed}"
    yield f"Turns: mean {result.mean_turns:.1f}, median {result.median_turns:g}. Reached a cap: {result.capped:.2%}."
    seats = [*(f"{steps} left of the dealer" for steps in range(1, result.players)), "the dealer"]
    estimates = map(_estimate, result.seat_win_rates, result.seat_win_rate_cis)
    yield table(("Seat", "Won (95% interval)"), zip(seats, estimates, strict=True))
    yield f"{result.decisions_per_second:,.0f} decisions a second."


def training(result: "TrainResult") -> Lines:
    folder = shlex.quote(str(result.folder))
    yield f"Trained on {result.decisions:,} decisions in {result.seconds:.0f} s. The run is in {result.folder}."
    if result.strength:
        yield f"{_setting(result.strength[0])} against each:"
        rows = [
            (one.opponent, _estimate(one.win_rate, one.win_rate_ci), _estimate(one.payoff, one.payoff_ci, "+.3f"))
            for one in result.strength
        ]
        yield table(("Opponent", "Won (95% interval)", "Payoff"), rows)
    yield f"Curves:  tensorboard --logdir {folder}"
    yield f"Export:  kortspill export {folder} --out {shlex.quote(str(result.folder / 'export'))}\n"


def export(result: "ExportResult") -> Lines:
    yield f"Exported a bot for {result.game} to {result.folder}:"
    yield table(("File", "Size"), ((name, f"{size / 1000:,.0f} kB") for name, size in result.files.items()))
