"""What the two PettingZoo environments share: one table, with an agent in each seat."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import Space

from kortspill.common.errors import KortspillError, unknown
from kortspill.envs.adapters import spaces
from kortspill.envs.adapters.full_state import HasFullState
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.tables import Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.hosting import manners
from kortspill.envs.spec.records import Floats
from kortspill.envs.views.events import Event
from kortspill.envs.views.view import Observation, View, write_view


class SeatedEnv(HasFullState):
    """All seats end together, with the payoff as their only reward."""

    metadata: dict[str, Any]
    _tables: LoggedTables

    def __init__(self, variant: Variant, render_mode: str | None = None, env_version: int | None = None) -> None:
        game, shown = variant.game, variant.spaces(env_version)
        self.env_version, name = shown.version, f"{game.name}_v{shown.version}"
        self.metadata = {"name": name, "render_modes": spaces.RENDER_MODES, "is_parallelizable": False}
        self.render_mode = spaces.checked_render_mode(render_mode)
        self.action_names, self.moves = spaces.moves_in(game, shown)
        self.possible_agents = [f"player_{seat}" for seat in range(variant.players)]
        self.observation_spaces = {agent: spaces.masked_space(shown) for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.move_space(shown) for agent in self.possible_agents}
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._alone = [np.array([seat], np.int64) for seat in range(variant.players)]
        self._no_rewards, self._for_nobody = dict.fromkeys(self._seats, 0.0), dict.fromkeys(self._seats, False)
        self._tables = LoggedTables(variant, 1)

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Observation:
        """The agent's `observation` and `action_mask`."""
        seat = self._seat(agent)
        tables = self._shown_to(seat)
        _, layout, moves = tables.game.spaces[self.env_version]
        features = tables.observe(tables.rows, self._alone[seat], layout)[0]
        return {"observation": features, "action_mask": tables.mask(0, seat)[:moves]}

    def state(self) -> Floats:
        """All of the game, hidden cards too, for a centralised critic. No agent may act on it."""
        state: Floats = self._full_state.of(self._tables.dealt())[0]
        return state

    def view(self, agent: str) -> View:
        """All that this agent knows, as JSON. It can be had at any time, also after the end."""
        seat = self._seat(agent)
        return write_view(self._shown_to(seat), 0, seat)

    def events(self, agent: str, since: int = 0) -> list[Event]:
        """What this agent has seen of the game, in order, as JSON. `since` is how many of them to leave out."""
        return spaces.events_of(self._tables, self._seat(agent), since)

    def report(self, agent: str, *, slips: str | Iterable[str] = (), reaction: float | None = None) -> None:
        """Mark the agent as a person for this game, and report the slips of its next turn and its reaction time."""
        manners.report(self._tables.dealt(), self._seat(agent), slips, reaction)

    def render(self) -> str | None:
        """The table as the seat that acts next sees it."""
        tables = self._tables.dealt()
        return spaces.render(tables.game, self.view(self.possible_agents[tables.actor(0)]), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _shown_to(self, seat: int) -> Tables:
        return self._tables.dealt()

    def _outcome(self) -> tuple[dict[str, float], dict[str, bool], dict[str, bool]]:
        """The rewards, terminations and truncations."""
        tables, agents = self._tables, self.possible_agents
        if not tables.states["over"].item():
            return self._no_rewards.copy(), self._for_nobody.copy(), self._for_nobody.copy()
        capped = bool(tables.states["capped"].item())
        rewards = dict(zip(agents, tables.payoffs(tables.rows)[0].tolist(), strict=True))
        return rewards, dict.fromkeys(agents, not capped), dict.fromkeys(agents, capped)

    def _infos(self) -> dict[str, dict[str, Any]]:
        info = self._tables.info(0)
        infos = {}
        for agent in self.possible_agents:
            # A copy for each, so that a change to one reaches no other.
            own = infos[agent] = info.copy()
            for name, value in info.items():
                if isinstance(value, (list, dict)):
                    own[name] = value.copy()
        return infos

    def _seat(self, agent: str) -> int:
        if agent not in self._seats:
            raise KortspillError(unknown("agent", agent, self._seats))
        return self._seats[agent]
