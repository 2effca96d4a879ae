"""Kort og lang."""

from kortspill.envs.games.rummy.options import point_table
from kortspill.envs.games.rummy.presets import preset, with_defaults

OPTIONS = with_defaults(
    "KortOgLangOptions",
    contracts=["SS", "SR", "RR", "SSR", "SRR", "RRR"],
    jokers=4,
    joker_limit="half",
    exchange="lay-again",
    max_buy=10,
    consent=True,
    points=point_table(ace=25, joker=50, number=5),
)

GAME = preset(__name__, "kort-og-lang", "Kort og lang", range(2, 6), OPTIONS)
