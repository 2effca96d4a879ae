"""Gris: giving away what one has collected."""

from collections import Counter
from typing import Any

from benchmarks.habits import Decisions

TABLES: list[tuple[str, int, dict[str, Any]]] = [
    ("gris", 4, {}),
    ("gris", 4, {"goal": "four-of-a-kind"}),
    ("gris", 4, {"goal": "four-of-a-kind", "hand_size": 4}),
]


def _breaks_up(view: dict[str, Any], card: str) -> tuple[bool, bool]:
    """Whether the pass spoils a hand that is one card short, and whether it is from what the hand plainly collects."""
    by_suit = view["rules"]["goal"] == "suit"
    part = slice(-1, None) if by_suit else slice(-1)
    counts = Counter(held[part] for held in view["hand"])
    own = counts.pop(card[part])
    others = list(counts.values()) or [0]
    is_collected = own >= max(others) + 2 if by_suit else own >= max(others) and own > min(others)
    return is_collected and own == (len(view["hand"]) if by_suit else 4) - 1, is_collected


def habits(decisions: Decisions) -> dict[str, bool]:
    passes = [_breaks_up(view, move.removeprefix("pass ")) for view, move in decisions if move != "sign"]
    return {
        "breaks up a hand that is one card short": any(nearly for nearly, _ in passes),
        "passes from its clearly longest suit, or its best rank": any(collected for _, collected in passes),
    }
