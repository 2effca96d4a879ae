"""Absurd habits in Uno. `colour_habits` are those of any game with its deck."""

from typing import Any

from benchmarks.habits import Decisions

TABLES: list[tuple[str, int, dict[str, Any]]] = [("uno", 2, {}), ("uno", 4, {})]
COLOURS = ("red", "yellow", "green", "blue")


def _plays(view: dict[str, Any]) -> set[str]:
    """The cards that can be played."""
    return {move.split()[1] for move in view["legal"] if move.startswith("play")}


def _face(card: str) -> str | None:
    colour, _, face = card.partition("-")
    return face if colour in COLOURS else None


def _can_go_out(view: dict[str, Any]) -> bool:
    faces = {_face(card) or "" for card in view["hand"]}
    several = view["rules"].get("several_at_once", view["game"] == "glass") and view["seat"] == view["turn"]
    return bool(_plays(view)) and (len(view["hand"]) == 1 or (several and len(faces) == 1 and faces.pop().isdigit()))


def _names_a_colour_it_lacks(view: dict[str, Any], move: str) -> bool:
    *words, named = move.split()
    held = {card.partition("-")[0] for card in view["hand"]} & set(COLOURS)
    return named in COLOURS and "swap" not in words and bool(held) and named not in held


def colour_habits(decisions: Decisions) -> dict[str, bool]:
    idle = [(view, move) for view, move in decisions if _plays(view) and not move.startswith("play")]
    return {
        "could go out, and does not": any(_can_go_out(view) for view, _ in idle),
        "names a colour that it does not hold": any(_names_a_colour_it_lacks(*one) for one in decisions),
        "keeps a drawn number card that fits": any(
            (_face(view["drawn"] or "") or "").isdigit() and len(view["hand"]) > 3 for view, _ in idle
        ),
    }


def _challenges_blindly(view: dict[str, Any]) -> bool:
    accused = (view["seat"] - view["direction"]) % view["players"]
    seen = any(card.startswith(view["colour_before"]) for card in view["known_cards"][accused])
    return not seen and view["hand_sizes"][accused] <= 4


def _next_holds(view: dict[str, Any]) -> int:
    return view["hand_sizes"][(view["seat"] + view["direction"]) % view["players"]]


def habits(decisions: Decisions) -> dict[str, bool]:
    draws = [view for view, move in decisions if move == "draw" and _plays(view)]
    return {
        "draws by choice until it holds twenty cards": any(len(view["hand"]) >= 19 for view in draws),
        "draws by choice four times or more": len(draws) >= 4,
        "draws though a coloured card fits, and the next player is not about to go out": any(
            any(map(_face, _plays(view))) and _next_holds(view) > 1 for view in draws
        ),
        "challenges a hand of four cards or fewer, unseen": any(
            move == "challenge" and _challenges_blindly(view) for view, move in decisions
        ),
        **colour_habits(decisions),
    }
