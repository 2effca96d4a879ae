"""The games as training sees them: its own deals, forced moves skipped, and rewards shaped for learning."""

import contextlib
from typing import NamedTuple

import numpy as np

from kortspill.envs.adapters.batch import BatchEnv, Step
from kortspill.envs.dice import TRAINING
from kortspill.envs.errors import KortspillError
from kortspill.envs.records import Floats
from kortspill.envs.tables import Policy, Rows
from kortspill.envs.variant import Variant
from kortspill.training.config import PpoConfig


class Teaching(NamedTuple):
    teacher: Policy
    at_home: float
    at_other_tables: float


class TrainingEnv(BatchEnv):
    def __init__(self, variant: Variant, games: int, config: PpoConfig) -> None:
        super().__init__(variant, games, skip_forced=True, purpose=TRAINING)
        self._config = config

    def _advance(self, actions: Rows, out: Step) -> None:
        tables, states = self._tables, self._tables.states
        deals, late = states["deals"].copy(), tables.rows[states["turns"] >= self._config.patience]
        late_movers = tables.actors(late)
        super()._advance(actions, out)
        if tables.game.shapes_rewards:
            out.done[:] |= states["deals"] != deals
            out.rewards[:] = states["training_rewards"][:, : self.players]
            states["training_rewards"] = 0
        out.rewards[late, late_movers] -= self._config.stall_cost

    def advice(self, teacher: Policy) -> Rows:
        return teacher.choose(self._tables, self._tables.rows)


class MixedTables:
    """Games at several player counts as one batch, with rewards padded to the most seats."""

    def __init__(self, variant: Variant, config: PpoConfig, seed: int) -> None:
        others = _other_tables(variant)
        each = int(config.other_table_games * config.games / max(len(others), 1))
        envs = [TrainingEnv(other, each, config) for other in others if each]
        envs.insert(0, TrainingEnv(variant, config.games - each * len(envs), config))
        stops = np.cumsum([env.num_envs for env in envs])
        self._parts = [
            (env, slice(stop - env.num_envs, stop), env.reset(seed)) for env, stop in zip(envs, stops, strict=True)
        ]

    def first_step(self) -> Step:
        seats = max(env.players for env, _, _ in self._parts)
        steps = [step._replace(rewards=np.zeros((env.num_envs, seats), np.float32)) for env, _, step in self._parts]
        return Step._make(map(np.concatenate, zip(*steps, strict=True)))

    def advice(self, teaching: Teaching, moves: Rows, weights: Floats) -> None:
        """Write the teacher's moves, and how much each counts."""
        for index, (env, rows, _) in enumerate(self._parts):
            if weight := teaching.at_other_tables if index else teaching.at_home:
                moves[rows], weights[rows] = env.advice(teaching.teacher), weight

    def step(self, actions: Rows, out: Step) -> None:
        for env, rows, own in self._parts:
            env.step(actions[rows], out=Step._make(part[rows] for part in out)._replace(rewards=own.rewards))
            out.rewards[rows, : env.players] = own.rewards


def _other_tables(variant: Variant) -> list[Variant]:
    """The smallest and the largest table, where the house rules allow them."""
    others = []
    for players in sorted({variant.game.players[0], variant.game.players[-1]} - {variant.players}):
        with contextlib.suppress(KortspillError):
            others.append(Variant.of(variant.game, players, variant.rules))
    return others
