"""What can happen in a game: the kinds of event, their causes, and the places that cards move between.

Rules log an event with `rulekit.emit`. Every seat learns of every event, and only its cards can be hidden.
"""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from operator import itemgetter
from typing import Any, NamedTuple

from kortspill.common.errors import KortspillError

HAND = "hand"  # the place that is the hand of an event's seat
OTHER_HAND = "other hand"  # the place that is the hand of an event's other seat


class Entry(NamedTuple):
    """One line of the log, as rules write it. What does not apply is NONE."""

    kind: int
    seat: int
    other: int
    card: int
    amount: int  # the event's count
    cause: int
    detail: int


@dataclass(frozen=True)
class EventKind:
    """One thing that can happen: its name, its sentence and how it moves cards."""

    name: str
    # A sentence for a person, with any of {seat}, {other}, {cards}, {count}, {cause} and the detail's key in braces.
    # "draw(s)" and "(has|have)" agree with the seat, and "point[s]" with the count. An empty one is not told.
    says: str
    _: KW_ONLY
    # The places that lose and gain the event's count.
    source: str | None = None
    target: str | None = None
    # Whether only the event's seat and its other seat see the cards.
    private: bool = False
    # Whether it shows something hidden, such as a card, that no view holds afterwards.
    reveals: bool = False
    # The key of one more value. The value is a whole number, or with `values` one of those names.
    detail: str | None = None
    values: Sequence[str] = ()


class Cause(NamedTuple):
    name: str
    says: str  # what {cause} stands for in a sentence


class Place(NamedTuple):
    count: Callable[[Mapping[str, Any]], Any]
    across_deals: bool


class Events:
    """A game's events. `add` and `cause` return the numbers that its rules give to `emit`."""

    def __init__(self) -> None:
        self.kinds = [EventKind("new-deal", "{seat} deal(s)."), EventKind("game-over", "")]
        self.causes: list[Cause] = []
        self.places = {HAND: Place(itemgetter("hand_sizes"), False)}

    def extended(self) -> "Events":
        """A copy, for a game that adds to the events of its family."""
        return copy.deepcopy(self)

    @property
    def are_declared(self) -> bool:
        return len(self.kinds) > GAME_OVER + 1

    def add(self, kind: EventKind) -> int:
        """Several kinds may share a name, as when cards are played from two places."""
        for place in {kind.source, kind.target} - {None, OTHER_HAND, *self.places}:
            raise KortspillError(f"The event {kind.name!r} moves cards to or from {place!r}: declare that place first.")
        self.kinds.append(kind)
        return len(self.kinds) - 1

    def cause(self, name: str, says: str = "") -> int:
        """A reason for events. `says` is what {cause} stands for in a sentence."""
        self.causes.append(Cause(name, says))
        return len(self.causes) - 1

    def place(
        self, name: str, count: Callable[[Mapping[str, Any]], Any] | None = None, *, across_deals: bool = False
    ) -> str:
        """A public count that events account for. A new deal empties it, unless it lasts `across_deals`.

        `count(view)` gives a number, or one for each seat. By default it is the view's field of this name.
        """
        self.places[name] = Place(count or itemgetter(name), across_deals)
        return name


# `begin_deal` logs the first, and the engine the second.
NEW_DEAL, GAME_OVER = range(2)
