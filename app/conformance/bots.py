"""Every game's rule-based bots."""

from hypothesis import given
from hypothesis import strategies as st

import kortspill
from kortspill.agents.heuristic.bot import strategies
from kortspill.conformance.playing import SEEDED, busy_variant, dealt, random_play, variants
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.view import write_view


@SEEDED
@given(st.data())
def test_bots_play_legally_under_any_rules(game: Game, data: st.DataObject) -> None:
    variant = data.draw(variants(game))
    for name in strategies(game):
        bot, tables = kortspill.load_bot(name, game.name), dealt(variant, 0, 20)
        while len(rows := tables.rows[~tables.over(tables.rows)]):
            moves = bot.choose(tables, rows)
            assert ((moves >= 0) & (tables.masks[rows, moves] == 1)).all(), name
            tables.step(rows, moves, skip_forced=True)


def test_bots_answer_views_with_and_without_memory(game: Game) -> None:
    bots = [kortspill.load_bot(name, game.name, seed=1) for name in strategies(game)]
    memories = [name for name, field in shown_fields(game.knowledge).items() if field.shown.memory]
    tables = dealt(busy_variant(game, game.default_players, max_turns=60), 0)
    for _ in random_play(tables, 0):
        view = write_view(tables, 0, int(tables.states[0].actor))
        bare = {name: value for name, value in view.items() if name not in (*memories, "legal")}
        for bot in bots if view["legal"] else ():
            assert {bot.act(view), bot.act(bare)} <= set(view["legal"])
