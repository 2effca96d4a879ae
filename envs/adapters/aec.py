"""One game as a PettingZoo AEC environment."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from kortspill.envs import conduct
from kortspill.envs.adapters.spaces import (
    RENDER_MODES,
    checked_action,
    checked_render_mode,
    masked_space,
    move_space,
    render,
)
from kortspill.envs.errors import KortspillError, unknown
from kortspill.envs.tables import Tables
from kortspill.envs.variant import Variant
from kortspill.envs.views import Observation, View, write_view


class CardGameEnv(AECEnv[str, Observation, int | None]):
    """All seats end together, with the payoff as their only reward."""

    def __init__(self, variant: Variant, render_mode: str | None = None) -> None:
        game = variant.game
        self.metadata = {"name": f"{game.name}_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.render_mode = checked_render_mode(render_mode)
        self.action_names = list(game.moves.names)
        self.possible_agents = [f"player_{seat}" for seat in range(variant.players)]
        self.observation_spaces = {agent: masked_space(game) for agent in self.possible_agents}
        self.action_spaces = {agent: move_space(game) for agent in self.possible_agents}
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._tables = Tables(variant, 1)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal from this seed, or without one the next game of the last seed."""
        self._tables.reset(seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self._follow_table()

    def step(self, action: int | None) -> None:
        tables = self._tables.dealt()
        if not self.agents:
            raise KortspillError("The game is over. Call reset() for another.")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        tables.step(tables.rows, checked_action(tables.game, action, tables.masks[0]))
        self._follow_table()

    def observe(self, agent: str) -> Observation:
        tables, seat = self._tables.dealt(), self._seat(agent)
        features = tables.observe(tables.rows, np.array([seat], np.int64))[0]
        return {"observation": features, "action_mask": tables.mask(0, seat)}

    def view(self, agent: str) -> View:
        """All that this agent knows, as JSON. It can be had at any time, also after the end."""
        return write_view(self._tables.dealt(), 0, self._seat(agent))

    def report(self, agent: str, *, missed: str | Iterable[str] = (), reaction: float | None = None) -> None:
        """Mark the agent as a person for this game, and report the slips of its next move and its reaction time."""
        conduct.report(self._tables.dealt().states[0], self._seat(agent), missed, reaction)

    def notice(self, agent: str) -> int:
        """Report that a person pointed out this agent's slip. Return the penalty: 0 if there is none, or too late."""
        cards = conduct.notice(self._tables.dealt(), 0, self._seat(agent))
        if cards:
            self._follow_table()
        return cards

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        return render(self._tables.dealt().game, self.view(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_table(self) -> None:
        tables = self._tables
        s = tables.states[0]
        self.agent_selection = self.possible_agents[s["actor"]]
        self.infos = {agent: tables.info(0) for agent in self.agents}
        if s["over"]:
            self.rewards = dict(zip(self.agents, tables.payoffs(tables.rows)[0].tolist(), strict=True))
            self._accumulate_rewards()
            (self.truncations if s["capped"] else self.terminations).update(dict.fromkeys(self.agents, True))
        if self.render_mode == "human":
            self.render()

    def _seat(self, agent: str) -> int:
        if agent not in self._seats:
            raise KortspillError(unknown("agent", agent, self._seats))
        return self._seats[agent]
