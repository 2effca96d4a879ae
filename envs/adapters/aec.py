"""One game as a PettingZoo AEC environment."""

from typing import Any

from pettingzoo import AECEnv

from kortspill.common.errors import KortspillError
from kortspill.envs.adapters.seated import SeatedEnv
from kortspill.envs.adapters.spaces import checked_action
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.hosting import manners
from kortspill.envs.views.view import Observation


class CardGameEnv(SeatedEnv, AECEnv[str, Observation, int | None]):
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal from this seed, or without one the next game of the last seed."""
        self._tables.reset(seed)
        self.agents = self.possible_agents.copy()
        self._follow_table()

    @classmethod
    def at(cls, tables: LoggedTables, render_mode: str | None, env_version: int | None) -> "CardGameEnv":
        """An environment that goes on with this table's game."""
        env = cls(tables.variant, render_mode, env_version)
        env._tables, env.agents = tables, env.possible_agents.copy()
        env._follow_table()
        return env

    def step(self, action: int | None) -> None:
        """Make the move with this number for `agent_selection`, or pass None once the game has ended."""
        tables = self._tables.dealt()
        if not self.agents:
            raise KortspillError("The game is over. Call reset() for another.")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        tables.step(tables.rows, checked_action(tables.game, action, tables.masks[0], tables.states[0]))
        self._follow_table()

    def speak(self, agent: str, words: int) -> int:
        """Report that a person said so many words. Return the penalty that it takes at once."""
        return self._charged(manners.speak(self._tables.dealt(), self._seat(agent), words))

    def notice(self, agent: str) -> int:
        """Report that a person pointed out this agent's slip. Return the penalty: 0 if there is none, or too late."""
        return self._charged(manners.notice(self._tables.dealt(), self._seat(agent)))

    def _charged(self, cards: int) -> int:
        if cards:
            self._follow_table()
        return cards

    def _follow_table(self) -> None:
        self.agent_selection = self.possible_agents[self._tables.actor(0)]
        self.infos = self._infos()
        self.rewards, self.terminations, self.truncations = self._outcome()
        self._cumulative_rewards = self.rewards.copy()
        if self.render_mode == "human":
            self.render()
