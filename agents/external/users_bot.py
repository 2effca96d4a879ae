"""What all bots of a user's share: their code is timed, their moves are checked, and a fault says where it was."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kortspill.agents.bot import Bot
from kortspill.agents.external.faults import BotError, IllegalBotMoveError, MisbehaviourError
from kortspill.agents.external.time_limit import LIMIT_VARIABLE, OutOfTime, move_seconds, within
from kortspill.common.errors import KortspillError
from kortspill.common.imports import last_line, raised
from kortspill.envs.engine.tables import Rows, Tables, illegal_move
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import Floats, Game, Mask
from kortspill.envs.spec.spaces import Spaces
from kortspill.envs.views.view import Position, write_view


class UsersBot(Bot):
    def __init__(self, name: str, game: Game) -> None:
        super().__init__(name, game, None)
        self._seconds = move_seconds()

    def _spaces_at(self, player: Any, variant: Variant) -> Spaces:
        """Those of the player's `env_version`, or without one the oldest that can hold the table."""
        try:
            return variant.spaces(getattr(player, "env_version", None))
        except KortspillError as error:
            raise KortspillError(f"{self.name} cannot play at this table. {error}") from None

    def _seen_at(self, player: Any, tables: Tables, rows: Rows) -> tuple[Floats, Mask]:
        """The actors' observations and masks."""
        _, layout, moves = self._spaces_at(player, tables.variant)
        return tables.observe(rows, tables.actors(rows), layout), tables.masks[rows, :moves]

    def _seen_in(self, player: Any, position: Position) -> tuple[Floats, Mask]:
        _, layout, moves = self._spaces_at(player, position.variant)
        return position.observe(layout)[None], position.mask[None, :moves]

    def _in_one_call(self, tables: Tables, rows: Rows, ask: Callable[[], Rows]) -> Rows:
        """`ask` chooses for all these rows."""
        try:
            return ask()
        except BotError as error:
            # Find the game that it fails in, by halves. For a hang go one by one, which waits only once more.
            if len(rows) > 1:
                for part in np.array_split(rows, len(rows) if isinstance(error.__cause__, OutOfTime) else 2):
                    self.choose(tables, part)
            with placed(tables, rows.item(0), tables.actor(rows.item(0))):
                raise

    def _checked_moves(self, method: str, moves: NDArray[Any], masks: Mask) -> Rows:
        if moves.shape != (len(masks),) or moves.dtype.kind not in "iu":
            raise self._illegal(
                f"{self.name}.{method} must return {len(masks)} action numbers, not {moves.dtype} of {moves.shape}."
            )
        clipped = moves.clip(0, masks.shape[1] - 1)
        for index in np.flatnonzero((moves != clipped) | (masks[np.arange(len(masks)), clipped] == 0)):
            raise self._illegal(illegal_move(self.game, moves[index], masks[index], f" for {self.name}"))
        return np.array(moves, np.int64)

    def _call(self, call: Callable[[], Any], limited: bool = True) -> Any:
        """Run the user's code."""
        try:
            return within(self._seconds if limited else 0, call)
        except OutOfTime as error:
            message = f"{self.name} gave no answer in {self._seconds:g} seconds{last_line(error)}."
            raise self._fault(f"{message} If it needs longer, set {LIMIT_VARIABLE}: 0 means no limit.") from error
        except MisbehaviourError as error:
            raise self._fault(f"{self.name} {error}") from None
        except (Exception, SystemExit) as error:
            raise self._fault(f"{self.name} {raised(error)}.") from error

    def _fault(self, message: object, kind: type[BotError] = BotError) -> BotError:
        error = kind(str(message))
        error.bot = self.name
        return error

    def _illegal(self, message: object) -> BotError:
        return self._fault(message, IllegalBotMoveError)


@contextmanager
def placed(tables: Tables, row: int, seat: int) -> Iterator[None]:
    """Say where a fault happened."""
    try:
        yield
    except BotError as error:
        # Written anew, since the bot may have changed the view that it got.
        error.row, error.view = row, write_view(tables, row, seat)
        raise
