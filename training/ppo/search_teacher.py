"""Expert iteration: a search over the network that is learning, as that network's teacher."""

import numpy as np

from kortspill.agents.neural.compiled.forward import ForwardPass
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.restraint import restrained_masks
from kortspill.agents.search.budget import Budget
from kortspill.agents.search.searcher import Network, Searcher
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.spec import Floats
from kortspill.training.config.schema import TrainConfig


class SearchTeacher:
    listens = False

    def __init__(self, config: TrainConfig, metadata: BotMetadata, weights: dict[str, Floats]) -> None:
        self._metadata, self.forward = metadata, ForwardPass(metadata.layers, metadata.shapes, weights)
        game, games = metadata.variant.game, config.ppo.games
        self._searcher = Searcher(game, Network(metadata, self.forward), Budget(config.search.rollouts))
        # By game. They are spread out, so that each kind of table has its share.
        self.weights = np.zeros(games, np.float32)
        count = max(round(config.search.games * games), 1)
        self.weights[(2 * np.arange(count) + 1) * games // (2 * count)] = config.search.weight

    def choose(self, tables: Tables, rows: Rows) -> Rows:
        """Among the moves that the network is offered. The search redeals before it plays on from a state."""
        metadata, states = self._metadata, tables.states
        masks = restrained_masks(tables, rows) if metadata.restrained else tables.masks[rows]
        observations = tables.observe(rows, tables.actors(rows), metadata.layout)
        logits, _ = self.forward(observations, np.ascontiguousarray(masks[:, : len(metadata.moves)]))
        moves: Rows = logits.argmax(axis=1)
        for index in np.flatnonzero(masks.sum(axis=1) > 1):
            state = states[rows[index] :][:1]
            moves[index] = self._searcher.move(state, masks[index], int(moves[index]), state["bot_rng"][0])
        return moves

    def see_end(self, tables: Tables, rows: Rows, seats: Rows) -> None:
        return
