"""One bot against another in all other seats, with every deal replayed from each seat."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.envs.dice import PLAY, seed_words
from kortspill.envs.errors import whole_number
from kortspill.envs.records import Floats
from kortspill.envs.variant import Variant
from kortspill.eval.runner import MAX_GAMES, Progress, play_games
from kortspill.eval.statistics import Interval, mean_interval, points_interval


@dataclass(frozen=True)
class MatchResult:
    """All figures are the bot's. Intervals are 95%, and a tie gives each seat in it a share of the place."""

    game: str
    players: int
    rules: dict[str, Any]
    bot: str
    opponent: str
    seed: int
    games: int
    win_rate: float
    win_rate_ci: Interval
    loss_rate: float  # came last
    loss_rate_ci: Interval
    payoff: float
    payoff_ci: Interval
    capped: float  # the share of games in which a cap was reached
    # Means for a game, and None in a game without penalty points.
    penalty_points: float | None = None
    penalty_points_ci: Interval | None = None
    opponent_penalty_points: float | None = None
    opponent_penalty_points_ci: Interval | None = None


def play_match(
    variant: Variant,
    bot: Bot,
    opponent: Bot,
    games: int,
    seed: int,
    *,
    purpose: int = PLAY,
    progress: Progress | None = None,
) -> MatchResult:
    """`games` is rounded up, so that the bot plays each deal from every seat."""
    players = variant.players
    deals = -(-whole_number("The number of games", games, 1, MAX_GAMES) // players)
    own_seat = np.tile(np.eye(players, dtype=bool), (deals, 1))
    numbers = np.repeat(np.arange(deals), players)
    outcomes = play_games(
        variant, [opponent, bot], own_seat.astype(np.int8), seed_words(seed, purpose), numbers, progress
    )

    def by_deal(by_seat: Floats) -> Floats:
        # A deal's games share their luck, so together they are one sample.
        means: Floats = by_seat[own_seat].reshape(deals, players).mean(axis=1)
        # Thirds that should cancel leave a rounding error, which must not pass for an edge.
        return np.where(np.abs(means) < 1e-12, 0.0, means)

    wins, losses, payoffs = by_deal(outcomes.first), by_deal(outcomes.last), by_deal(outcomes.payoffs)
    result = MatchResult(
        game=variant.game.name,
        players=players,
        rules=variant.rules,
        bot=bot.name,
        opponent=opponent.name,
        seed=int(seed),
        games=deals * players,
        win_rate=float(wins.mean()),
        win_rate_ci=mean_interval(wins, 0.0, 1.0),
        loss_rate=float(losses.mean()),
        loss_rate_ci=mean_interval(losses, 0.0, 1.0),
        payoff=float(payoffs.mean()),
        payoff_ci=mean_interval(payoffs, -1.0, 1.0),
        capped=float(outcomes.capped.mean()),
    )
    if not variant.game.has_penalty_points:
        return result
    own, others = by_deal(outcomes.points), outcomes.points[~own_seat].reshape(deals, -1).mean(axis=1)
    return replace(
        result,
        penalty_points=float(own.mean()),
        penalty_points_ci=points_interval(own),
        opponent_penalty_points=float(others.mean()),
        opponent_penalty_points_ci=points_interval(others),
    )
