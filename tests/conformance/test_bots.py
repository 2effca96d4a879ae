"""Every game's rule-based bots."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kortspill
from kortspill.agents.rule_bot import strategies
from kortspill.envs.records import shown_fields
from kortspill.envs.views import write_view
from tests.playing import busy_variant, dealt, fewer, random_play, variants


@given(st.data())
def test_bots_play_legally_under_any_rules(game, data):
    variant = data.draw(variants(game))
    for name in strategies(game):
        assert kortspill.simulate(game.name, name, players=variant.players, rules=variant.rules, games=20).games == 20


def test_bots_answer_views_with_and_without_memory(game):
    bots = [kortspill.load_bot(name, game.name, seed=1) for name in strategies(game)]
    memories = [name for name, field in shown_fields(game.knowledge).items() if field.shown.memory]
    tables = dealt(busy_variant(game, game.default_players, max_turns=60), 0)
    for _ in random_play(tables, 0):
        view = write_view(tables, 0, int(tables.states[0].actor))
        bare = {name: value for name, value in view.items() if name not in (*memories, "legal")}
        for bot in bots if view["legal"] else ():
            assert {bot.act(view), bot.act(bare)} <= set(view["legal"])


@pytest.mark.parametrize(("stronger", "weaker"), [("expert", "greedy"), ("greedy", "random")])
def test_the_bots_are_in_order_of_strength(game, stronger, weaker):
    short = {"max_turns": 200} if weaker == "random" else {}
    games = fewer(game, 400 if short else 4000)
    low, high = kortspill.match(game.name, stronger, weaker, rules=short, games=games).payoff_ci
    assert low > 0 if game.has_choices else low == high == 0


def test_expert_seldom_reaches_the_cap_at_any_table(game):
    for players in game.players:
        assert kortspill.simulate(game.name, "expert", players=players, games=fewer(game, 1000)).capped < 0.005
