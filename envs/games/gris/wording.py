"""The table in words."""

from collections.abc import Iterator

from kortspill.envs.rulekit import CARD_NAMES, RANK_COUNT, RANKS, SUIT_COUNT
from kortspill.envs.spec import Scene, Wording, amount

WORD = "GRIS"


class GrisWording(Wording):
    def seat(self, view: Scene, seat: int) -> Iterator[str]:
        yield amount(view["hand_sizes"][seat], "card")
        if count := view["letters"][seat]:
            most = view["rules"]["letters"]
            yield f"letters {WORD[:count]}" if most <= len(WORD) else f"letters {count} of {most}"

    def table(self, view: Scene) -> Iterator[tuple[str, str]]:
        yield "Goal", "a hand of one suit" if view["rules"]["goal"] == "suit" else "four of a kind"
        if view["rules"]["hand_size"] == SUIT_COUNT:
            yield "Ranks", " ".join(RANKS[-view["players"] :])

    def hand(self, view: Scene) -> list[str]:
        if view["rules"]["goal"] == "suit":
            return super().hand(view)
        return sorted(view["hand"], key=lambda card: CARD_NAMES.index(card) % RANK_COUNT)

    def question(self, view: Scene) -> str:
        return "Your hand is complete." if "sign" in view["legal"] else "Choose a card to pass to the left."


WORDING = GrisWording()
