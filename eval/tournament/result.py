"""What a tournament found. Intervals are 95%, and a tie gives each seat in it a share of the place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from kortspill.envs.spec.records import Floats
from kortspill.eval.statistics import ANY, PAYOFF, SHARE, Interval, ratio, unseen
from kortspill.eval.tournament.entrants import Entrants
from kortspill.eval.tournament.ratings import Ratings, fit_ratings

VERSION = 1
MOST_BARS = 40
# The histogram's last bar takes the games beyond this quantile, so that one stall does not squeeze the rest.
SHOWN_LENGTHS = 0.995


@dataclass(frozen=True)
class Standing:
    """Rates and means are for one seat in one game."""

    bot: str
    seats: int  # how many seats it had in all games
    rating: float  # on the Elo scale, with the anchor at 0
    rating_ci: Interval
    win_rate: float
    win_rate_ci: Interval
    loss_rate: float
    loss_rate_ci: Interval
    payoff: float
    payoff_ci: Interval
    penalty_points: float | None
    penalty_points_ci: Interval | None
    capped: float
    seconds_per_move: float = field(compare=False)  # its mean time to choose a move


@dataclass(frozen=True)
class Pairing:
    """`bot` is the higher rated of the two."""

    bot: str
    opponent: str
    ahead: int  # how often it finished ahead of the opponent at one table
    behind: int  # how often it finished behind
    share: float | None  # The share of those in which it was ahead. None if they never finished apart.
    share_ci: Interval | None
    rating_gap: float  # its rating less the opponent's
    rating_gap_ci: Interval
    told_apart: bool  # whether that interval leaves out 0


@dataclass(frozen=True)
class SeatResult:
    win_rate: float
    win_rate_ci: Interval
    payoff: float
    payoff_ci: Interval
    # How often the seat came last. None if the tournament was resumed from progress of version 1.
    loss_rate: float | None = None
    loss_rate_ci: Interval | None = None


@dataclass(frozen=True)
class TournamentResult:
    version: int  # the version of results.json
    game: str
    players: int
    rules: dict[str, Any]
    seed: int
    games: int
    anchor: str
    standings: list[Standing]  # each bot's results, the best first
    head_to_head: list[Pairing]  # one for each pair of bots
    seats: list[SeatResult]  # each seat's results, from the first dealer's left round to the dealer
    mean_turns: float
    mean_turns_ci: Interval
    median_turns: float
    lengths: list[tuple[int, int]]  # a histogram: each bar's least number of turns, and its number of games
    capped: float  # the share of games in which a cap was reached
    capped_ci: Interval
    folder: Path | None = field(compare=False)  # where the report was written, if anywhere
    warnings: list[str] = field(default_factory=list)  # sentences on untrained bots, and on what an upgrade changed


def summarise(
    entrants: Entrants, seed: int, sums: dict[str, Floats], folder: Path | None, upgrades: Sequence[str] = ()
) -> TournamentResult:
    variant, games, ratings = entrants.variant, sums["games"], fit_ratings(sums["ahead"])
    order = np.argsort(-ratings.points.round(6), kind="stable").tolist()
    return TournamentResult(
        VERSION,
        variant.game.name,
        variant.players,
        variant.rules,
        seed,
        int(games.sum()),
        entrants.names[entrants.anchor],
        [_standing(entrants, sums, ratings, bot) for bot in order],
        [_pairing(entrants.names, sums["ahead"], ratings, *pair) for pair in combinations(order, 2)],
        [_seat(sums, seat) for seat in range(variant.players)],
        *ratio(sums["turns"], games, *ANY),
        *_lengths(sums["lengths"]),
        *ratio(sums["capped"], games, *SHARE, deals=int(games.sum()) // variant.players),
        folder,
        [*upgrades, *entrants.warnings],
    )


def _seat(sums: dict[str, Floats], seat: int) -> SeatResult:
    games = sums["games"]
    deals = int(games.sum()) // sums["seat_first"].shape[1]

    def mean(name: str, bounds: Interval) -> tuple[float, Interval]:
        value, (low, high) = ratio(sums[name][:, seat], games, *bounds, deals=deals)
        # Where every game was a tie, the samples have no spread, but the seats may still differ.
        return value, (low, high) if low < high else unseen(value, *bounds, deals)

    losses = (None, None) if np.isnan(sums["seat_last"]).any() else mean("seat_last", SHARE)
    return SeatResult(*mean("seat_first", SHARE), *mean("seat_payoffs", PAYOFF), *losses)


def _standing(entrants: Entrants, sums: dict[str, Floats], ratings: Ratings, bot: int) -> Standing:
    seats = sums["seats"][:, bot]

    def mean(name: str, bounds: Interval) -> tuple[float, Interval]:
        return ratio(sums[name][:, bot], seats, *bounds, deals=int(seats.sum()) // entrants.variant.players**2)

    points, points_ci = mean("points", ANY) if entrants.variant.game.has_penalty_points else (None, None)
    return Standing(
        entrants.names[bot],
        int(seats.sum()),
        *ratings.gap(bot, entrants.anchor),
        *mean("first", SHARE),
        *mean("last", SHARE),
        *mean("payoffs", PAYOFF),
        points,
        points_ci,
        mean("capped_with", SHARE)[0],
        float(sums["thinking_seconds"][bot] / max(sums["moves"][bot], 1)),
    )


def _pairing(names: list[str], ahead: Floats, ratings: Ratings, bot: int, other: int) -> Pairing:
    won, lost, (gap, interval) = ahead[:, bot, other], ahead[:, other, bot], ratings.gap(bot, other)
    share, share_ci = ratio(won, won + lost, *SHARE) if (won + lost).any() else (None, None)
    counts = int(won.sum()), int(lost.sum())
    return Pairing(names[bot], names[other], *counts, share, share_ci, gap, interval, interval[0] > 0)


def _lengths(counts: Floats) -> tuple[float, list[tuple[int, int]]]:
    """The median and the histogram, from the number of games with each number of turns."""
    running = counts.cumsum()
    median = np.searchsorted(running, [(running[-1] + 1) // 2, running[-1] // 2 + 1]).mean()
    shortest, longest = (int(turns) for turns in np.searchsorted(running, [1, SHOWN_LENGTHS * running[-1]]))
    width = (longest - shortest) // MOST_BARS + 1
    starts = range(shortest - shortest % width, longest + 1, width)
    return float(median), list(zip(starts, map(int, np.add.reduceat(counts, starts)), strict=True))
