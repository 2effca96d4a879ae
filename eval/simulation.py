"""Many games of one bot against itself: what a game and its house rules are like."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.envs.dice import PLAY, seed_words
from kortspill.envs.errors import whole_number
from kortspill.envs.variant import Variant
from kortspill.eval.runner import MAX_GAMES, Progress, play_games
from kortspill.eval.statistics import Interval, mean_interval, points_interval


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
    # From the first dealer's left, round to the dealer. Intervals are 95%.
    seat_win_rates: list[float]
    seat_win_rate_cis: list[Interval]
    # A seat's mean for a game, and None in a game without penalty points.
    penalty_points: float | None
    penalty_points_ci: Interval | None


def simulate(variant: Variant, bot: Bot, games: int, seed: int, progress: Progress | None = None) -> SimulationResult:
    games, players = whole_number("The number of games", games, 1, MAX_GAMES), variant.players
    seating = np.zeros((games, players), np.int8)
    outcomes = play_games(variant, [bot], seating, seed_words(seed, PLAY), np.arange(games), progress)
    from_dealer = (outcomes.first_dealer[:, None] + 1 + np.arange(players)) % players
    wins = np.take_along_axis(outcomes.first, from_dealer, axis=1)
    points = outcomes.points.mean(axis=1) if variant.game.has_penalty_points else None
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
        decisions_per_second=outcomes.decisions_per_second,
        seat_win_rates=wins.mean(axis=0).tolist(),
        seat_win_rate_cis=[mean_interval(seat, 0.0, 1.0) for seat in wins.T],
        penalty_points=None if points is None else float(points.mean()),
        penalty_points_ci=None if points is None else points_interval(points),
    )
