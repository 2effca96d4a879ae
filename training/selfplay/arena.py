"""A worker's games: all the run's tables as one batch, with forced moves skipped and rewards shaped for learning."""

import contextlib
import logging
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.restraint import observe_restrained
from kortspill.common.errors import KortspillError
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.seeds import TRAINING, origins, seed_words
from kortspill.envs.engine.tables import Policy, Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import Floats, Mask
from kortspill.envs.spec.features import Layout
from kortspill.training.config.schema import TrainConfig
from kortspill.training.selfplay.family_tables import tables_of_families
from kortspill.training.selfplay.league import SELF, League
from kortspill.training.selfplay.saved_games import load_games, save_games
from kortspill.training.state import State

Flags = NDArray[np.bool_]

log = logging.getLogger("kortspill")


class Arena:
    """`games` arguments are rising game numbers. Against an opponent, the learner has one seat and it has the rest."""

    def __init__(self, config: TrainConfig, metadata: BotMetadata, league: League) -> None:
        self._config, self._league = config.ppo, league
        self.layout, self.moves = metadata.layout, len(metadata.moves)
        variants = config.variants()
        self.game, self._restrained = variants[0].game, metadata.restrained
        others = [] if config.any_rules else _other_variants(variants, metadata)
        each = int(config.ppo.other_table_games * config.ppo.games / max(len(others), 1))
        self.home_games = config.ppo.games - each * len(others)
        drawn = min(round(config.ppo.family_games * config.ppo.games), config.ppo.games - 1) * config.any_rules
        self._families = tables_of_families(self.game, drawn) if drawn else []
        shares = np.repeat(np.arange(len(variants)), config.shares())
        counts = np.bincount(np.resize(shares, self.home_games - drawn)).tolist()
        self._tables = [*map(Tables, variants, counts), *self._families, *(Tables(one, each) for one in others if each)]
        self._starts = np.cumsum([0, *map(len, self._tables)])
        self.most_players = max(tables.variant.players for tables in self._tables)
        self.games = np.arange(config.ppo.games)
        # For each game: who acts, the opponent, and the learner's seat against it.
        self.actors, self.opponents, self.own_seats = self._seating = np.zeros((3, len(self.games)), np.int64)
        self._forgetful, self._kept = _forgetting(self.layout, config)
        self._decisions = self._episodes = self._finished = self._capped = 0
        self._listeners: dict[int, Policy] = {}
        for opponent, policy in league.policies.items():
            self.admit(policy, opponent)

    def admit(self, policy: Policy, opponent: int = SELF) -> None:
        """Keep events if this policy listens. SELF is a teacher at the learner's seats. Call it before any deal."""
        if policy.listens:
            self._listeners[opponent] = policy
            self._tables = [LoggedTables(tables.variant, len(tables)) for tables in self._tables]

    def begin_update(self, random: np.random.Generator) -> None:
        """Call this first. All chance outside the games' own comes from `random`, so no generator need be saved."""
        self._random = random
        self._league.feature(random)
        if not self._tables[0].games_started[0]:
            words = seed_words(int(random.integers(2**63)), TRAINING)
            for tables, rows, span in self._parts(self.games):
                tables.start(rows, origins(words, self.games[span]))
                self._seat(self.games[span], tables)
                self.actors[span] = tables.actors(rows)

    def learner_acts(self) -> Flags:
        acts: Flags = (self.opponents == SELF) | (self.actors == self.own_seats)
        return acts

    def observe(self, games: Rows, observations: Floats, masks: Mask) -> None:
        """Write what the acting seats see."""
        for tables, rows, span in self._parts(games):
            if self._restrained:
                masks[span] = observe_restrained(tables, rows, self.layout, observations[span])[:, : self.moves]
            else:
                tables.observe(rows, self.actors[games[span]], self.layout, observations[span])
                masks[span] = tables.masks[rows, : self.moves]
        forgetful = np.flatnonzero(self._forgetful[games])
        observations[forgetful] *= self._kept[games[forgetful]]

    def ask(self, policy: Policy, games: Rows) -> Rows:
        moves = np.empty(len(games), np.int64)
        for tables, rows, span in self._parts(games):
            moves[span] = policy.choose(tables, rows)
        return moves

    def ask_opponents(self, games: Rows) -> Rows:
        moves, opponents = np.empty(len(games), np.int64), self.opponents[games]
        for opponent in set(opponents.tolist()):
            moves[opponents == opponent] = self.ask(self._league.policies[opponent], games[opponents == opponent])
        return moves

    def step(self, games: Rows, moves: Rows) -> tuple[Floats, Flags]:
        """Return the rewards by seat, and whether an episode ended. A finished game is dealt again at once."""
        rewards, done = np.zeros((len(games), self.most_players), np.float32), np.zeros(len(games), bool)
        for tables, rows, span in self._parts(games):
            self._step(tables, rows, games[span], moves[span], rewards[span, : tables.variant.players], done[span])
        self._decisions += len(games)
        self._episodes += int(done.sum())
        return rewards, done

    def _step(self, tables: Tables, rows: Rows, games: Rows, moves: Rows, rewards: Floats, done: Flags) -> None:
        states = tables.states
        deals, late = states["deals"][rows], np.flatnonzero(states["turns"][rows] >= self._config.patience)
        tables.step(rows, moves, skip_forced=True)
        done[:] = tables.over(rows)
        ended = np.flatnonzero(done)
        rewards[ended] = tables.payoffs(rows[ended])
        self._league.record(self.opponents[games[ended]], rewards[ended, self.own_seats[games[ended]]])
        self._finished += len(ended)
        self._capped += int(states["capped"][rows[ended]].sum())
        if self.game.shapes_rewards:
            done |= states["deals"][rows] != deals
            rewards[:] = states["training_rewards"][rows, : tables.variant.players]
            states["training_rewards"][rows] = 0
        rewards[late, self.actors[games[late]]] -= self._config.stall_cost
        if len(ended):
            self._tell_listeners(tables, rows[ended], games[ended])
            tables.start_next(rows[ended])
            self._seat(games[ended], tables)
        self.actors[games] = tables.actors(rows)

    def _tell_listeners(self, tables: Tables, rows: Rows, games: Rows) -> None:
        for opponent, policy in self._listeners.items():
            for seat in range(tables.variant.players):
                is_seated = np.where(self.own_seats[games] == seat, SELF, self.opponents[games]) == opponent
                policy.see_end(tables, rows[is_seated], np.full(is_seated.sum(), seat))

    def _seat(self, games: Rows, tables: Tables) -> None:
        self.opponents[games] = self._league.draw(len(games), self._random)
        self.own_seats[games] = self._random.integers(tables.variant.players, size=len(games))

    def _parts(self, games: Rows) -> Iterator[tuple[Tables, Rows, slice]]:
        """For each variant: its tables, its rows among these games, and where those stand in `games`."""
        bounds = games.searchsorted(self._starts).tolist()
        for tables, first, start, stop in zip(self._tables, self._starts, bounds, bounds[1:], strict=False):
            if start < stop:
                yield tables, games[start:stop] - first, slice(start, stop)

    def review(self) -> dict[str, float]:
        """For the curves: how the games have gone since the last call."""
        ratios = {
            "games/decisions_per_game": (self._decisions, self._episodes),
            "games/capped": (self._capped, self._finished),
        }
        means = {name: total / count for name, (total, count) in ratios.items() if count}
        self._decisions = self._episodes = self._finished = self._capped = 0
        return means

    def state(self) -> State:
        if not self._tables[0].games_started[0]:
            return {}
        draws = {"draws": [tables.draws for tables in self._families]} if self._families else {}
        return {**save_games(self._tables), "seating": self._seating, **draws}

    def restore(self, state: State) -> None:
        if state and load_games(state, self._tables):
            self._seating[:] = state["seating"]
            for tables, draws in zip(self._families, state.get("draws", ()), strict=True):
                tables.restore_draws(draws)
            # A bot whose share has been set to 0 is no longer there.
            self.opponents[~np.isin(self.opponents, list(self._league.policies))] = SELF
        elif state:
            log.warning(
                "The run's unfinished games no longer fit the game's version, the tables or the opponents, so new "
                "ones are dealt. All that the bot has learned is kept."
            )


def _other_variants(variants: list[Variant], metadata: BotMetadata) -> list[Variant]:
    """The smallest and the largest table, that the house rules and the bot's spaces allow, unless the run has them."""
    game, possible = variants[0].game, []
    for players in game.players:
        with contextlib.suppress(KortspillError):
            variant = Variant.of(game, players, variants[0].rules)
            variant.spaces(metadata.env_version)
            possible.append(variant)
    ends = {one.players: one for one in (possible[0], possible[-1])}
    return [variant for players, variant in ends.items() if all(players != one.players for one in variants)]


def _forgetting(layout: Layout, config: TrainConfig) -> tuple[Flags, Floats]:
    """Which games are forgetful, and factors that blank all memories in half of those and some in the rest."""
    games, random = config.ppo.games, np.random.default_rng(config.seed)
    forgetful, kept = np.zeros(games, bool), np.ones((games, layout.size), np.float32)
    for number, game in enumerate(random.permutation(games)[: round(config.ppo.forgetful_games * games)]):
        forgetful[game], kept[game] = True, layout.kept(int(random.integers(2**30)) if number % 2 else -1)
    return forgetful, kept
