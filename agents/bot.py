"""What every bot can do: answer a view, and play many tables at once."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from kortspill.common.errors import KortspillError
from kortspill.envs.engine.registry import find_game
from kortspill.envs.engine.seeds import BOT, origins, seed_words
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.rulekit.rng import seed_rng
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.records import Floats
from kortspill.envs.views.view import Position, read_view

log = logging.getLogger("kortspill")


def printable(text: str) -> str:
    """With escapes for what a path may hold and a line of text may not, such as a newline or a Latin-1 byte."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


class Bot(ABC):
    """An opponent, as `kortspill.load_bot` returns it. Only `name`, `act`, `on_events` and `reset` are public."""

    # The variant that a trained bot learned at, and so its default.
    home: Variant | None = None
    # Whether it reads events, and so must play at `LoggedTables`.
    listens = False

    def __init__(self, name: str, game: Game, seed: int | None) -> None:
        self.name = printable(name)
        self.game, self._game_name = game, game.name
        self._warned: set[str] = set()
        # For `act`. At `Tables` each game has rng for its bots, so that results do not depend on the batch.
        self._rng = np.zeros((1, 4), np.int64)
        seed_rng(self._rng[0], origins(seed_words(seed, BOT), np.zeros(1, np.int64))[0], 0)

    def __getstate__(self) -> dict[str, Any]:
        """A copy looks up its cached properties anew, and so shares the game and its compiled code."""
        cached = {name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property)}
        return {name: value for name, value in vars(self).items() if name not in cached}

    @cached_property
    def game(self) -> Game:
        return find_game(self._game_name)

    def act(self, view: Mapping[str, Any]) -> str:
        """The name of the move to make."""
        return self.game.moves.names[self.answer(self.checked(read_view(view)))]

    def checked(self, position: Position) -> Position:
        """The position, if this bot can answer it."""
        if position.variant.game is not self.game:
            raise KortspillError(
                f"{self.name} plays {self.game.name}, but the view is of {position.variant.game.name}."
            )
        if not position.mask.any():
            reason = "the game is over" if position.view.get("over") else "it is not this seat's move"
            raise KortspillError(f"The view has no legal move: {reason}.")
        self.warn_if_untrained(position.variant)
        return position

    def untrained(self, variant: Variant) -> str | None:
        """A sentence, if it is a trained bot that did not learn with these players and rules."""
        return None

    def warn_if_untrained(self, variant: Variant) -> None:
        if (warning := self.untrained(variant)) and warning not in self._warned:
            self._warned.add(warning)
            log.warning(warning)

    def weigh(self, position: Position) -> tuple[int, Floats]:
        """As `answer`, with each move's probability."""
        move = self.answer(position)
        return move, (np.arange(len(position.mask)) == move).astype(np.float64)

    @property
    def version(self) -> int:
        """It is raised when a correction of ours makes the bot play differently."""
        return 1

    @property
    def quick(self) -> "Bot":
        """For answers whose time must not show, such as to a private offer."""
        return self

    def reset(self) -> None:  # noqa: B027 (most bots keep no state)
        """Call before a new game, for the sake of a bot that keeps state."""

    def on_events(self, events: Sequence[Mapping[str, Any]]) -> None:  # noqa: B027 (most bots do not listen)
        """Pass on the seat's new events, before each `act` and at the end of the game. Load one bot for each seat."""

    def see_end(self, tables: Tables, rows: Rows, seats: Rows) -> None:  # noqa: B027 (most bots do not listen)
        """The games in which it had these seats are over."""

    @abstractmethod
    def answer(self, position: Position) -> int:
        """The move for a checked view that has a legal one."""

    @abstractmethod
    def choose(self, tables: Tables, rows: Rows) -> Rows:
        """A move for the actor at each of these tables."""
