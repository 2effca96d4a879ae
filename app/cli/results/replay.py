"""What `replay` prints."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from kortspill.cli.output import print_json
from kortspill.envs.engine.registry import find_game
from kortspill.envs.views.text import render_view
from kortspill.envs.views.view import View
from kortspill.eval.records.record import GameRecord, RecordedMove


def show_replay(record: GameRecord, seat: int | None, as_json: bool) -> None:
    if not as_json:
        for line in _all_hands(record) if seat is None else _one_seat(record, seat):
            print(line)
        return
    steps = [asdict(step) for step in record.steps]
    if seat is not None:
        steps = [{**step, "view": view} for step, view in zip(steps, record.views(seat), strict=True)]
    header = {"game": record.game, "players": record.players, "rules": record.rules, "names": record.names}
    print_json({**header, "steps": steps})


def _who(record: GameRecord, seat: int) -> str:
    return f"player_{seat} ({record.names[seat]})"


def _heading(record: GameRecord, number: int, step: RecordedMove) -> str:
    if step.seat is None:
        return f"{find_game(record.game).title}, {record.players} players"
    return f"{number}. {_who(record, step.seat)}: {step.move}"


def _one_seat(record: GameRecord, seat: int) -> Iterator[str]:
    for number, (step, view) in enumerate(zip(record.steps, record.views(seat), strict=True)):
        yield f"{_heading(record, number, step)}\n\n{render_view(find_game(record.game), view)}\n"


def _all_hands(record: GameRecord) -> Iterator[str]:
    """Each move, with the cards that it brought to any hand."""
    before: tuple[View, ...] = ()
    for number, views in enumerate(zip(*map(record.views, range(record.players)), strict=True)):
        yield _heading(record, number, record.steps[number])
        is_deal = not before or (views[0]["deals"] > before[0]["deals"] and not views[0]["over"])
        for seat, view in enumerate(views):
            if cards := list((Counter(view["hand"]) - Counter([] if is_deal else before[seat]["hand"])).elements()):
                yield f"     {_who(record, seat)} {'is dealt' if is_deal else 'gets'} {' '.join(cards)}"
        before = views
    if not before[0]["over"]:
        yield "The record ends before the game did."
        return
    for place, seat in sorted((place, seat) for seat, place in enumerate(before[0]["places"])):
        yield f"Place {place + 1}: {_who(record, seat)}"
