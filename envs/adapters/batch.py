"""The fast engine for a trainer of your own: thousands of games, every seat yours."""

import copy
import os
from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kortspill.common.errors import KortspillError, quote, whole_number
from kortspill.envs.adapters.advance import advance_of
from kortspill.envs.adapters.full_state import HasFullState
from kortspill.envs.adapters.spaces import moves_in
from kortspill.envs.engine.first_release import first_layout
from kortspill.envs.engine.kernels import NO_MOVE
from kortspill.envs.engine.seeds import REDEAL, origins, seed_words
from kortspill.envs.engine.tables import Policy, Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.game import Mask
from kortspill.envs.spec.records import Floats, Records, copy_by_name, rule_fields
from kortspill.envs.views.view import View, write_view


class Step(NamedTuple):
    """One row for each game. Where `done` is set, the first three already belong to the next game."""

    observation: Floats  # the acting seat's features
    mask: Mask  # its legal moves
    seat: Rows  # who acts
    rewards: Floats  # by seat: the payoffs where `done`, else zeros
    done: NDArray[np.bool_]  # whether the step ended the game
    truncated: NDArray[np.bool_]  # done, and a cap had a part in it


def _array(values: object) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except (ValueError, TypeError, RuntimeError):  # ragged, or a tensor that NumPy cannot reach
        return np.asarray(None)


def one_per_game(values: ArrayLike, games: int, what: str) -> Rows:
    array = _array(values)
    if array.shape != (games,) or array.dtype.kind not in "iu":
        given = f"{array.dtype} of shape {array.shape}" if array.ndim else quote(values)
        raise KortspillError(f"Give {what} as {games} whole numbers, one for each game, not {given}.")
    return array.astype(np.int64)


def _by_name(given: Records, variant: Variant) -> Records | None:
    """Records from an earlier release in today's layout."""
    records = np.repeat(variant.template, len(given))
    is_whole = set(first_layout(variant.game)[1].names or ()) <= set(given.dtype.fields or ())
    return records if is_whole and copy_by_name(given, records) else None


class BatchEnv(HasFullState):
    """A finished game is dealt again at once. Game `i` depends on the seed and on `i`, not on the batch's size."""

    def __init__(
        self,
        variant: Variant,
        games: int,
        skip_forced: bool,
        load_bot: Callable[[Any, Variant], Policy],
        env_version: int | None,
    ) -> None:
        shown = variant.spaces(env_version)
        self.env_version = shown.version
        self._tables = Tables(variant, games)
        self._skip_forced = bool(skip_forced)
        self._load_bot = load_bot
        # By name, or by the identity of an object, which is kept so that no other takes its place.
        self._bots: dict[str | int, tuple[Any, Policy]] = {}
        self.num_envs = len(self._tables)
        self.players = variant.players
        self.action_names, self.moves = moves_in(variant.game, shown)
        self.observation_size = shown.layout.size
        self._dealing = variant.template, np.empty((1, 4), np.int64), np.empty((1, self.players))
        self._buffers: tuple[tuple[tuple[int, ...], np.dtype[Any]], ...] = (
            ((self.num_envs, self.observation_size), np.dtype(np.float32)),
            ((self.num_envs, shown.moves), np.dtype(np.int8)),
            ((self.num_envs,), np.dtype(np.int64)),
            ((self.num_envs, self.players), np.dtype(np.float32)),
            ((self.num_envs,), np.dtype(np.bool_)),
            ((self.num_envs,), np.dtype(np.bool_)),
        )

    def __getstate__(self) -> dict[str, Any]:
        """A copy loads its own bots."""
        return vars(self) | {"_bots": {}}

    def reset(self, seed: int | None = None, *, out: Step | None = None) -> Step:
        """Deal new games: from this seed, or without one the next of the last seed."""
        self._tables.reset(seed)
        return self.observe(out=out)

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Make one move in each game. Pass an earlier `Step` as `out` to have it filled in place."""
        tables, out = self._tables.dealt(), self._checked(out)
        moves = one_per_game(actions, self.num_envs, "the actions")
        played = tables.states, tables.rows, moves, tables.masks, self._skip_forced
        layout = tables.game.spaces[self.env_version].layout
        if advance_of(tables.game, layout)(*played, self._dealing, tables.observing(layout), tuple(out)) != NO_MOVE:
            # A move is illegal, and this says so.
            tables.step(tables.rows, moves)
        # Only a bot with a memory reads this count, which would cost every other step 1 to 2%.
        if self._bots:
            tables.games_started += out.done
        return out

    def observe(self, *, out: Step | None = None) -> Step:
        """The games as they stand, with no rewards."""
        tables, out = self._tables.dealt(), self._checked(out)
        out.rewards[:], out.done[:], out.truncated[:] = 0, False, False
        _, layout, moves = tables.game.spaces[self.env_version]
        out.seat[:], out.mask[:] = tables.states["actor"], tables.masks[:, :moves]
        tables.observe(tables.rows, out.seat, layout, out.observation)
        return out

    def state(self) -> Floats:
        """A row for each game with all of it, hidden cards too, for a centralised critic."""
        return self._full_state.of(self._tables.dealt())

    def bot_actions(self, bot: Any) -> Rows:
        """That bot's move for the acting seat of each game. The bot is loaded once, and no move is made."""
        tables, key = self._tables.dealt(), os.fspath(bot) if isinstance(bot, str | os.PathLike) else id(bot)
        if key not in self._bots:
            self._bots[key] = bot, self._load_bot(bot, tables.variant)
        _, policy = self._bots[key]
        if policy.listens:
            raise KortspillError(f"{quote(bot)} reads events, and a batch keeps none. Use env, vec_env or match.")
        return policy.choose(tables, tables.rows)

    def view(self, game: int, seat: int | None = None) -> View:
        """One seat's view of one game; by default the acting seat's."""
        tables = self._tables.dealt()
        game = whole_number("The game", game, 0, self.num_envs - 1)
        seat = tables.actor(game) if seat is None else seat
        return write_view(tables, game, whole_number("The seat", seat, 0, self.players - 1))

    def clone(self) -> Self:
        """An independent copy, which plays on exactly as this one would."""
        return copy.deepcopy(self)

    def redeal(self, seats: ArrayLike | None = None, *, seed: int | None = None) -> None:
        """In each game, shuffle all that a seat cannot know: one seat, one for each game, or the acting ones."""
        tables = self._tables.dealt()
        seats = tables.actors(tables.rows) if seats is None else seats
        is_one = _array(seats).ndim == 0 and _array(seats).dtype.kind in "iu"
        chosen = one_per_game(np.full(self.num_envs, seats) if is_one else seats, self.num_envs, "the seats")
        for seat in (chosen.min(), chosen.max()):
            whole_number("A seat", int(seat), 0, self.players - 1)
        tables.redeal(tables.rows, chosen, origins(seed_words(seed, REDEAL), tables.rows))

    def get_state(self) -> Records:
        """A copy of every game's full record, hidden cards included, as a structured array."""
        return self._tables.dealt().states.copy()

    def set_state(self, states: Records) -> None:
        """Continue from records that `get_state` gave: one for each game, or one for all. Do not edit them."""
        tables, given = self._tables, np.atleast_1d(_array(states))
        template: Any = tables.variant.template
        records = given if given.dtype == template.dtype else _by_name(given, tables.variant)
        if records is None or records.shape not in ((1,), (self.num_envs,)):
            raise KortspillError(f"Give 1 or {self.num_envs} records from get_state() of the same game.")
        settled = ("players", "rules", *tables.game.options.prepared, *rule_fields(tables.game.state))
        if any((records[name] != template[name]).any() for name in settled):
            raise KortspillError("These records have another number of players or other house rules.")
        tables.states[:] = records
        tables.states["event_log"] = 0
        tables.games_started += 1
        tables.refresh(tables.rows)

    def _checked(self, out: Step | None) -> Step:
        if out is None:
            buffers: list[Any] = [np.empty(shape, dtype) for shape, dtype in self._buffers]
            return Step(*buffers)
        if not isinstance(out, Step):
            raise KortspillError(f"out must be a step that this environment gave, not {quote(out)}.")
        given: tuple[Any, ...] = out
        for name, buffer, (shape, dtype) in zip(Step._fields, given, self._buffers, strict=True):
            if getattr(buffer, "shape", None) != shape or buffer.dtype != dtype or not buffer.flags.carray:
                raise KortspillError(f"out.{name} must be a writable, contiguous {dtype} array of {shape}.")
        return out
