"""A saved game as the steps that a table would have reported to one seat."""

from dataclasses import replace
from typing import Any

from kortspill.common.errors import KortspillError
from kortspill.envs.engine.registry import find_game
from kortspill.envs.hosting.session import SeenMove
from kortspill.envs.views.saves import is_save
from kortspill.eval.records.record import FORMAT, GameRecord
from kortspill.server import limits


def replay(document: dict[str, Any], seat: int) -> dict[str, Any]:
    if document.get("format") != FORMAT:
        fix = "kortspill match, simulate and tournament save games with --record DIR."
        raise KortspillError(f"{_what_it_is(document)} {fix}")
    if isinstance(document.get("steps"), list) and len(document["steps"]) > limits.STEPS_IN_A_RECORD:
        raise KortspillError(f"The record has more than the limit of {limits.STEPS_IN_A_RECORD:,} steps.")
    record = GameRecord.parse(document)
    game, views = find_game(record.game), record.views(seat)
    declining = {move.name for move in game.typed_moves if move.declines}
    steps, own_move, events = [SeenMove(None, None, next(views), record.events(seat, 0))], None, []
    for number, view in enumerate(views, 1):
        step, before = record.steps[number], steps[-1].view
        events += record.events(seat, number)
        if step.move in declining:
            steps[-1].events.extend(events)
            steps[-1] = replace(steps[-1], view=view)
        elif not game.simultaneous:
            steps.append(SeenMove(step.seat, step.move, view, events))
        else:
            own_move = step.move if step.seat == seat else own_move
            if all(view.get(name) == before.get(name) for name in ("deals", "turns", "over")):
                continue
            steps.append(SeenMove(seat if own_move else None, own_move, view, events))
        own_move, events = None, []
    return {"seats": record.names, "steps": steps}


def _what_it_is(document: dict[str, Any]) -> str:
    if is_save(document):
        return "This is a position that a kit saved, and has no moves to step through. kortspill advise reads it."
    if "hand" in document:
        return "This is one seat's view, and has no moves to step through. kortspill advise reads it."
    return f"This is no game record: its 'format' is not {FORMAT!r}."
