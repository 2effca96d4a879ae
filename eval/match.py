"""One bot against another in all other seats, with every deal replayed from each seat."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kortspill.agents.bot import Bot
from kortspill.common.errors import whole_number
from kortspill.envs.engine.seeds import PLAY
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.records import Floats, Ints
from kortspill.eval.runner import MAX_GAMES, Progress, Runner
from kortspill.eval.statistics import ANY, PAYOFF, SHARE, Interval, estimate_mean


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
    loss_rate: float
    loss_rate_ci: Interval
    payoff: float
    payoff_ci: Interval
    capped: float  # the share of games in which a cap was reached
    # The mean for a game, and None in a game without penalty points.
    penalty_points: float | None = None
    penalty_points_ci: Interval | None = None
    opponent_penalty_points: float | None = None  # the same for one of the other seats
    opponent_penalty_points_ci: Interval | None = None
    warnings: list[str] = field(default_factory=list)  # a sentence for each bot that was not trained for this table


def rotation(players: int, deals: int) -> tuple[NDArray[np.bool_], Ints]:
    """For each game of a match: which seat is the bot's, and the deal's number."""
    return np.tile(np.eye(players, dtype=bool), (deals, 1)), np.arange(deals).repeat(players)


def play_match(
    variant: Variant,
    bot: Bot,
    opponent: Bot,
    games: int,
    seed: int,
    *,
    purpose: int = PLAY,
    progress: Progress | None = None,
    record: Path | None = None,
) -> MatchResult:
    """`games` is rounded up, so that the bot plays each deal from every seat."""
    players = variant.players
    deals = -(-whole_number("The number of games", games, 1, MAX_GAMES) // players)
    own_seat, numbers = rotation(players, deals)
    runner = Runner(variant, [opponent, bot], seed, purpose, record, hurried=True)
    outcomes = runner.play(own_seat.astype(np.int8), numbers, progress=progress)

    def mean(by_seat: Floats, bounds: Interval, seats: NDArray[np.bool_] = own_seat) -> tuple[float, Interval]:
        # A deal's games share their luck, so together they are one sample.
        return estimate_mean(by_seat[seats].reshape(deals, -1).mean(axis=1), *bounds)

    def points(seats: NDArray[np.bool_]) -> tuple[float | None, Interval | None]:
        return mean(outcomes.points, ANY, seats) if variant.game.has_penalty_points else (None, None)

    return MatchResult(
        variant.game.name,
        players,
        variant.rules,
        bot.name,
        opponent.name,
        int(seed),
        deals * players,
        *mean(outcomes.first, SHARE),
        *mean(outcomes.last, SHARE),
        *mean(outcomes.payoffs, PAYOFF),
        float(outcomes.capped.mean()),
        *points(own_seat),
        *points(~own_seat),
        runner.warnings,
    )
