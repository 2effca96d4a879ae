"""Many games of one bot against itself: what a game and its house rules are like."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.common.errors import whole_number
from kortspill.envs.engine.variant import Variant
from kortspill.eval.runner import MAX_GAMES, Progress, Runner
from kortspill.eval.statistics import ANY, SHARE, Interval, estimate_mean


@dataclass(frozen=True)
class SimulationResult:
    game: str
    players: int
    rules: dict[str, Any]
    bot: str
    seed: int
    games: int
    mean_turns: float
    median_turns: float
    capped: float  # the share of games in which a cap was reached
    decisions_per_second: float
    # How often each seat came first, from the first dealer's left round to the dealer.
    seat_win_rates: list[float]
    seat_win_rate_cis: list[Interval]
    # A seat's mean for a game, and None in a game without penalty points.
    penalty_points: float | None
    penalty_points_ci: Interval | None
    # How often each seat came last, in the order of `seat_win_rates`.
    seat_loss_rates: list[float] = field(default_factory=list)
    seat_loss_rate_cis: list[Interval] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # a sentence for each bot that was not trained for this table


def simulate(
    variant: Variant, bot: Bot, games: int, seed: int, progress: Progress | None = None, record: Path | None = None
) -> SimulationResult:
    games, players = whole_number("The number of games", games, 1, MAX_GAMES), variant.players
    seating = np.zeros((games, players), np.int8)
    runner = Runner(variant, [bot], seed, record=record)
    outcomes = runner.play(seating, np.arange(games), progress=progress)
    wins = [estimate_mean(seat, *SHARE) for seat in outcomes.from_dealer(outcomes.first).T]
    losses = [estimate_mean(seat, *SHARE) for seat in outcomes.from_dealer(outcomes.last).T]
    points = estimate_mean(outcomes.points.mean(axis=1), *ANY) if variant.game.has_penalty_points else (None, None)
    return SimulationResult(
        game=variant.game.name,
        players=players,
        rules=variant.rules,
        bot=bot.name,
        seed=int(seed),
        games=games,
        mean_turns=float(outcomes.turns.mean()),
        median_turns=float(np.median(outcomes.turns)),
        capped=float(outcomes.capped.mean()),
        decisions_per_second=float(outcomes.moves.sum() / outcomes.seconds),
        seat_win_rates=[rate for rate, _ in wins],
        seat_win_rate_cis=[interval for _, interval in wins],
        penalty_points=points[0],
        penalty_points_ci=points[1],
        seat_loss_rates=[rate for rate, _ in losses],
        seat_loss_rate_cis=[interval for _, interval in losses],
        warnings=runner.warnings,
    )
