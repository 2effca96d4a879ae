"""Make a move on a redeal, let a bot play on in all seats to the end of the deal, and say how that went."""

import math
import time

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.agents.heuristic.bot import RuleBot
from kortspill.agents.heuristic.play import play_on
from kortspill.agents.search.guessing import guesser_of
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.records import Floats, Ints, Records

TABLES = 256
# A rollout that is still going after so many choices counts as it stands.
MOST_STEPS = 640
# A rule-based bot makes so many between two looks at the clock.
STRIDE = 32


class Rollouts:
    def __init__(self, variant: Variant, bot: Bot, at_once: int) -> None:
        self.variant, self._bot = variant, bot
        self._tables = Tables(variant, min(at_once, TABLES))

    def values(self, roots: Records, which: Ints, moves: Ints, origins: Ints, deadline: float = math.inf) -> Floats:
        """What the mover gets from `moves[i]` in `roots[which[i]]`, redealt by `origins[i]`.

        Raises TimeoutError when the monotonic clock passes the deadline.
        """
        tables, values, started = self._tables, np.zeros(len(which)), 0
        rollout_at, steps = np.zeros((2, len(tables)), np.int64)
        busy, deals = np.zeros(len(tables), bool), roots["deals"][which]
        while started < len(which) or busy.any():
            if time.monotonic() > deadline:
                raise TimeoutError
            rows = np.flatnonzero(busy)
            if started < len(which) and len(rows) <= len(tables) * 3 // 4:
                rows = np.flatnonzero(~busy)[: len(which) - started]
                new = rollout_at[rows] = np.arange(started, started + len(rows))
                started += len(rows)
                self._set_up(rows, roots, which[new], origins[new])
                busy[rows], steps[rows] = True, 0
                tables.step(rows, moves[new], skip_forced=True)
            elif isinstance(self._bot, RuleBot):
                play_on(tables, rows, [self._bot], np.zeros((len(rows), self.variant.players), np.int64), STRIDE)
                steps[rows] += STRIDE
            else:
                tables.step(rows, self._bot.choose(tables, rows), skip_forced=True)
                steps[rows] += 1
            next_deal = tables.states["deals"][rows] != deals[rollout_at[rows]]
            if len(ended := rows[tables.over(rows) | next_deal | (steps[rows] >= MOST_STEPS)]):
                busy[ended] = False
                seats = roots["actor"][which[rollout_at[ended]]]
                values[rollout_at[ended]] = self._standing(ended)[np.arange(len(ended)), seats]
        return values

    def _set_up(self, rows: Rows, roots: Records, which: Ints, origins: Ints) -> None:
        tables = self._tables
        # As bytes, which NumPy copies many times faster than fields.
        whole = np.dtype((np.void, roots.itemsize))
        tables.states.view(np.uint8).view(whole)[rows] = roots.view(np.uint8).view(whole)[which]
        tables.games_started[rows] += 1
        tables.redeal(rows, tables.actors(rows), origins)
        if guess := guesser_of(tables.game):
            guess(tables.states, rows)

    def _standing(self, rows: Rows) -> Floats:
        """By seat, higher for better. Only differences between the moves of one position mean anything."""
        game, states, players = self.variant.game, self._tables.states, self.variant.players
        are_penalties = game.has_penalty_points or self.variant.options.has_penalty_points
        if are_penalties or self.variant.options.plays_for_points:
            scores = states["scores"][rows, :players] * (-1.0 if are_penalties else 1.0)
            ahead: Floats = scores - scores.mean(axis=1, keepdims=True)
            return ahead
        if game.shapes_rewards:
            return np.array(states["training_rewards"][rows, :players], np.float64)
        if game.pay:
            return self._tables.payoffs(rows)
        # The whole finishing order says more about a move than the one place that pays.
        places = states["places"][rows, :players]
        beaten: Floats = np.sign(places[:, None, :] - places[:, :, None]).sum(axis=2) / (players - 1)
        return self._tables.payoffs(rows) + beaten
