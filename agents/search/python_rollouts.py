"""The search for a bot that compiled code cannot call. It runs the same race, with many rollouts side by side."""

import contextlib
import math
import time
from typing import Any

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.agents.search import race as racing
from kortspill.agents.search.budget import Budget
from kortspill.agents.search.core import CONVINCING, MOST_STEPS
from kortspill.agents.search.game_rules import guess_kernel, score_kernel
from kortspill.agents.search.searcher import ENTRANT, RACE
from kortspill.envs.engine.seeds import origins
from kortspill.envs.engine.tables import Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.rulekit.rng import next_uint32
from kortspill.envs.spec import Floats, Ints, Mask
from kortspill.envs.spec.records import Records

# The rollouts that go side by side, unless so few would not try each move once.
AT_ONCE = 128


def search_in_python(bot: Bot, budget: Budget, root: Tables, mask: Mask, base: int, rng: Ints) -> int:
    """`root` has one table."""
    start, seconds = time.monotonic(), budget.seconds or math.inf
    rng, race = rng.copy(), np.zeros(1, RACE)[0]
    entrants: Any = np.zeros(len(mask), ENTRANT)
    words = np.array([next_uint32(rng), next_uint32(rng)])
    race.convincing = CONVINCING
    racing.enter(race, entrants, base, mask, racing.roles_of(bot.game), mask, np.zeros(len(mask)))
    racing.make_room(race, entrants, budget.challengers, rng)
    with contextlib.suppress(TimeoutError):
        while racing.is_open(race, entrants) and (room := (budget.rollouts - race.rollouts) // race.count):
            most = max(min(AT_ONCE // race.count, race.redeals), racing.FEWEST_REDEALS)
            numbers, moves = race.redeals + np.arange(min(most, room)), entrants["move"][: race.count]
            redeals = origins(words, np.repeat(numbers, len(moves)))
            scores = roll_out(bot, root.variant, root.states, np.tile(moves, len(numbers)), redeals, start + seconds)
            for of_redeal in scores.reshape(len(numbers), -1):
                entrants["score"][: race.count] = of_redeal
                racing.add_redeal(race, entrants)
            racing.thin(race, entrants, max(race.rollouts / budget.rollouts, (time.monotonic() - start) / seconds))
    return int(racing.winner(race, entrants))


def roll_out(bot: Bot, variant: Variant, root: Records, moves: Ints, redeals: Ints, deadline: float) -> Floats:
    """The mover's score for each move, on the redeal with that origin. Raises TimeoutError past the deadline."""
    tables, seat, deals = Tables(variant, len(moves)), int(root[0].actor), root[0].deals
    rows = tables.rows
    # As bytes, which NumPy copies many times faster than fields.
    tables.states.view(np.uint8).reshape(len(rows), -1)[:] = root.view(np.uint8)
    tables.games_started += 1
    tables.redeal(rows, tables.actors(rows), redeals)
    guess_kernel(tables.game)(tables.states, rows)
    tables.refresh(rows)
    for _ in range(MOST_STEPS):
        tables.step(rows, moves, skip_forced=True)
        rows = rows[~tables.over(rows) & (tables.states["deals"][rows] == deals)]
        if not len(rows):
            break
        if time.monotonic() > deadline:
            raise TimeoutError
        moves = bot.choose(tables, rows)
    scores = np.zeros((len(tables), variant.players))
    for row in tables.rows:
        score_kernel(tables.game)(tables.states, tables.rows[row : row + 1], seat, True, scores[row:])
    return scores[:, 0]
