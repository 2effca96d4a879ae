"""The table in words."""

from collections.abc import Iterator

from kortspill.envs.games.shedding.wording import SheddingWording
from kortspill.envs.rulekit import CARD_NAMES, RANK_COUNT, SUITS
from kortspill.envs.spec import Scene, amount


class VriAtterWording(SheddingWording):
    def seat(self, view: Scene, seat: int) -> Iterator[str]:
        if view["eliminated"][seat]:
            yield "eliminated"
            yield amount(view["scores"][seat], "point")
        else:
            yield from super().seat(view, seat)

    def table(self, view: Scene) -> Iterator[tuple[str, str]]:
        yield from super().table(view)
        yield "Order", view.words("direction")

    def question(self, view: Scene) -> str:
        if view["phase"] == "penalty":
            return f"Answer with a two, or accept {amount(view['pending'], 'card')}?"
        return super().question(view)

    def named(self, view: Scene) -> str | None:
        own = SUITS.names[CARD_NAMES.index(view["top"]) // RANK_COUNT]
        return None if view["suit"] == own else view["suit"]


WORDING = VriAtterWording()
