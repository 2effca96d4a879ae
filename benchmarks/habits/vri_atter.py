"""Vri åtter's absurd habits."""

from typing import Any

from benchmarks.habits import Decisions

FAMILY = {"several_at_once": True, "stack_twos": True, "skip_rank": "J", "finish_on_eight": False}
TABLES = [("vri-atter", 2, {}), ("vri-atter", 4, {}), ("vri-atter", 2, FAMILY)]


def _plays(view: dict[str, Any]) -> list[str]:
    """The cards that may be played."""
    return [move.split()[1] for move in view["legal"] if move.startswith("play")]


def _holds_back(view: dict[str, Any], move: str) -> bool:
    return move in ("draw", "pass") and view["phase"] == "play" and bool(_plays(view))


def _holds_back_a_plain_card(view: dict[str, Any], move: str) -> bool:
    """With no player about to go out, whom a better card might stop."""
    others = [size for seat, size in enumerate(view["hand_sizes"]) if seat != view["seat"]]
    return _holds_back(view, move) and any(card[0] != "8" for card in _plays(view)) and 1 not in others


def _passes_with_the_suit(view: dict[str, Any], move: str) -> bool:
    of_the_suit = (card[0] != "8" and card[-1] == view["suit"][0].upper() for card in _plays(view))
    return move == "pass" and _holds_back(view, move) and any(of_the_suit)


def _stays_in(view: dict[str, Any], move: str) -> bool:
    rules, hand = view["rules"], view["hand"]
    is_one_play = len({card[:-1] for card in hand}) == 1 and (len(hand) == 1 or rules["several_at_once"])
    can_go_out = is_one_play and bool(_plays(view)) and (hand[0][0] != "8" or rules["finish_on_eight"])
    return can_go_out and not move.startswith("play")


def _names_a_void(view: dict[str, Any], move: str) -> bool:
    held = {card[-1] for card in view["hand"] if card[0] != "8"}
    return move.startswith("play 8") and bool(held) and move.split()[2][0].upper() not in held


def _hoards(decisions: Decisions, cards: int) -> bool:
    """A draw by choice brings the hand to so many cards, or the draws that follow it before the next play do."""
    has_chosen = False
    for view, move in decisions:
        has_chosen = not move.startswith("play") and (has_chosen or _holds_back(view, move))
        if has_chosen and move == "draw" and len(view["hand"]) + 1 >= cards:
            return True
    return False


def habits(decisions: Decisions) -> dict[str, bool]:
    return {
        "could go out, and does not": any(_stays_in(*one) for one in decisions),
        "draws by choice until it holds twenty cards or more": _hoards(decisions, 20),
        "draws by choice until it holds twelve cards or more": _hoards(decisions, 12),
        "draws or passes with a plain card that fits": any(_holds_back_a_plain_card(*one) for one in decisions),
        "passes with a plain card of the suit in force": any(_passes_with_the_suit(*one) for one in decisions),
        "names a suit that it does not hold": any(_names_a_void(*one) for one in decisions),
        "accepts twos that it could answer": any(move == "accept" and _plays(view) for view, move in decisions),
    }
