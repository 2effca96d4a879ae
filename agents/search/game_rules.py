"""What a search needs of a game besides its rules: a guess at the unseen cards, and a score for a rollout's end."""

from enum import IntEnum
from functools import cache
from typing import Any, Literal

import numba
import numpy as np

from kortspill.envs.engine.kernels import INDEXES, pay_loop
from kortspill.envs.engine.registry import for_bots
from kortspill.envs.engine.variant import Variant
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel, rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.rulekit.flow import fill
from kortspill.envs.spec import Floats, Game, Ints, State
from kortspill.envs.spec.records import Records, dtype_of

# As in the rummies' rewards.
POINTS_IN_A_SCORE = 100


class Unit(IntEnum):
    """Of a rollout's score."""

    PAYOFF = 0
    POINTS = 1  # of a deal in a match that a house rule asks for. A network's value may predict anything there.
    VALUED_POINTS = 2  # the game always has penalty points, and rewards training by them


def gain_unit(variant: Variant) -> Literal["payoff", "points"]:
    options = variant.options
    has_points = variant.game.has_penalty_points or options.has_penalty_points or options.plays_for_points
    return "points" if has_points else "payoff"


@rule
def _no_guess(s: State, seat: int) -> None:
    return


def guess_loop(game: Game) -> Kernel:
    """After a redeal: the game's `GUESS`, at a table that has only bots and no rewards yet."""
    guess_one = for_bots(game, "GUESS") or _no_guess

    def guess(states: Records, rows: Ints) -> None:
        for row in rows:
            s = states[row]
            s.people = 0
            fill(s.training_rewards, 0)
            guess_one(s, s.actor)

    return guess


@cache
def _sign_of_points(game: Game) -> Any:
    """A rule that gives 1 if a table's `scores` count for a seat, -1 if against it, and 0 if they decide nothing."""
    options: Any = game.options
    count_for, count_against = map(_as_rule, (options.plays_for_points.fget, options.has_penalty_points.fget))
    always_against = game.has_penalty_points

    @rule
    def sign_of_points(s: State) -> int:
        return -1 if always_against or count_against(s.rules) else whole(count_for(s.rules))

    return sign_of_points


_as_rule = cache(rule)


@rule
def _points_ahead(s: Any, seat: int) -> float:
    points = 0
    for other in range(s.players):
        points += whole(s.scores[seat]) - whole(s.scores[other])
    return float(points / (s.players - 1))


@rule
def _no_points(s: State, seat: int) -> float:
    return 0.0


@rule
def _share_beaten(s: State, seat: int) -> float:
    beaten = 0
    for other in range(s.players):
        beaten += whole(s.places[other] > s.places[seat]) - whole(s.places[other] < s.places[seat])
    return float(beaten / (s.players - 1))


def score_loop(game: Game) -> Kernel:
    sign_of_points, pay = _sign_of_points(game), rule(pay_loop(game))
    points_ahead = _points_ahead if "scores" in (dtype_of(game.state).names or ()) else _no_points
    shapes_rewards, rewards_points, pays_by_place = game.shapes_rewards, game.has_penalty_points, game.pay is None

    def score(states: Records, row: Ints, seat: int, counts_places: bool, scores: Floats) -> int:
        """Write how well the seat stands into `scores[0, 0]`, and return its `Unit`. `scores` has a cell by seat."""
        s, sign = states[row[0]], sign_of_points(states[row[0]])
        if shapes_rewards and (rewards_points or not sign):
            scores[0, 0] = s.training_rewards[seat]
            return Unit.VALUED_POINTS.value if sign else Unit.PAYOFF.value
        if sign:
            scores[0, 0] = sign * points_ahead(s, seat) / POINTS_IN_A_SCORE
            return Unit.POINTS.value
        scores[0, 0] = 0
        if s.over:
            pay(states, row, scores)
            # The whole finishing order says more about a move than the one place that pays.
            scores[0, 0] = scores[0, seat] + (_share_beaten(s, seat) if pays_by_place and counts_places else 0.0)
        return Unit.PAYOFF.value

    return score


@cache
def guess_kernel(game: Game) -> Kernel:
    return compile_kernel(guess_loop(game), (array_of(dtype_of(game.state)), INDEXES), game.name)


@cache
def score_kernel(game: Game) -> Kernel:
    signature = array_of(dtype_of(game.state)), INDEXES, numba.int64, numba.boolean, array_of(np.float64, 2)
    return compile_kernel(score_loop(game), signature, game.name)
