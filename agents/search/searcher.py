"""The compiled search, with a strategy or a network in its rollouts."""

import time
from dataclasses import astuple
from typing import Any, NamedTuple, cast

import numba
import numpy as np

from kortspill.agents.heuristic.bot import kernel_of, strategies
from kortspill.agents.neural.choice import DRAWS
from kortspill.agents.neural.compiled.forward import ForwardPass
from kortspill.agents.neural.compiled.program import PORTS, STEP
from kortspill.agents.neural.compiled.vectors import aligned_zeros
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.restraint import narrow_kernel
from kortspill.agents.search.budget import Budget
from kortspill.agents.search.core import NUMBERS, ORIGIN, Progress, Settings, duel_gain
from kortspill.agents.search.game_rules import guess_kernel, score_kernel
from kortspill.agents.search.python_host import Space, network_kernel, search
from kortspill.agents.search.race import Entrant, Race, roles_of, winner
from kortspill.envs.engine.encoder import plan_for
from kortspill.envs.engine.kernels import kernels_of
from kortspill.envs.jit.callers import compile_for_space
from kortspill.envs.jit.compiler import Kernel
from kortspill.envs.spec import MAX_SEATS, NONE, Game, Ints, Mask
from kortspill.envs.spec.records import CELL, Records, blank, dtype_of_numbers

# The rollouts of one call, so that Ctrl-C answers.
MOST_IN_A_CALL = 2048
SETTINGS, PROGRESS, RACE, ENTRANT = map(dtype_of_numbers, (Settings, Progress, Race, Entrant))
NO_NETWORK = np.zeros(0, STEP), np.zeros(0, np.uint32), np.zeros(0, np.float32), np.zeros(len(PORTS), np.int64)

_kernels: dict[Game, Kernel] = {}


class Network(NamedTuple):
    metadata: BotMetadata
    forward: ForwardPass  # with the value, if the network has one


class Searcher:
    """`state` is one record, `mask` its actor's moves and `rng` a generator, and none is changed.

    Several threads may use it at once.
    """

    def __init__(self, game: Game, player: Network | str, budget: Budget) -> None:
        self._game, self._seconds, self._roles = game, budget.seconds, roles_of(game)
        self._network = player if isinstance(player, Network) else None
        self.settings = budget.settings(game, self._network.metadata if self._network else 0)
        kernels, strategy = kernels_of(game), strategies(game)[player if isinstance(player, str) else "random"]
        self._called: dict[str, Any] = {
            "redeal_kernel": kernels.redeal,
            "guess_kernel": guess_kernel(game),
            "mask_kernel": kernels.mask,
            "step_kernel": kernels.step,
            "know_kernel": kernels.know,
            "choose_kernel": kernel_of(game, strategy),
            "narrow_kernel": narrow_kernel(game),
            "encode_kernel": kernels.encode,
            "network_kernel": network_kernel(),
            "score_kernel": score_kernel(game),
        }
        if game not in _kernels:
            space = self._space(blank(game.state), self._roles, np.zeros(ORIGIN, np.int64))
            _kernels[game] = compile_for_space(search, space, (*[numba.int64] * 3, numba.float64), game.name)

    def move(self, state: Records, mask: Mask, base: int, rng: Ints) -> int:
        space = self.race(state, mask, base, NONE, rng)
        return int(winner(space.race[0], list(space.entrants[: space.race[0].count])))

    def gain(self, state: Records, mask: Mask, move: int, other: int, rng: Ints) -> float:
        """What the other move gains over this one, or 0 if that may well be luck."""
        return float(duel_gain(cast("Any", self.race(state, mask, move, other, rng))))

    def race(self, state: Records, mask: Mask, first: int, second: int, rng: Ints) -> Space:
        """The working space as the race leaves it."""
        start = time.monotonic()
        space, kernel = self._space(state, mask, rng), _kernels[self._game]
        rollouts, spent = 1 if self._seconds else MOST_IN_A_CALL, 0.0
        while spent < 1 and kernel(space, first, second, rollouts, spent):
            first = second = NONE
            spent = (time.monotonic() - start) / self._seconds if self._seconds else 0.0
        return space

    def _space(self, state: Records, mask: Mask, rng: Ints) -> Space:
        size, moves = state.itemsize, len(mask)
        position, root, redealt = np.zeros((3, -(-(size + moves) // 8)), np.int64)
        cells, numbers, reals = position.view(np.int8), np.zeros(NUMBERS, np.int64), np.zeros(max(moves, MAX_SEATS))
        cells[:size], cells[size : size + moves], numbers[:ORIGIN] = state.view(np.int8), mask, rng
        states, knowledge = cells[:size].view(state.dtype), blank(self._game.knowledge)
        states["event_log"], players = 0, max(int(states[0].players), 2)
        return Space(
            **self._called,
            settings=np.array([astuple(self.settings)], SETTINGS),
            progress=np.zeros(1, PROGRESS),
            race=np.zeros(1, RACE),
            entrants=np.zeros(moves + 1, ENTRANT),
            position=position,
            root=root,
            redealt=redealt,
            mask=cells[size : size + moves],
            roles=self._roles,
            allowed=np.zeros(moves, np.int8),
            logits=np.zeros(moves, np.float32),
            numbers=numbers,
            draws=np.zeros(DRAWS),
            reals=reals,
            states=states,
            masks=cells[None, size : size + moves],
            generators=numbers[None, :ORIGIN],
            origins=numbers[None, ORIGIN:],
            scores=reals[None, :players],
            row=np.zeros(1, np.int64),
            given=np.zeros(1, np.int64),
            knowledge=knowledge,
            knowledge_cells=knowledge.view(CELL),
            **self._for_network(players),
        )

    def _for_network(self, players: int) -> dict[str, Any]:
        layout, arrays, cells, facts = self._game.layout, NO_NETWORK, 0, (0, 0, 0, 0)
        if self._network:
            metadata, forward = self._network
            layout, arrays, cells = metadata.layout, forward.arrays, forward.program.cell_count
            unlearned = metadata.unlearned_moves
            facts = metadata.restrained, len(metadata.moves), unlearned.start, unlearned.stop
        return {
            **dict(zip(("plan", "entries"), plan_for(layout, players), strict=True)),
            **dict(zip(("layer_steps", "addresses", "weights", "ports"), arrays, strict=True)),
            "features": np.zeros(layout.size, np.float32),
            "values": aligned_zeros(cells),
            "network": np.array(facts, np.int64),
        }
