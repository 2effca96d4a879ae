"""Remi."""

from kortspill.envs.games.rummy.options import point_table
from kortspill.envs.games.rummy.presets import preset, with_defaults

OPTIONS = with_defaults(
    "RemiOptions",
    contracts=["SS", "SR", "RR", "SSS", "SSR", "SRR", "RRR!"],
    hand_size=[10, 10, 10, 10, 10, 10, 11],
    jokers=9,
    joker_limit="half",
    exchange="to-hand",
    points=point_table(ace=20, joker=50),
)

GAME = preset(__name__, "remi", "Remi", range(2, 6), OPTIONS)
