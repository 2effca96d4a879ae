"""Liverpool."""

from kortspill.envs.games.rummy.options import RummyOptions
from kortspill.envs.games.rummy.presets import preset


class LiverpoolOptions(RummyOptions):
    def packs(self, players: int) -> int:
        return 3 if players >= 5 else 2


GAME = preset(__name__, "liverpool", "Liverpool", range(3, 7), LiverpoolOptions)
