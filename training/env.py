"""The games as training sees them: its own deals, forced moves skipped, and rewards shaped for learning."""

from kortspill.envs.adapters.batch import BatchEnv, Step
from kortspill.envs.dice import TRAINING
from kortspill.envs.tables import Rows
from kortspill.envs.variant import Variant
from kortspill.training.config import PpoConfig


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
