"""The house rules of Idioten."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, Literal, get_args

from pydantic import Field, field_validator

from kortspill.envs import spec
from kortspill.envs.games.idioten.cards import MOST_JOKERS

Rank = Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "joker"]
PowerName = Literal["reset", "burn", "transparent", "lower", "skip", "reverse"]
USUAL_POWERS: dict[Rank, PowerName] = {"2": "reset", "10": "burn"}


class Power(IntEnum):
    """The first three go on anything."""

    RESET = 0
    BURN = 1
    TRANSPARENT = 2
    LOWER = 3
    SKIP = 4
    REVERSE = 5


def _spelt(rank: Any) -> str:
    return "joker" if str(rank).lower() == "joker" else str(rank).upper()


class IdiotenOptions(spec.Options):
    swap: bool = True
    """Players may swap hand and face-up cards before play starts."""
    chance: bool = True
    """A player may chance the top card of the stock."""
    powers: dict[Rank, PowerName] = Field(
        USUAL_POWERS,
        examples=[{"2": "reset", "3": "transparent", "7": "lower", "8": "skip", "10": "burn", "J": "reverse"}, {}],
    )
    """The special cards. What you give replaces the default whole, so a rank that you leave out has no power."""
    no_finish: list[Rank] = Field([], examples=[["2", "10", "A"]])
    """Ranks that a player cannot go out on."""
    take_when_able: bool = True
    """A player who can play may still take the pile, or chance the stock."""
    play_drawn: bool = False
    """A card just drawn, of the rank just played, may follow at once."""
    stack_face_up: bool = False
    """In the swap, equal ranks share a place, and the hand is refilled."""
    jokers: int = Field(0, ge=0, le=MOST_JOKERS, examples=[2, MOST_JOKERS])
    """Jokers in play. They are transparent, unless `powers` names `joker`."""
    packs: Literal[1, 2] = 1
    """Packs in play. Six players or more always get two."""

    @field_validator("powers", "no_finish", mode="before")
    @classmethod
    def _read_ranks(cls, value: Any) -> Any:
        """A rank may be typed as 10 or as j."""
        if isinstance(value, Mapping):
            return {_spelt(rank): str(power).lower() for rank, power in value.items()}
        return list(dict.fromkeys(map(_spelt, value))) if isinstance(value, list | tuple) else value

    def remarks(self) -> Iterator[str]:
        if self.powers != USUAL_POWERS:
            yield self._remark_on_powers()
        if not self.jokers and "joker" in (*self.powers, *self.no_finish):
            yield "The house rules name the joker, but there is none in play. Set 'jokers' to add some."
        if self.stack_face_up and not self.swap:
            yield "The house rule 'stack_face_up' has no effect without 'swap'."

    def _remark_on_powers(self) -> str:
        powers: dict[Rank, PowerName] = {"joker": "transparent"} if self.jokers else {}
        powers |= self.powers
        named = ", ".join(f"{rank} = {powers[rank]}" for rank in get_args(Rank) if rank in powers)
        remark = f"The only cards with powers are: {named}." if named else "No card has a power."
        if lost := [rank for rank in USUAL_POWERS if rank not in powers]:
            ranks, usual = " and the ".join(lost), ", ".join(f"{rank} = {USUAL_POWERS[rank]}" for rank in lost)
            remark += (
                f" The house rule 'powers' replaces the default, which leaves the {ranks} without a power."
                f" If that is not meant, add {usual}."
            )
        return remark
