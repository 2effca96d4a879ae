"""Whom the learner meets: itself, snapshots of its past, and fixed bots."""

from collections.abc import Sequence

import numpy as np

from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.engine.tables import Policy, Rows
from kortspill.envs.spec.records import Floats, Ints
from kortspill.training.config.schema import OpponentsConfig
from kortspill.training.distributed.process_group import ProcessGroup
from kortspill.training.state import State

# Opponents are numbered: the league's places first, and then the fixed bots.
SELF = -1
# The edge, in payoff, at which a snapshot is met e times less often than an even one.
EDGE_SCALE = 0.1
# About how many of the latest games against a snapshot make up the edge.
GAMES_REMEMBERED = 500

Weights = dict[str, Floats]


def sampling_bot(metadata: BotMetadata, weights: Weights) -> Policy:
    """It draws its moves as the learner does."""
    return TrainedBot("snapshot", metadata.model_copy(update={"temperature": 1.0}), weights)


class League:
    def __init__(self, config: OpponentsConfig, metadata: BotMetadata, bots: Sequence[Policy]) -> None:
        self._config, self._metadata = config, metadata
        self.policies = dict(enumerate(bots, config.snapshots))
        self._snapshots: list[Weights] = []
        # The learner's mean payoff of late against each opponent.
        self._edges = np.zeros(config.snapshots + len(config.bots))
        self._payoffs, self._games = self._results = np.zeros((2, len(self._edges)))
        self._featured = SELF

    def chances(self) -> Floats:
        """Of each snapshot to be met."""
        weights = np.exp(-self._edges[: len(self._snapshots)] / EDGE_SCALE)
        chances: Floats = weights / weights.sum()
        return chances

    def feature(self, random: np.random.Generator) -> None:
        """Pick the snapshot for the games that start before the next update. Few at a time keeps the batches large."""
        if self._snapshots:
            self._featured = int(random.choice(len(self._snapshots), p=self.chances()))

    def draw(self, games: int, random: np.random.Generator) -> Rows:
        """An opponent for each of these new games."""
        config, uniforms = self._config, random.random(games)
        opponents = np.where(uniforms < config.league_games, self._featured, SELF)
        against_bots = uniforms >= 1 - config.bot_games
        opponents[against_bots] = config.snapshots + random.integers(len(config.bots), size=against_bots.sum())
        return opponents

    def record(self, opponents: Ints, payoffs: Floats) -> None:
        met = opponents != SELF
        np.add.at(self._payoffs, opponents[met], payoffs[met])
        np.add.at(self._games, opponents[met], 1)

    def review(self, group: ProcessGroup) -> dict[str, float]:
        """Bring the edges up to date with the whole group's results, and return them for the curves."""
        payoffs, games = group.sum(self._results)
        self._results[:] = 0
        self._edges += (1 - np.exp(-games / GAMES_REMEMBERED)) * (payoffs / np.maximum(games, 1) - self._edges)
        edges = dict(zip(self._config.bots, self._edges[self._config.snapshots :], strict=True))
        edges = edges if self._config.bot_games else {}
        if self._snapshots:
            edges["league"] = self._edges[: len(self._snapshots)] @ self.chances()
        return {f"opponents/{name}": edge for name, edge in edges.items()}

    def add(self, weights: Weights) -> None:
        if len(self._snapshots) < self._config.snapshots:
            place = len(self._snapshots)
            self._snapshots.append(weights)
        else:
            place = int(self._edges[: len(self._snapshots)].argmax())
            self._snapshots[place] = weights
        self.policies[place], self._edges[place] = sampling_bot(self._metadata, weights), 0

    def state(self) -> State:
        return {"snapshots": self._snapshots, "edges": self._edges}

    def restore(self, state: State) -> None:
        for weights in state["snapshots"]:
            self.add(weights)
        self._edges[:] = state["edges"]
