"""The table in words."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from kortspill.envs.games.rummy.refusals import contract_in_words
from kortspill.envs.spec import Scene, Wording, amount


class RummyWording(Wording):
    colours: ClassVar[Mapping[str, str]] = {"joker": "magenta"}

    def seat(self, view: Scene, seat: int) -> Iterator[str]:
        yield amount(view["hand_sizes"][seat], "card")
        if view["down"][seat]:
            yield "down"
        if view["buys"][seat]:
            yield amount(view["buys"][seat], "buy")
        if any(view["scores"]):
            yield amount(view["scores"][seat], "point")

    def table(self, view: Scene) -> Iterator[tuple[str, str]]:
        contract = contract_in_words(view["sets"], view["runs"], view["run_length"])
        yield f"Round {view['round_number']}", contract + ", with the whole hand at once" * view["at_once"]
        for number, meld in enumerate(view["melds"]):
            yield f"Meld {number}", f"{' '.join(meld['cards'])}  ({view.name_of(meld['seat'])})"
        within_reach = view["pile"] if (cap := view["rules"]["max_buy"]) == "any" else view["pile"][:cap]
        yield "Discards", (" ".join(within_reach) or "none") + " (top first)" * (len(within_reach) > 1)
        if view["owed"]:
            yield "To lay again", amount(view["owed"], "joker")
        yield "Stock", amount(view["stock_size"], "card")

    def question(self, view: Scene) -> str:
        if view["phase"] == "consent":
            buyer = max(range(view["players"]), key=view["request"].__getitem__)
            cards = " ".join(view["pile"][: view["request"][buyer]])
            return f"{view.name_of(buyer)} asks to buy {cards}. Refuse, and you buy instead."
        return "Buy, out of turn?" if view["phase"] == "buy" else super().question(view)

    def result(self, view: Scene) -> Iterator[tuple[str, str]]:
        if len(view["sheet"][0]) > 1:
            yield "Points", "by round"
            for seat, points in enumerate(view["sheet"]):
                yield view.name_of(seat), " ".join(f"{one:>4}" for one in points)


WORDING = RummyWording()
