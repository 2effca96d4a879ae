"""A saved game as the steps that a table would have reported to one seat."""

from dataclasses import replace
from typing import Any

from kortspill.common.errors import KortspillError
from kortspill.envs.engine.registry import find_game
from kortspill.envs.hosting.session import SeenMove
from kortspill.eval.records.record import GameRecord
from kortspill.server import limits


def replay(document: dict[str, Any], seat: int) -> dict[str, Any]:
    if isinstance(document.get("steps"), list) and len(document["steps"]) > limits.STEPS_IN_A_RECORD:
        raise KortspillError(f"The record has more than the limit of {limits.STEPS_IN_A_RECORD:,} steps.")
    record = GameRecord.parse(document)
    parallel = find_game(record.game).simultaneous
    views = record.views(seat)
    steps, own_move = [SeenMove(None, None, next(views))], None
    for step, view in zip(record.steps[1:], views, strict=True):
        before = steps[-1].view
        if step.move == "decline":
            steps[-1] = replace(steps[-1], view=view)
        elif not parallel:
            steps.append(SeenMove(step.seat, step.move, view))
        else:
            own_move = step.move if step.seat == seat else own_move
            if (view["deals"], view["turns"]) != (before["deals"], before["turns"]):
                steps.append(SeenMove(seat if own_move else None, own_move, view))
                own_move = None
    return {"seats": record.names, "steps": steps}
