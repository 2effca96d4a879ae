"""Liverpool, Remi and Kort og lang."""

from itertools import pairwise
from typing import Any

from benchmarks.habits import Decisions

TABLES: list[tuple[str, int, dict[str, Any]]] = [
    ("remi", 4, {"rounds": [7]}),
    ("remi", 4, {}),
    ("liverpool", 4, {}),
    ("kort-og-lang", 4, {}),
]
FEW_CARDS = 2
HUGE_HAND = 14  # cards beyond the contract


def _is_early(view: dict[str, Any]) -> bool:
    """The viewer is not down, and nobody is about to go out."""
    sizes = [size for size, is_down in zip(view["hand_sizes"], view["down"], strict=True) if is_down]
    return not view["down"][view["seat"]] and all(size > FEW_CARDS for size in sizes)


def _can_lay_off(view: dict[str, Any]) -> bool:
    return any(move.startswith("lay-off") for move in view["legal"])


def _can_go_out(view: dict[str, Any]) -> bool:
    """In the ways that take no search to see."""
    return "lay-down" in view["legal"] if view["at_once"] else len(view["hand"]) == 2 and _can_lay_off(view)


def _beyond_contract(view: dict[str, Any]) -> int:
    return int(len(view["hand"]) - 3 * view["sets"] - view["run_length"] * view["runs"])


def habits(decisions: Decisions) -> dict[str, bool]:
    discards = [(view, move.split()[1]) for view, move in decisions if move.startswith("discard")]
    return {
        "discards a joker early": any(card == "joker" and _is_early(view) for view, card in discards),
        "could go out, and does not": any(_can_go_out(view) for view, _ in discards),
        "holds back its contract for two turns": sum("lay-down" in view["legal"] for view, _ in discards) >= 2,
        "discards a card that it could lay off": any(f"lay-off {card}" in view["legal"] for view, card in discards),
        "throws back the card just taken": any(
            first == "take" and second == f"discard {view['top']}" for (view, first), (_, second) in pairwise(decisions)
        ),
        "leaves a joker on the pile early": any(
            move == "draw" and view["top"] == "joker" and _is_early(view) for view, move in decisions
        ),
        f"buys {HUGE_HAND} cards beyond the contract": any(_beyond_contract(view) >= HUGE_HAND for view, _ in discards),
    }
