"""A game in which all seats choose at once, as a PettingZoo parallel environment."""

from functools import cached_property
from typing import Any

from pettingzoo import ParallelEnv

from kortspill.common.errors import IllegalMoveError, KortspillError
from kortspill.envs.adapters.seated import SeatedEnv
from kortspill.envs.adapters.spaces import checked_action
from kortspill.envs.engine.tables import Tables
from kortspill.envs.views.view import Observation

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class SimultaneousEnv(SeatedEnv, ParallelEnv[str, Observation, int]):
    """A step is one turn. A seat that is out stays among the agents until the end, and its action is ignored."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        """Deal from this seed, or without one the next game of the last seed."""
        self._tables.reset(seed)
        self.agents = self.possible_agents.copy()
        return self._show(), self._infos()

    def step(
        self, actions: dict[str, int]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play one turn, given each agent's move number."""
        tables = self._tables.dealt()
        if not self.agents:
            raise KortspillError("The game is over. Call reset() for another.")
        for agent in actions:
            self._seat(agent)
        moves = {}
        for agent, seat in self._seats.items():
            if (mask := self._shown_to(seat).mask(0, seat)).any():
                try:
                    moves[seat] = checked_action(tables.game, actions.get(agent), mask)
                except IllegalMoveError as error:
                    raise IllegalMoveError(f"For {agent}: {error}") from None
        while moves and not tables.states[0]["over"]:
            if tables.actor(0) not in moves:
                raise KortspillError(f"{tables.game.name} is simultaneous, so a turn must ask each seat once.")
            tables.step(tables.rows, moves.pop(tables.actor(0)))
        if tables.states[0]["over"]:
            self.agents = []
        return self._show(), *self._outcome(), self._infos()

    def observe(self, agent: str) -> Observation:
        """The agent's `observation` and `action_mask`."""
        observation = super().observe(agent)
        # A learner must be able to sample an action for each live agent, also for one that is out.
        observation["action_mask"][0] |= bool(self.agents) and not observation["action_mask"].any()
        return observation

    @cached_property
    def _asked(self) -> Tables:
        return Tables(self._tables.variant, 1)

    def _shown_to(self, seat: int) -> Tables:
        """The table as it will look when this seat is asked, which the others' secret moves do not change."""
        tables = self._tables.dealt()
        if tables.states[0]["over"]:
            return tables
        asked = self._asked
        asked.states[:] = tables.states
        asked.states["turn"] = asked.states["actor"] = seat
        asked.refresh(asked.rows)
        return asked if asked.masks.any() else tables

    def _show(self) -> Observations:
        if self.render_mode == "human":
            self.render()
        return {agent: self.observe(agent) for agent in self.possible_agents}
