"""The observation and the move numbers of one `env_version`. A user's saved model depends on both."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from kortspill.envs.spec.features import Block, Layout


def _nothing(players: int, options: Any) -> None:
    return None


@dataclass(frozen=True)
class OlderSpaces:
    """An `env_version` that a release has fixed, in a game that has since gained features or moves."""

    blocks: tuple[Block, ...]
    # How many of the game's moves it has. New moves come last.
    moves: int
    # lacks(players, options): what this table needs that these spaces have no place for, such as "jokers", or None.
    lacks: Callable[[int, Any], str | None] = _nothing
    # A quicker `Game.know`, which may leave out the fields that these blocks do not show.
    know: Callable[[Any, int, Any], None] | None = None


class Spaces(NamedTuple):
    version: int
    layout: Layout
    moves: int  # how many of the game's
