"""The table in words."""

from collections.abc import Iterator

from kortspill.envs.games.idioten.cards import CARD_NAMES, rank_of
from kortspill.envs.games.idioten.state import ROW
from kortspill.envs.spec import Scene, Wording, amount


def _by_rank(cards: list[str]) -> list[str]:
    return sorted(cards, key=lambda card: rank_of(CARD_NAMES.index(card)))


class IdiotenWording(Wording):
    def seat(self, view: Scene, seat: int) -> Iterator[str]:
        yield "out" if view["gone_out"][seat] else amount(view["hand_sizes"][seat], "card")
        if face_up := view["face_up"][seat]:
            yield f"face up {' '.join(_by_rank(face_up))}"
        if face_down := view["face_down"][seat]:
            yield f"{face_down} face down"

    def table(self, view: Scene) -> Iterator[tuple[str, str]]:
        to_beat = f", and {view['to_beat']} is the rank to follow" * (view["to_beat"] is not None)
        yield "Pile", f"{amount(len(view['pile']), 'card')}, {view['top']} on top{to_beat}" if view["top"] else "empty"
        yield "Stock", amount(view["stock_size"], "card")
        yield "Order", view.words("direction")

    def hand(self, view: Scene) -> list[str]:
        return _by_rank(view["hand"])

    def question(self, view: Scene) -> str:
        if view["phase"] == "follow":
            return f"Add a card that you just drew, if it is of the rank of {view['top']}, or pass."
        if view["phase"] != "swap":
            return super().question(view)
        is_full = len(view["hand"]) == ROW
        return "Stack a card on a face-up one of its rank, or pass." if is_full else "Choose a card to lay face up."


WORDING = IdiotenWording()
