"""Liverpool."""

from kortspill.envs.games.rummy.presets import preset, with_defaults
from kortspill.envs.rulekit import rule


@rule
def packs(players: int) -> int:
    return 3 if players >= 5 else 2


GAME = preset(__name__, "liverpool", "Liverpool", range(2, 7), with_defaults("LiverpoolOptions"), packs)
