"""What the terminal and the page both say of a tournament."""

from collections.abc import Sequence
from typing import NamedTuple

from kortspill.envs.engine.registry import find_game
from kortspill.eval.statistics import Interval
from kortspill.eval.tournament.result import SeatResult, Standing, TournamentResult

PAGE = "report.html"


class Rates(NamedTuple):
    title: str
    estimates: list[tuple[float, Interval]]


def deciding_rates(result: TournamentResult, rows: Sequence[Standing | SeatResult]) -> Rates:
    """How often each came last in a game that has one loser, and otherwise how often each won."""
    losses = [(row.loss_rate, row.loss_rate_ci) for row in rows if row.loss_rate is not None and row.loss_rate_ci]
    if losses and find_game(result.game).has_loser:
        return Rates("Came last", losses)
    return Rates("Won", [(row.win_rate, row.win_rate_ci) for row in rows])


def verdicts(result: TournamentResult) -> list[str]:
    best, sentences = result.standings[0].bot, []
    for standing in result.standings:
        level = [pair.opponent for pair in result.head_to_head if pair.bot == standing.bot and not pair.told_apart]
        if level:
            sentences.append(f"These games cannot tell {standing.bot} apart from {' or '.join(level)}.")
        elif standing.bot == best:
            sentences.append(f"{best} is the strongest.")
    if all(pair.told_apart for pair in result.head_to_head):
        sentences.append("Every two bots can be told apart.")
    return sentences


def head_to_head(result: TournamentResult) -> list[list[tuple[float, Interval] | None]]:
    """How often the row's bot finished ahead of the column's, both in the order of the standings."""
    shares: dict[tuple[str, str], tuple[float, Interval]] = {}
    for pair in result.head_to_head:
        if pair.share is not None and pair.share_ci is not None:
            shares[pair.bot, pair.opponent] = pair.share, pair.share_ci
            shares[pair.opponent, pair.bot] = 1 - pair.share, (1 - pair.share_ci[1], 1 - pair.share_ci[0])
    return [[shares.get((row.bot, column.bot)) for column in result.standings] for row in result.standings]
