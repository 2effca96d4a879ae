"""The compiled loops that run any game's rules over rows of an array of states.

Each is compiled when first used. They trust their arguments: `Tables` is the border that checks them.
The kit's core calls the same loops, with one row.
"""

from functools import cache
from typing import Any

import numba
import numpy as np

from kortspill.envs.engine.encoder import ENTRY, STEP, write_features
from kortspill.envs.jit.compiler import Kernel, array_of, cached_kernel, compile_kernel, inlined, rule
from kortspill.envs.rulekit.flow import copy, fill, write_payoffs
from kortspill.envs.rulekit.log import emit
from kortspill.envs.rulekit.manners import drop_report
from kortspill.envs.rulekit.rng import seed_rng
from kortspill.envs.spec import Floats, Game, Ints, Knowledge, Mask, State
from kortspill.envs.spec.events import GAME_OVER
from kortspill.envs.spec.features import Layout
from kortspill.envs.spec.records import CELL, Records, cell_of, copy_shared, dtype_of, shown_fields

INDEXES = array_of(np.int64)
ORIGINS = array_of(np.int64, 2)
MASKS = array_of(np.int8, 2)
CELLS = array_of(CELL)
PLAN = array_of(STEP, 3), array_of(ENTRY)

NO_MOVE = -1
# Bounds the work of one call, so that Ctrl-C answers.
MOST_FORCED_MOVES = 64


@rule
def only_move(mask: Mask) -> int:
    """The one legal move, or NO_MOVE where there is a choice."""
    count, last = 0, 0
    for move in range(len(mask)):
        count += int(mask[move])
        last += int(mask[move]) * move
    return last if count == 1 else NO_MOVE


@inlined
def know_table(s: State, seat: int, k: Knowledge) -> None:
    copy_shared(s, k)
    k.seat = seat
    k.to_move = seat == s.actor and not s.over
    k.forgotten = 0


def start_loop(game: Game) -> Kernel:
    deal = game.deal

    def start(states: Records, rows: Ints, origins: Ints, template: Records) -> None:
        for index in range(len(rows)):
            s = states[rows[index]]
            event_log = s.event_log
            copy_shared(template[0], s)
            s.event_log = event_log
            copy(origins[index], s.origin)
            seed_rng(s.bot_rng, s.origin, 0)
            deal(s)

    return start


def mask_loop(game: Game) -> Kernel:
    legal = game.legal

    def mask(states: Records, rows: Ints, masks: Mask) -> None:
        for row in rows:
            fill(masks[row], 0)
            if not states[row].over:
                legal(states[row], masks[row])

    return mask


def step_loop(game: Game) -> Kernel:
    apply, legal = game.apply, game.legal

    def step(states: Records, rows: Ints, moves: Ints, masks: Mask, skip_forced: bool) -> int:
        """Return NO_MOVE, or, with nothing changed, the index of an illegal move."""
        for index in range(len(rows)):
            if not (0 <= moves[index] < masks.shape[1] and masks[rows[index], moves[index]]):
                return index
        for index in range(len(rows)):
            s, mask, move = states[rows[index]], masks[rows[index]], moves[index]
            for _ in range(1 + MOST_FORCED_MOVES):
                mover, turns = s.actor, s.turns
                apply(s, move)
                # A report holds to the end of the seat's turn.
                if s.people and (s.actor != mover or s.turns != turns):
                    drop_report(s, mover)
                fill(mask, 0)
                if s.over:
                    emit(s, GAME_OVER)
                else:
                    legal(s, mask)
                move = only_move(mask) if skip_forced else NO_MOVE
                if move == NO_MOVE:
                    break
        return NO_MOVE

    return step


def pay_loop(game: Game) -> Kernel:
    has_loser = game.has_loser

    @rule
    def pay_by_place(s: State, payoffs: Floats) -> None:
        write_payoffs(s, has_loser, payoffs)

    pay_one = game.pay or pay_by_place

    def pay(states: Records, rows: Ints, payoffs: Floats) -> None:
        for index in range(len(rows)):
            pay_one(states[rows[index]], payoffs[index])

    return pay


def know_loop(game: Game) -> Kernel:
    know_private = game.know

    def know(states: Records, rows: Ints, seats: Ints, knowledge: Records) -> None:
        for index in range(len(rows)):
            know_table(states[rows[index]], seats[index], knowledge[index])
            know_private(states[rows[index]], seats[index], knowledge[index])

    return know


def redeal_loop(game: Game) -> Kernel:
    redeal_one = game.redeal

    def redeal(states: Records, rows: Ints, seats: Ints, origins: Ints) -> None:
        for index in range(len(rows)):
            s = states[rows[index]]
            # The seat cannot know the coming shuffles either.
            copy(origins[index], s.origin)
            seed_rng(s.bot_rng, s.origin, 0)
            seed_rng(s.rng, s.origin, 1)
            redeal_one(s, seats[index])

    return redeal


def direction_cell(game: Game) -> int:
    """Of a knowledge record. In a game with no direction of play, any cell above zero serves."""
    return cell_of(game.knowledge, "direction" if "direction" in shown_fields(game.knowledge) else "players")


class Kernels:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._states = array_of(dtype_of(game.state))
        self._knowledge = array_of(dtype_of(game.knowledge))
        self._direction = direction_cell(game)
        self._quicker: dict[Layout | None, Kernel | None] = {
            spaces.layout: older.know for spaces, older in zip(game.spaces, game.older_spaces, strict=False)
        }
        self._observers: dict[Kernel, Kernel] = {}

    def _compile(self, function: Kernel, *signature: Any) -> Kernel:
        return compile_kernel(function, signature, self._game.name)

    @cached_kernel
    def start(self) -> Kernel:
        return self._compile(start_loop(self._game), self._states, INDEXES, ORIGINS, self._states)

    @cached_kernel
    def mask(self) -> Kernel:
        return self._compile(mask_loop(self._game), self._states, INDEXES, MASKS)

    @cached_kernel
    def step(self) -> Kernel:
        return self._compile(step_loop(self._game), self._states, INDEXES, INDEXES, MASKS, numba.boolean)

    @cached_kernel
    def pay(self) -> Kernel:
        return self._compile(pay_loop(self._game), self._states, INDEXES, array_of(np.float64, 2))

    @cached_kernel
    def know(self) -> Kernel:
        return self._compile(know_loop(self._game), self._states, INDEXES, INDEXES, self._knowledge)

    def observe(self, layout: Layout | None) -> Kernel:
        know = self._quicker.get(layout) or self._game.know
        if know not in self._observers:
            self._observers[know] = self._observer(know)
        return self._observers[know]

    def _observer(self, know_private: Kernel) -> Kernel:
        direction = self._direction

        def observe(
            states: Records,
            rows: Ints,
            seats: Ints,
            scratch: Records,
            cells: Ints,
            steps: Records,
            entries: Records,
            out: Floats,
        ) -> None:
            # One reused record stays in the processor's cache, where an array of them would not.
            k = scratch[0]
            for index in range(len(rows)):
                know_table(states[rows[index]], seats[index], k)
                know_private(states[rows[index]], seats[index], k)
                write_features(cells, steps[seats[index], int(cells[direction] < 0)], entries, out[index])

        out = array_of(np.float32, 2)
        return self._compile(observe, self._states, INDEXES, INDEXES, self._knowledge, CELLS, *PLAN, out)

    @cached_kernel
    def encode(self) -> Kernel:
        direction = self._direction

        def encode(cells: Ints, steps: Records, entries: Records, seat: int, out: Floats) -> None:
            write_features(cells, steps[seat, int(cells[direction] < 0)], entries, out)

        return self._compile(encode, CELLS, *PLAN, numba.int64, array_of(np.float32))

    @cached_kernel
    def redeal(self) -> Kernel:
        return self._compile(redeal_loop(self._game), self._states, INDEXES, INDEXES, ORIGINS)


@cache
def kernels_of(game: Game) -> Kernels:
    return Kernels(game)
