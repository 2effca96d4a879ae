"""Absurd habits in Glass."""

from typing import Any

from benchmarks.habits import Decisions
from benchmarks.habits.uno import colour_habits

TABLES: list[tuple[str, int, dict[str, Any]]] = [("glass", 2, {}), ("glass", 4, {})]


def _can_add(view: dict[str, Any]) -> bool:
    return any(move.startswith("play") for move in view["legal"])


def _holds_back(view: dict[str, Any]) -> bool:
    """Whether it keeps a card of the number, other than a 0, that would leave it a colour which it holds."""
    added = [move.split()[1] for move in view["legal"] if move.startswith("play") and not move.endswith("-0")]
    rest = {card.partition("-")[0] for card in view["hand"] if card not in added}
    return len(view["hand"]) > 3 and any(card.partition("-")[0] in rest for card in added)


def habits(decisions: Decisions) -> dict[str, bool]:
    return {
        "takes a stack of four or more that it could pass on": any(
            move == "accept" and view["pending"] >= 4 and _can_add(view) for view, move in decisions
        ),
        "holds back a card of the number that it plays": any(
            move == "pass" and view["phase"] == "more" and _holds_back(view) for view, move in decisions
        ),
        **colour_habits(decisions),
    }
