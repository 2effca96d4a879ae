"""A step of a game in sentences."""

from collections.abc import Callable

from kortspill.envs.engine.logged import Logged
from kortspill.envs.spec import NONE, EventKind, Game
from kortspill.envs.spec.events import Entry
from kortspill.envs.views.events import Event, sentences


def seat_name(seat: int) -> str:
    return f"Seat {seat}"


def tell_move(seat: int | None, move: str | None, listener: int, name_of: Callable[[int], str]) -> list[str]:
    """All that can be said of a step where there are no events."""
    if seat is None or move is None:
        return []
    return [f'You choose "{move}".' if seat == listener else f'{name_of(seat)} chooses "{move}".']


def retell(game: Game, event: Event) -> tuple[int | None, list[str]]:
    """A saved event's kind, and its sentence for an onlooker. It has neither if today's game has no words for it."""
    try:
        logged = _read(game, event)
        return logged.entry.kind, [*sentences(game, [logged], logged.entry.seat, seat_name, is_watched=True)]
    except (LookupError, TypeError, ValueError):
        return None, []


def _read(game: Game, event: Event) -> Logged:
    """Of several kinds with the event's name, it is taken for the first that fits best."""
    kinds, causes = game.events.kinds, [cause.name for cause in game.events.causes]
    named = [number for number, kind in enumerate(kinds) if kind.name == event["kind"]]
    number = max(named, key=lambda at: _fit(kinds[at], event))
    kind = kinds[number]
    detail = event.get(kind.detail or "", NONE)
    detail = kind.values.index(detail) if kind.values and detail != NONE else detail
    cause = causes.index(event["cause"]) if "cause" in event else NONE
    seat, other, count = (event.get(key, NONE) for key in ("seat", "other", "count"))
    entry = Entry(number, seat, other, NONE, count, cause, detail)
    return Logged(entry, tuple(game.cards.index[card] for card in event.get("cards", ())))


def _fit(kind: EventKind, event: Event) -> tuple[bool, ...]:
    has_its_cards = "count" in event or "{cards}" not in kind.says
    # Of a silent kind and one that is told, it is the told one that happens for a cause.
    return kind.detail in event, not kind.detail, has_its_cards, bool(kind.says) == ("cause" in event)
