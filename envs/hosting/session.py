"""One game as it unfolds for one seat, step by step, with bots in the others. It tells only what that seat may know."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from kortspill.common.errors import IllegalMoveError, KortspillError
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.tables import Policy, illegal_move
from kortspill.envs.hosting.manners import Occasion, Unnoticed, notice, occasions, report, unnoticed
from kortspill.envs.hosting.story import seat_name, tell_move
from kortspill.envs.views.events import ONLOOKER, Event, sentences, write_event
from kortspill.envs.views.view import View, write_view


class Seated(Policy, Protocol):
    @property
    def quick(self) -> Policy:
        """Who answers for it out of turn, where a pause would give an offer away."""


@dataclass(frozen=True)
class SeenMove:
    """A move, and the view after it. Where all choose at once, it is a whole turn with the viewer's own move."""

    seat: int | None
    move: str | None
    view: View
    events: list[Event] = field(default_factory=list)  # since the step before
    told: list[str] = field(default_factory=list)  # the step in sentences
    kinds: list[int | None] = field(default_factory=list)  # each event's number among the game's kinds


@dataclass(frozen=True)
class LoggedMove:
    """A `SeenMove` without its view."""

    seat: int | None
    move: str | None
    events: list[Event]
    told: list[str]
    kinds: list[int | None]


@dataclass(frozen=True)
class Prompt:
    """A move that waits for the person to react, and can no longer be changed. A secret one has no seat or move."""

    kind: Occasion
    seat: int | None
    move: str | None


@dataclass(frozen=True)
class _Held:
    move: int
    occasions: list[Occasion]  # those still to be answered
    slips: tuple[str, ...]
    reaction: float | None = None


class _Mark(NamedTuple):
    """A step that has been told."""

    seat: int | None
    move: str | None
    events_so_far: int


class Session:
    """`policies` has None for `seat` if a person plays it. With `manners`, races and calls are put to that person.

    Each method that moves returns the steps, and lets the bots go on until there are `most`. A bot's private
    offer is settled before any view is taken, so that a declined one leaves no trace.
    """

    def __init__(
        self,
        tables: LoggedTables,
        seat: int,
        policies: Sequence[Seated | None],
        *,
        manners: bool = False,
        name_of: Callable[[int], str] = seat_name,
    ) -> None:
        self.tables, self.seat, self._name_of = tables, seat, name_of
        self._policies, self._for_offers = policies, [policy and policy.quick for policy in policies]
        self._has_person = policies[seat] is None
        self._manners = manners and self._has_person
        self._names = tables.game.moves.names
        self._parallel = tables.game.simultaneous
        self._s = tables.states[0]
        self._held: _Held | None = None
        self._own_move: str | None = None  # in a turn where all choose at once
        self._steps: list[SeenMove] = []
        self._marks = [_Mark(None, None, 0)]  # the start, and then one for each step
        self._view: View | None = None  # until the next move
        if self._has_person:
            report(tables, seat, (), None)

    @property
    def view(self) -> View:
        view = self._view = self._view or write_view(self.tables, 0, self.seat)
        return view if self._has_person and not self._held else {**view, "legal": []}

    @property
    def prompt(self) -> Prompt | None:
        if not self._held:
            return None
        if self._parallel:
            return Prompt(self._held.occasions[0], None, None)
        return Prompt(self._held.occasions[0], int(self._s.actor), self._names[self._held.move])

    @property
    def unnoticed(self) -> list[Unnoticed]:
        """What the person can catch. A move that waits for a reaction was chosen before any penalty."""
        return [] if self._held else unnoticed(self.tables)

    @property
    def over(self) -> bool:
        return bool(self._s.over)

    @property
    def bots_to_move(self) -> bool:
        return not (self._s.over or self._held or self._policies[self._s.actor] is None)

    def log(self) -> list[LoggedMove]:
        """Every step so far."""
        return [self._logged(*marks) for marks in pairwise(self._marks)]

    def begin(self, *, most: int) -> list[SeenMove]:
        """The first step is the deal."""
        with self._turn(most) as steps:
            self._tell(None, None)
        return steps

    def play(self, moves: Sequence[str], slips: Sequence[str] = (), *, most: int) -> list[SeenMove]:
        """Make all of the person's moves, or none. With no moves, only the bots play."""
        typed = self.tables.game.typed_moves
        if not all(name in typed.index and typed[typed.index[name]].chains for name in moves[:-1]):
            raise KortspillError("Only a melding move can be followed by another. Send the rest one by one.")
        with self._turn(most) as steps:
            deal = int(self._s.deals)
            for name in moves:
                if self._s.deals != deal or self._s.over:
                    raise IllegalMoveError("There is no move left to make: the deal is over.")
                if self._held:
                    raise IllegalMoveError(f"The table waits for your reaction to a {self._held.occasions[0]}.")
                if self.bots_to_move:
                    raise IllegalMoveError("It is not your move.")
                game, mask = self.tables.game, self.tables.masks[0]
                move = game.moves.index.get(name)
                if move is None or not mask[move]:
                    raise illegal_move(game, name if move is None else move, mask, s=self._s)
                report(self.tables, self.seat, slips, None)
                self._propose(move, tuple(slips))
        return steps

    def react(self, seconds: float | None, *, most: int) -> list[SeenMove]:
        """Answer the prompt with the time that the person took, or with None if they never did react."""
        if not (held := self._held):
            raise IllegalMoveError("There is no race or call to react to.")
        with self._turn(most) as steps:
            if held.occasions[0] == "race":
                held = replace(held, reaction=math.inf if seconds is None else seconds)
            elif seconds is None:
                held = replace(held, slips=(*held.slips, "last_card"))
            self._held = replace(held, occasions=held.occasions[1:]) if held.occasions[1:] else None
            if not self._held:
                report(self.tables, self.seat, held.slips, held.reaction)
                self._make(held.move)
        return steps

    def catch(self, seat: int, *, most: int) -> list[SeenMove]:
        """Point out the seat's slips. The penalty is a step of the person's, with no move."""
        if not any(slip["seat"] == seat for slip in self.unnoticed):
            raise IllegalMoveError("That seat has no slip that can be caught now.")
        with self._turn(most) as steps:
            self._view = None
            notice(self.tables, seat)
            self._tell(self.seat, None)
        return steps

    @contextmanager
    def _turn(self, most: int) -> Iterator[list[SeenMove]]:
        """Gather steps and then let the bots play. If anything fails, the game is as it was."""
        tables = self.tables
        before = tables.states.copy(), tables.masks.copy(), self._held, self._own_move
        was_over, logged, marked = self.over, len(tables.log(0)), len(self._marks)
        self._steps = []
        try:
            yield self._steps
            while self.bots_to_move and len(self._steps) < most:
                self._propose(self._choice(self._policies))
            if self.over and not was_over:
                self._show_end()
        except BaseException:
            tables.states[:], tables.masks[:], self._held, self._own_move = before
            del tables.log(0)[logged:], self._marks[marked:]
            self._view = None
            raise
        finally:
            self._steps = []

    def _show_end(self) -> None:
        for seat, policy in enumerate(self._policies):
            if policy and policy.listens:
                policy.see_end(self.tables, self.tables.rows, self.tables.rows + seat)

    def _choice(self, policies: Sequence[Policy | None]) -> int:
        policy = policies[self._s.actor]
        assert policy is not None
        return int(policy.choose(self.tables, self.tables.rows)[0])

    def _propose(self, move: int, slips: tuple[str, ...] = ()) -> None:
        """Make the move, unless the person must react first."""
        if self._manners and (asked := occasions(self.tables, self.seat, move)):
            self._held = _Held(move, asked, slips)
        else:
            self._make(move)

    def _make(self, move: int) -> None:
        s = self._s
        mover, turn = int(s.actor), (int(s.deals), int(s.turns))
        self._step(move)
        if not self._parallel:
            self._tell(mover, self._names[move])
            return
        if mover == self.seat:
            self._own_move = self._names[move]
        if s.over or (s.deals, s.turns) != turn:
            self._tell(self.seat if self._own_move else None, self._own_move)
            self._own_move = None

    def _tell(self, seat: int | None, move: str | None) -> None:
        taken = self._settle_offers()
        self._marks.append(_Mark(seat, move, len(self.tables.log(0))))
        logged = self._logged(*self._marks[-2:])
        self._steps.append(SeenMove(seat, move, self.view, logged.events, logged.told, logged.kinds))
        if taken is not None:
            self._propose(taken)

    def _logged(self, before: _Mark, step: _Mark) -> LoggedMove:
        game, log = self.tables.game, self.tables.log(0)[before.events_so_far : step.events_so_far]
        listener = self.seat if self._has_person else ONLOOKER
        told = [] if game.events.are_declared else tell_move(step.seat, step.move, listener, self._name_of)
        told += sentences(game, log, self.seat, self._name_of, not self._has_person)
        events = [write_event(game, one, self.seat) for one in log]
        return LoggedMove(step.seat, step.move, events, told, [one.entry.kind for one in log])

    def _settle_offers(self) -> int | None:
        """Let bots decline their offers, and return the move of the first that does not."""
        while self.bots_to_move and self._s.actor != self._s.turn:
            move = self._choice(self._for_offers)
            if not self.tables.game.typed_moves[move].declines:
                return move
            self._step(move)
        return None

    def _step(self, move: int) -> None:
        self._view = None
        self.tables.step(self.tables.rows, np.array([move], np.int64))
