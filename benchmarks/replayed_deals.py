"""How many games on fresh deals one game of a match is worth, for `expert` against `greedy`. Give games, or get all."""

import sys

from kortspill.agents.loading import variant_for
from kortspill.envs.engine.registry import LISTINGS, find_game
from kortspill.eval.match import rotation
from kortspill.eval.runner import Runner

DEALS = 4000
# These matches are long.
DEALS_WITH_POINTS = 300


def saving(game: str, players: int) -> float:
    variant, bots = variant_for(game, ["greedy", "expert"], players, None)
    deals = DEALS_WITH_POINTS if variant.game.has_penalty_points else DEALS
    own_seat, numbers = rotation(players, deals)
    outcomes = Runner(variant, bots, 0, hurried=True).play(own_seat.astype(int), numbers)
    payoffs = outcomes.payoffs[own_seat].reshape(deals, players)
    return float(payoffs.var(ddof=1) / (players * payoffs.mean(axis=1).var(ddof=1)))


def main() -> None:
    for game in map(find_game, sys.argv[1:] or [listing.name for listing in LISTINGS]):
        for players in sorted({game.players[0], game.default_players}) if game.has_choices else ():
            print(f"{game.name:13} {players} players {saving(game.name, players):5.2f}", flush=True)


if __name__ == "__main__":
    main()
