"""Idioten's absurd habits."""

from typing import Any

from benchmarks.habits import Decisions

View = dict[str, Any]

FAMILY = {"powers": {2: "reset", 10: "burn", 7: "lower", 3: "transparent", 8: "skip"}, "no_finish": ["2", "10", "A"]}
TABLES = (("idioten", 2, {}), ("idioten", 3, FAMILY))
OFTEN, LARGE_PILE = 4, 8


def _ranks(cards: list[str]) -> list[str]:
    return [card if card == "joker" else card[:-1] for card in cards]


def _play(rank: str, count: int) -> str:
    return f"play {rank}" + f" x{count}" * (count > 1)


def _last_ranks(view: View) -> list[str]:
    """The ranks of the seat's cards, if it has only a hand left."""
    is_last = not (view["stock_size"] or view["face_down"][view["seat"]] or view["face_up"][view["seat"]])
    return _ranks(view["hand"]) if is_last else []


def _can_finish_on(view: View, ranks: list[str]) -> bool:
    return len(set(ranks)) == 1 and ranks[0] not in view["rules"]["no_finish"]


def _burns(view: View, rank: str) -> bool:
    return bool(view["rules"]["powers"].get(rank) == "burn")


def _stays_in(view: View, move: str) -> bool:
    ranks = _last_ranks(view)
    return _can_finish_on(view, ranks) and move != _play(ranks[0], len(ranks)) in view["legal"]


def _misses_burn_and_out(view: View, move: str) -> bool:
    ranks = _last_ranks(view)
    others = [rank for rank in ranks if not _burns(view, rank)]
    if not (_can_finish_on(view, others) and len(others) < len(ranks)):
        return False
    # Four in a row burn the pile as well, and then the burning cards are a way out too.
    in_a_row = len(others) + (view["matching"] + 1) * (_ranks([view["top"] or "none"]) == others[:1])
    ways = {_play(rank, count) for rank in ranks if _burns(view, rank) for count in range(1, len(ranks))}
    keeps_turn = in_a_row >= 4 or view["rules"]["powers"].get(others[0]) == "skip"
    return move not in ways and not (keeps_turn and move == _play(others[0], len(others)))


def _takes_by_choice(view: View, move: str) -> bool:
    """A seat that has at most one card to finish on may have to take a pile, and is not counted."""
    ranks, no_finish = _last_ranks(view), view["rules"]["no_finish"]
    is_stuck = bool(set(ranks) & set(no_finish)) and len(set(ranks) - set(no_finish)) <= 1
    return move == "take" and not is_stuck and any(one.startswith(("play", "blind")) for one in view["legal"])


def _spurns_a_chance(view: View, move: str) -> bool:
    return move == "take" and set(view["legal"]) == {"take", "chance"} and len(view["pile"]) > LARGE_PILE


def _throws_burns_away(view: View, move: str) -> bool:
    several = (_play(rank, count) for rank in _ranks(view["hand"]) if _burns(view, rank) for count in range(2, 5))
    return view["stock_size"] > 0 and move in several


def habits(decisions: Decisions) -> dict[str, bool]:
    takes = [view for view, move in decisions if _takes_by_choice(view, move)]
    return {
        "could go out, and does not": any(_stays_in(*decision) for decision in decisions),
        "could burn and go out, and does not": any(_misses_burn_and_out(*decision) for decision in decisions),
        "takes the pile by choice four times or more": len(takes) >= OFTEN,
        "takes a pile of eight cards or more by choice": any(len(view["pile"]) >= LARGE_PILE for view in takes),
        "takes the pile rather than turn a face-down card": any("blind" in view["legal"] for view in takes),
        "takes nine cards or more rather than try the stock": any(_spurns_a_chance(*one) for one in decisions),
        "plays several burning cards at once while the stock lasts": any(
            _throws_burns_away(*decision) for decision in decisions
        ),
    }
