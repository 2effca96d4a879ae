"""`search:BOT`. It works on a table rebuilt from the seat's view, so the true cards cannot reach it."""

import contextlib
import math
import time
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from kortspill.agents.bot import Bot
from kortspill.agents.external.faults import BotError
from kortspill.agents.heuristic.bot import RuleBot, best_strategy
from kortspill.agents.search.budget import Budget
from kortspill.agents.search.race import FEWEST_REDEALS, Race
from kortspill.agents.search.rollouts import Rollouts
from kortspill.envs.engine.seeds import origins
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.rulekit.rng import next_uint32
from kortspill.envs.spec.records import Ints, Records, blank
from kortspill.envs.views.view import Position, read_view, write_view

# The budget is spent in about so many rounds, and after each the worst moves drop out.
ROUNDS = 5
# The rollouts that positions searched together may take, which bounds the memory.
ROLLOUTS_TOGETHER = 250_000


class SearchBot(Bot):
    def __init__(self, name: str, base: Bot, budget: Budget, seed: int | None) -> None:
        super().__init__(name, base.game, seed)
        self.base, self.budget, self.home, self.listens = base, budget, base.home, base.listens
        # A redeal has no past to tell, and the real one holds the other seats' secrets. So a listener sits out.
        self._in_rollouts = RuleBot(best_strategy(self.game), self.game, seed) if base.listens else base

    @property
    def quick(self) -> Bot:
        return self.base

    def untrained(self, variant: Variant) -> str | None:
        return self.base.untrained(variant)

    def reset(self) -> None:
        self.base.reset()

    def on_events(self, events: Sequence[Mapping[str, Any]]) -> None:
        self.base.on_events(events)

    def see_end(self, tables: Tables, rows: Rows, seats: Rows) -> None:
        self.base.see_end(tables, rows, seats)

    def answer(self, position: Position) -> int:
        return self._search([position], [self.base.answer(position)], _random_words(self._rng))[0]

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        moves = self.base.choose(tables, rows)
        choices = np.flatnonzero(np.count_nonzero(tables.masks[rows], axis=1) > 1)
        together = max(ROLLOUTS_TOGETHER // self.budget.rollouts, 1)
        for start in range(0, len(choices), together):
            group = choices[start : start + together]
            positions = [read_view(write_view(tables, row, tables.states[row]["actor"])) for row in rows[group]]
            # A copy of the rng: the bots then draw as they would have with no search, which keeps games comparable.
            words = _random_words(tables.states["bot_rng"][rows[group]])
            try:
                moves[group] = self._search(positions, moves[group].tolist(), words)
            except BotError as error:
                # That row was the rollout's, and none of these.
                error.row = None
                raise
        return moves

    def _search(self, positions: Sequence[Position], base_moves: Sequence[int], words: Ints) -> list[int]:
        """With a budget of time, give one position."""
        start = time.monotonic()
        rollouts = Rollouts(positions[0].variant, self._in_rollouts, len(positions) * self.budget.rollouts // ROUNDS)
        deadline = start + (self.budget.seconds or math.inf)
        races = [self._race(*arguments) for arguments in zip(positions, base_moves, words, strict=True)]
        roots = blank(self.game.state, len(positions))
        for index, position in enumerate(positions):
            roots[index] = position.tables.states[0]
        with contextlib.suppress(TimeoutError):
            while any(redeals := [self._next_redeals(race, time.monotonic() - start) for race in races]):
                _run_round(rollouts, roots, races, redeals, words, deadline)
        return [race.winner() for race in races]

    def _race(self, position: Position, base_move: int, words: Ints) -> Race:
        # A view's own list of legal moves may differ from the rules'.
        position.tables.refresh(position.tables.rows)
        legal = position.mask & position.tables.masks[0]
        is_searched = legal[base_move] and all(
            self.game.typed_moves[move].searchable for move in np.flatnonzero(position.mask).tolist()
        )
        challengers = np.flatnonzero(legal * is_searched)
        challengers = np.setdiff1d(challengers, [base_move, *self.game.by_hand_moves])
        if len(challengers) > (room := self.budget.rollouts // FEWEST_REDEALS - 1):
            challengers = np.random.default_rng(words).permutation(challengers)[:room]
        return Race(base_move, challengers)

    def _next_redeals(self, race: Race, elapsed: float) -> int:
        """Thin the race, and return how many redeals its next round gets."""
        spent = max(race.rollouts / self.budget.rollouts, elapsed / (self.budget.seconds or math.inf))
        race.thin(spent)
        if not race.is_open:
            return 0
        width = len(race.moves)
        if self.budget.seconds and not race.rollouts:
            return FEWEST_REDEALS
        # With a budget of time, the pace so far tells how many rollouts that is.
        whole = round(race.rollouts / spent) if race.rollouts else self.budget.rollouts
        return min(max(whole // ROUNDS // width, FEWEST_REDEALS), (whole - race.rollouts) // width) * (spent < 1)


def _random_words(rng: Ints) -> Ints:
    """Two words for each row of rng."""
    return np.stack([np.asarray(next_uint32(rng.T)) for _ in range(2)], axis=1)


def _run_round(
    rollouts: Rollouts, roots: Records, races: list[Race], redeals: list[int], words: Ints, deadline: float
) -> None:
    moves, redealt = [], []
    for race, count, own_words in zip(races, redeals, words, strict=True):
        moves.append(np.tile(race.moves, count))
        redealt.append(origins(own_words, np.repeat(race.redeals + np.arange(count), len(race.moves))))
    sizes = [len(own) for own in moves]
    which = np.repeat(np.arange(len(races)), sizes)
    values = rollouts.values(roots, which, np.concatenate(moves), np.concatenate(redealt), deadline)
    for race, own in zip(races, np.split(values, np.cumsum(sizes)[:-1]), strict=True):
        race.add(own.reshape(-1, len(race.moves)))
