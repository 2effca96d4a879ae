"""The C library plays Python's game."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import kortspill
from kortspill.envs.engine.registry import find_game
from tests.support.kits import bots_of
from tests.support.native import Table, kit_for, library, run
from tests.support.tools import node

pytestmark = pytest.mark.slow

FLAGS = ("swap_hands", "challenge", "reverse_skips", "stacking", "draw_until_playable", "jump_in", "seven_zero")
GO_ON_IN_NODE = """
const { readFileSync } = await import("node:fs");
const table = (await (await import(process.argv[1])).load()).restore(readFileSync(0, "utf8"));
for (let move = 0; move < 10; move++) table.play(table.botMove("expert"));
console.log(table.save());
"""


def assert_same(table, env):
    for seat, agent in enumerate(env.possible_agents):
        assert table.view(seat) == env.view(agent)
        assert table.events(seat, seat) == env.events(agent, seat)


def play_both(table, env):
    moves, hard = table.about()["moves"], bots_of(find_game("uno"), ["hard"])["hard"]
    while table.actor >= 0:
        assert env.agent_selection == env.possible_agents[table.actor]
        view = env.view(env.agent_selection)
        assert table.view(table.actor) == view
        move = table.bot_move("hard", 0)
        assert move == hard.act(view)
        table.play(move)
        env.step(moves.index(move))
    assert_same(table, env)
    assert table.payoffs() == list(env.rewards.values())


@pytest.mark.parametrize("seed", [*range(7), 2**64 - 1])
def test_a_whole_game_is_pythons(seed):
    choose = random.Random(seed)
    players, rules = choose.randint(2, 10), {flag: choose.random() < 0.5 for flag in FLAGS}
    env = kortspill.env("uno", players, rules)
    env.reset(seed=seed)
    play_both(Table(players=players, rules=rules, seed=seed), env)


def test_a_match_outgrows_the_first_buffers_and_is_restored():
    table, copy = Table(players=2, rules={"target": 500}, seed=1).advance(), Table()
    copy.restore(save := table.save())
    assert len(table.events(0, 0)) > 1000
    assert copy.save() == save
    assert_same(copy, kortspill.restore(save))


def test_a_save_goes_on_in_python():
    table = Table(players=3, rules={"stacking": True}, seed=2).advance(20)
    env = kortspill.restore(table.save())
    assert_same(table, env)
    play_both(table, env)


def test_a_save_goes_to_node_and_back():
    table, other = Table(players=4, seed=3).advance(10), Table()
    module = (kit_for("host") / "game.mjs").as_uri()
    other.restore(run(node(), "--input-type=module", "--eval", GO_ON_IN_NODE, module, input=table.save()))
    assert other.save() == table.advance(10).save()
    assert other.advance(bot="easy").save() == table.advance(bot="easy").save()


def test_about_needs_no_game_and_keeps_the_one_there_is():
    table = Table(seed=1)
    save = table.save()
    assert Table().about() == table.about()
    assert {"hard", "expert"} <= set(table.about()["bots"])
    assert table.save() == save


def test_no_bot_means_the_exported_one():
    assert Table(seed=4).advance(bot=None).save() == Table(seed=4).advance(bot="hard").save()


def test_a_thousand_tables_are_independent_also_in_threads():
    def start(seed):
        return Table(players=2 + seed % 5, seed=seed)

    def step(table):
        table.advance(2, "medium")

    tables = [start(seed) for seed in range(1000)]
    with ThreadPoolExecutor(8) as threads:
        for _ in range(4):
            list(threads.map(step, tables))
    for seed, table in enumerate(tables):
        assert table.save() == start(seed).advance(8, "medium").save()


def test_deals_and_tables_do_not_grow_memory():
    def memory_after(deals):
        for seed in range(deals):
            pointer = library().kortspill_new()
            for dealt_at in (pointer, table.pointer):
                assert library().kortspill_deal(dealt_at, json.dumps({"seed": seed}).encode()) == 0
            assert library().kortspill_deal(table.pointer, b"{") == -1
            library().kortspill_free(pointer)
        return psutil.Process().memory_info().rss

    table = Table()
    before = memory_after(100)
    assert memory_after(20_000) - before < 2**22
