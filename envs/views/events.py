"""A seat's events: as JSON with the hidden cards left out, and as sentences."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from kortspill.common.errors import amount
from kortspill.envs.engine.logged import Logged, LoggedTables
from kortspill.envs.spec import MAX_SEATS, NONE, Game
from kortspill.envs.spec.events import Entry

Event = dict[str, Any]

# As a listener, one who has no seat, so that nobody is "you".
ONLOOKER = MAX_SEATS

_BY_SEAT, _BY_COUNT = re.compile(r"\((\w+)(?:\|(\w+))?\)"), re.compile(r"\[(\w+)\]")


def write_events(tables: LoggedTables, row: int, seat: int, since: int = 0) -> list[Event]:
    """What the seat has seen of this table's game, from the event with the number `since`."""
    return [write_event(tables.game, logged, seat) for logged in tables.log(row)[since:]]


def write_event(game: Game, logged: Logged, viewer: int) -> Event:
    entry, kind = logged.entry, game.events.kinds[logged.entry.kind]
    event: Event = {"kind": kind.name}
    numbers = {"seat": entry.seat, "other": entry.other, "count": entry.amount}
    event |= {key: number for key, number in numbers.items() if number != NONE}
    if entry.cause != NONE:
        event["cause"] = game.events.causes[entry.cause].name
    if logged.cards and (not kind.private or viewer in (entry.seat, entry.other)):
        event["cards"] = [game.cards.names[card] for card in logged.cards]
    if kind.detail and entry.detail != NONE:
        event[kind.detail] = kind.values[entry.detail] if kind.values else entry.detail
    return event


def sentences(
    game: Game, log: list[Logged], viewer: int, name_of: Callable[[int], str], is_watched: bool = False
) -> Iterator[str]:
    """The events as the viewer's seat saw them. That seat is "you", unless the listener only watches it."""
    you = ONLOOKER if is_watched else viewer
    for logged in log:
        if kind_says := game.events.kinds[logged.entry.kind].says:
            yield _sentence(game, kind_says, logged.entry, write_event(game, logged, viewer), you, name_of)


def _sentence(game: Game, says: str, entry: Entry, event: Event, you: int, name_of: Callable[[int], str]) -> str:
    says = says.replace("{cause}", "" if entry.cause == NONE else game.events.causes[entry.cause].says)
    says = _BY_SEAT.sub(lambda forms: (forms[2] or "") if entry.seat == you else forms[1], says)
    says = _BY_COUNT.sub(lambda ending: "" if entry.amount == 1 else ending[1], says)
    seats: dict[str, int] = {key: event[key] for key in ("seat", "other") if key in event}
    words = {key: "you" if seat == you else name_of(seat) for key, seat in seats.items()}
    words["cards"] = " ".join(event["cards"]) if "cards" in event else amount(max(entry.amount, 0), "card")
    text = re.sub(r" +(?=[ .,]|$)", "", says.format_map(event | words))
    return re.sub(r"^you\b", "You", text)
