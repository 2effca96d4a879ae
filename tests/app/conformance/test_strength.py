"""What we ask of our own games' bots."""

import pytest

import kortspill
from tests.support.playing import fewer


@pytest.mark.parametrize(("stronger", "weaker"), [("expert", "greedy"), ("greedy", "random")])
def test_the_bots_are_in_order_of_strength(game, stronger, weaker):
    short = {"max_turns": 200} if weaker == "random" else {}
    games = fewer(game, 400 if short else 4000)
    low, high = kortspill.match(game.name, stronger, weaker, rules=short, games=games).payoff_ci
    assert low > 0 if game.has_choices else low == high == 0


def test_expert_seldom_reaches_the_cap_at_any_table(game):
    for players in game.players:
        assert kortspill.simulate(game.name, "expert", players=players, games=fewer(game, 1000)).capped < 0.005
