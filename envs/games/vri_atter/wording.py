"""The table in words."""

from kortspill.envs.games.shedding.wording import SheddingWording
from kortspill.envs.rulekit import CARD_NAMES, RANK_COUNT, SUITS
from kortspill.envs.spec import Scene


class VriAtterWording(SheddingWording):
    def named(self, view: Scene) -> str | None:
        own = SUITS.names[CARD_NAMES.index(view["top"]) // RANK_COUNT]
        return None if view["suit"] == own else view["suit"]


WORDING = VriAtterWording()
