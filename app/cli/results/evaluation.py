"""What the commands that play bots print."""

from typing import TYPE_CHECKING

from kortspill.cli.output import Lines, table
from kortspill.common.errors import amount
from kortspill.envs.engine.registry import find_game
from kortspill.eval.reports.findings import PAGE, deciding_rates, head_to_head, verdicts
from kortspill.eval.tournament.result import TournamentResult
from kortspill.eval.wording import duration, estimate, seat_names, setting

if TYPE_CHECKING:
    from kortspill import DatasetResult, MatchResult, SimulationResult

WIDEST_HEAD_TO_HEAD = 10


def _points(label: str, mean: float | None, interval: tuple[float, float] | None) -> list[tuple[str, str]]:
    return [] if mean is None or interval is None else [(label, estimate(mean, interval, ".1f"))]


def match(result: "MatchResult") -> Lines:
    even = f"{1 / result.players:.1%}"
    yield f"{result.bot} against {result.opponent}: {setting(result)}, seed {result.seed}"
    yield table(
        ("", "Result (95% interval)", "Even"),
        [
            ("Won", estimate(result.win_rate, result.win_rate_ci), even),
            ("Came last", estimate(result.loss_rate, result.loss_rate_ci), even),
            ("Payoff", estimate(result.payoff, result.payoff_ci, "+z.3f"), "0"),
            *_points("Penalty points", result.penalty_points, result.penalty_points_ci),
            *_points("An opponent's", result.opponent_penalty_points, result.opponent_penalty_points_ci),
            ("Reached a cap", f"{result.capped:.2%}", ""),
        ],
    )
    low, high = result.payoff_ci
    if low > 0 or high < 0:
        yield f"{result.bot} is {'stronger' if low > 0 else 'weaker'} than {result.opponent}.\n"
    else:
        yield "These games cannot tell the two apart.\n"


def simulation(result: "SimulationResult") -> Lines:
    yield f"{result.bot} in all seats: {setting(result)}, seed {result.seed}"
    yield f"Turns: mean {result.mean_turns:.1f}, median {result.median_turns:g}. Reached a cap: {result.capped:.2%}."
    for label, points in _points("Penalty points", result.penalty_points, result.penalty_points_ci):
        yield f"{label}: mean {points}."
    title, estimates = "Won", map(estimate, result.seat_win_rates, result.seat_win_rate_cis)
    if find_game(result.game).has_loser:
        title, estimates = "Came last", map(estimate, result.seat_loss_rates, result.seat_loss_rate_cis)
    yield table(("Seat", f"{title} (95% interval)"), zip(seat_names(result.players), estimates, strict=True))
    yield f"{result.decisions_per_second:,.0f} decisions a second."


def dataset(result: "DatasetResult") -> Lines:
    yield f"{result.bot} in all seats: {setting(result)}, seed {result.seed}"
    size, rate = result.file.stat().st_size / 1e6, result.decisions / result.seconds
    yield f"Wrote {amount(result.decisions, 'decision')} to {result.file}: {size:,.1f} MB, {rate:,.0f} rows a second."


def tournament(result: TournamentResult) -> Lines:
    yield f"{setting(result)}, seed {result.seed}. Intervals are 95%."
    names = [f"{rank} {standing.bot}" for rank, standing in enumerate(result.standings, 1)]
    yield from _standings(result, names)
    if len(names) <= WIDEST_HEAD_TO_HEAD:
        rows = ([f"{cell[0]:.0%}" if cell else "-" for cell in row] for row in head_to_head(result))
        header = ("Finished ahead of", *map(str, range(1, len(names) + 1)))
        yield table(header, ((name, *row) for name, row in zip(names, rows, strict=True)))
    title, rates = deciding_rates(result, result.seats)
    seats = (
        (name, estimate(*rate), estimate(seat.payoff, seat.payoff_ci, "+z.3f"))
        for name, seat, rate in zip(seat_names(result.players), result.seats, rates, strict=True)
    )
    yield table(("Seat", title, "Payoff"), seats)
    yield f"Turns: mean {result.mean_turns:.1f}, median {result.median_turns:g}. Reached a cap: {result.capped:.2%}.\n"
    yield from verdicts(result)
    yield from result.warnings
    if result.folder:
        yield f"\nThe report is {result.folder / PAGE}"


def _standings(result: TournamentResult, names: list[str]) -> Lines:
    ratings, details = [], []
    (title, rates), has_loser = deciding_rates(result, result.standings), find_game(result.game).has_loser
    for name, one, rate in zip(names, result.standings, rates, strict=True):
        rating = "0 (the anchor)" if one.bot == result.anchor else estimate(one.rating, one.rating_ci, "+z.0f")
        ratings.append((name, rating, estimate(*rate)))
        points = _points(name, one.penalty_points, one.penalty_points_ci)
        score = points[0][1] if points else estimate(one.payoff, one.payoff_ci, "+z.3f")
        details.append(
            (name, score, f"{one.win_rate if has_loser else one.loss_rate:.1%}", duration(one.seconds_per_move))
        )
    yield table(("Bot", "Rating", title), ratings)
    other = "Won" if has_loser else "Came last"
    yield table(("Bot", "Penalty points" if points else "Payoff", other, "Time a move"), details)
