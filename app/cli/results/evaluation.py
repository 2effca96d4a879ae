"""What the commands that play bots print."""

from typing import TYPE_CHECKING

from kortspill.cli.output import Lines, estimate, setting, table

if TYPE_CHECKING:
    from kortspill import MatchResult, SimulationResult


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
            ("Payoff", estimate(result.payoff, result.payoff_ci, "+.3f"), "0"),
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
    seats = [*(f"{steps} left of the dealer" for steps in range(1, result.players)), "the dealer"]
    estimates = map(estimate, result.seat_win_rates, result.seat_win_rate_cis)
    yield table(("Seat", "Won (95% interval)"), zip(seats, estimates, strict=True))
    yield f"{result.decisions_per_second:,.0f} decisions a second."
