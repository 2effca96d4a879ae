"""A kit's game is Python's: views, events, payoffs and the bots' moves, under any house rules."""

import json
import random

import pytest

import kortspill
from kortspill import KortspillError
from kortspill.agents.heuristic.bot import strategies
from kortspill.conformance.playing import other_values
from kortspill.envs.engine.variant import Variant
from tests.support.kits import assert_same_in_kit, bots_of, in_kit, kit_of, script_of
from tests.support.playing import busy_variant, try_variant

SEEDS = (0, 1, 2**32 - 1, 2**32, 2**53 + 1, 2**64 - 1)


def random_rules(game, rng):
    values = {name: other_values(schema) for name, schema in game.options.schemas().items()}
    share = rng.random() * 0.7
    rules = {name: rng.choice(others) for name, others in values.items() if others and rng.random() < share}
    return rules | {"max_turns": rng.choice([20, 150])} | ({"max_deals": 2} if "max_deals" in values else {})


def test_whole_games_are_the_same(game):
    rng, names = random.Random(0), [*strategies(game), "beginner", "skill@0.15", "easy", "medium", "skill@0.9", "hard"]
    variants = [Variant.of(game), busy_variant(game, game.players[-1])]
    while len(variants) < 30:
        players = rng.choice(game.players)
        by_seat = {name: [rng.uniform(0.1, 0.9) for _ in range(players)] for name in ("slip", "reaction")}
        variant = try_variant(game, players, random_rules(game, rng) | (by_seat if rng.random() < 0.3 else {}))
        variants += [variant] * bool(variant)
    bots, seeds = bots_of(game, names), [*SEEDS, *range(2, 26)]
    script = [step for variant, seed in zip(variants, seeds, strict=True) for step in script_of(variant, seed, bots)]
    assert sum(call[1] == "over" and answer for call, answer in script) >= 3
    assert_same_in_kit(kit_of(game.name), script)


def test_the_kit_takes_and_refuses_the_house_rules_that_python_does(game):
    rng = random.Random(1)
    tables = [{"players": rng.choice(game.players), "rules": random_rules(game, rng)} for _ in range(300)]
    calls = [call for table in tables for call in (["t", "deal", table | {"seed": 0}], ["t", "view", 0])]
    answers = in_kit(kit_of(game.name), calls)
    for table, dealt, view in zip(tables, answers[::2], answers[1::2], strict=True):
        try:
            wanted, got = Variant.of(game, **table, quiet=True).rules, dealt or view["rules"]
        except KortspillError as error:
            wanted, got = str(error).replace(", ", ","), dealt["error"].replace(", ", ",")
        assert got == wanted, table


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("remi", {"rounds": 2, "hand_size": 12, "points": {"A": 1}, "jokers": "two-a-pack", "wild_twos": 1}),
        ("remi", {"hand_size": [12], "cut_chance": 0.1 + 0.2, "slip": 1e-7, "reaction": 1}),
        ("idioten", {"no_finish": ["A", 2, 10], "powers": {"8": "skip"}}),
    ],
)
def test_short_forms_of_house_rules_mean_what_they_do_in_python(name, rules):
    variant = Variant.of(name, rules=rules, quiet=True)
    assert_same_in_kit(kit_of(name), script_of(variant, 0, bots_of(variant.game, ["expert"]), rules))


def test_python_opens_a_saved_game_and_goes_on_as_it_would_have(game, tmp_path):
    variant = busy_variant(game, game.default_players, max_turns=60)
    env, bot, moves = kortspill.env(game.name, rules=variant.rules), kortspill.load_bot("greedy", game.name, 0), []
    env.reset(seed=5)
    while (view := env.view(env.agent_selection))["legal"]:
        moves.append(bot.act(view))
        env.step(env.action_names.index(moves[-1]))
    half = len(moves) // 2
    calls = [["t", "deal", {"rules": variant.rules, "seed": 5}], *(["t", "play", move] for move in moves[:half])]
    *_, actor, save = in_kit(kit_of(game.name), [*calls, ["t", "actor"], ["t", "save"]])
    (tmp_path / "save.json").write_text(json.dumps(json.loads(save), indent=1, sort_keys=True), encoding="utf-16")
    for opened in (kortspill.restore(save), kortspill.restore(f"{tmp_path}/save.json")):
        assert opened.agent_selection == f"player_{actor}"
        view = opened.view(opened.agent_selection)
        assert kortspill.advise(tmp_path / "save.json", "greedy") == kortspill.advise(view, "greedy")
        for move in moves[half:]:
            opened.step(env.action_names.index(move))
        assert opened.rewards == env.rewards
        for agent in env.possible_agents:
            assert (opened.view(agent), opened.events(agent)) == (env.view(agent), env.events(agent))
