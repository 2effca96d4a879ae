"""What `replay` prints."""

from collections import Counter
from collections.abc import Iterator

from kortspill.agents.bot import printable
from kortspill.cli.output import print_json
from kortspill.envs.engine.registry import find_game
from kortspill.envs.views.events import Event
from kortspill.envs.views.text import render_view
from kortspill.envs.views.view import View
from kortspill.eval.records.record import SEEN_BY, GameRecord

INDENT = " " * 5


def show_replay(record: GameRecord, seat: int | None, as_json: bool) -> None:
    if not as_json:
        for line in _all_hands(record) if seat is None else _one_seat(record, seat):
            print(line)
        return
    steps = [vars(step) for step in record.steps]
    if seat is not None:
        steps = [
            {**steps[number], "events": record.events(seat, number), "view": view}
            for number, view in enumerate(record.views(seat))
        ]
    header = {"game": record.game, "players": record.players, "rules": record.rules, "names": record.names}
    print_json({**header, "steps": steps})


def _who(record: GameRecord, seat: int) -> str:
    return f"player_{seat} ({record.names[seat]})"


def _heading(record: GameRecord, number: int) -> str:
    if (step := record.steps[number]).seat is None:
        return f"{find_game(record.game).title}, {record.players} players"
    return f"{number}. {_who(record, step.seat)}: {step.move}"


def _event_line(event: Event) -> str:
    """From the event's own keys, so that a record is told as it was written."""
    parts = [f"player_{event[key]}" for key in ("seat", "other") if key in event]
    told = ["kind", "seat", "other", SEEN_BY]
    if "cards" in event:
        parts.append(" ".join(event["cards"]))
        told += ["cards", "count"]
    parts += [f"{key} {value}" for key, value in event.items() if key not in told]
    return printable(f"{INDENT}{event['kind']}: {', '.join(parts)}".removesuffix(": "))


def _one_seat(record: GameRecord, seat: int) -> Iterator[str]:
    for number, view in enumerate(record.views(seat)):
        yield _heading(record, number)
        yield from map(_event_line, record.events(seat, number))
        yield f"\n{render_view(find_game(record.game), view)}\n"


def _all_hands(record: GameRecord) -> Iterator[str]:
    """Each move and its events. Where those name no cards, as in version 1, the hands are compared instead."""
    is_told = any("cards" in event for event in record.steps[0].events)
    gains = _gains(record)
    for number, step in enumerate(record.steps):
        yield _heading(record, number)
        yield from map(_event_line, step.events)
        if number == 0 or not is_told:
            yield from next(gains)
    last = record.view(-1, 0)
    if not last["over"]:
        yield "The record ends before the game did."
        return
    for place, seat in sorted((place, seat) for seat, place in enumerate(last["places"])):
        yield f"Place {place + 1}: {_who(record, seat)}"


def _gains(record: GameRecord) -> Iterator[list[str]]:
    before: tuple[View, ...] = ()
    for views in zip(*map(record.views, range(record.players)), strict=True):
        is_deal = not before or (views[0]["deals"] > before[0]["deals"] and not views[0]["over"])
        yield [
            f"{INDENT}{_who(record, seat)} {'is dealt' if is_deal else 'gets'} {' '.join(cards.elements())}"
            for seat, view in enumerate(views)
            if (cards := Counter(view["hand"]) - Counter([] if is_deal else before[seat]["hand"]))
        ]
        before = views
