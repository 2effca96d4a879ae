"""Playing below one's best, and saying so at an unknown table: alike in Python and in JavaScript."""

import logging
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import kortspill
from kortspill import KortspillError
from kortspill.agents.loading import load_checkpoint
from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.levels import Level, levels_with
from kortspill.envs.engine.registry import find_game
from kortspill.envs.spec.records import shown_fields
from tests.envs.views.test_input import VIEW
from tests.support.tools import run_node

UNO = find_game("uno")
MEMORIES = {name for name, field in shown_fields(UNO.knowledge).items() if field.shown.memory}


def changed(**fields):
    checkpoint = load_checkpoint("hard-v1", UNO)
    return Checkpoint(checkpoint.metadata.model_copy(update=fields), checkpoint.weights)


def in_node(checkpoint, folder, views, level, tries=1):
    checkpoint.save(folder / "bot.safetensors")
    kortspill.export(folder / "bot.safetensors", folder / "out")
    question = {"views": views, "level": level, "tries": tries}
    return run_node(
        Path(__file__).parents[1] / "export" / "act_at_level.mjs", question, (folder / "out" / "bot.mjs").as_uri()
    )


@pytest.fixture(scope="module")
def views():
    env, bot, views = kortspill.env("uno", 2), kortspill.load_bot("hard-v1", "uno"), []
    for seed in range(12):
        env.reset(seed=seed)
        while (view := env.view(env.agent_selection))["legal"]:
            views += [view] * (len(view["legal"]) > 2)
            env.step(env.action_names.index(bot.act(view)))
    return views


def test_a_lapse_plays_as_a_view_with_no_memories_does(views, tmp_path):
    checkpoint, hard = (
        changed(levels=levels_with() | {"easy": Level(lapse=1)}, level="easy"),
        kortspill.load_bot("hard-v1", "uno"),
    )
    expected = [hard.act({name: view[name] for name in view.keys() - MEMORIES}) for view in views]
    assert expected != list(map(hard.act, views))
    assert list(map(TrainedBot.of("easy", checkpoint).act, views)) == expected
    assert [answer["moves"][0] for answer in in_node(checkpoint, tmp_path, views, None)] == expected


def test_a_near_miss_is_any_move_within_the_margin_and_no_other(views, tmp_path):
    level, tries = Level(near_miss=0.5, margin=3), 400
    odds = [kortspill.advise(view, "hard-v1").probabilities for view in views]
    near = [[move for move, chance in one.items() if chance > max(one.values()) * np.exp(-3)] for one in odds]
    view, near = next(
        (view, moves) for view, moves in zip(views, near, strict=True) if 1 < len(moves) < len(view["legal"])
    )
    checkpoint = changed(levels=levels_with() | {"medium": level})
    (answer,) = in_node(checkpoint, tmp_path, [view], "medium", tries)
    bot = kortspill.load_bot(f"medium:{tmp_path / 'out'}", seed=0)
    for moves in (answer["moves"], [bot.act(view) for _ in range(tries)]):
        assert set(moves) == set(near)
        assert Counter(moves)[near[0]] / tries == pytest.approx(0.5 + 0.5 / len(near), abs=0.08)


def test_a_bot_says_once_what_it_was_not_trained_for(tmp_path, caplog):
    checkpoint = changed(players=2, other_players=(3,), other_rules=({"stacking": True, "jump_in": True},))
    four = {"players": 4, "hand_sizes": [*VIEW["hand_sizes"], 5, 5]}
    cases = [
        ({"rules": {"max_turns": 50}}, None),
        ({"rules": {"stacking": True, "jump_in": True}}, None),
        ({"rules": {"challenge": False}}, "this setting of challenge"),
        ({"rules": {"stacking": True, "jump_in": True, "deck": 108}} | four, "4 players or this setting of deck"),
    ]
    views = [VIEW | change | {"legal": ["draw"]} for change, _ in cases]
    expected = [[f"was not trained for {what}, and may play worse."] * bool(what) for _, what in cases]
    answers, bot = in_node(checkpoint, tmp_path, views, "hard", 2), TrainedBot.of("mine", checkpoint)
    for view, answer, warnings in zip(views, answers, expected, strict=True):
        caplog.clear()
        with caplog.at_level(logging.WARNING):
            bot.act(view)
            assert kortspill.advise(view, bot).warning == (f"The bot mine {warnings[0]}" if warnings else None)
        assert [one for one in caplog.messages if "trained" in one] == [f"The bot mine {one}" for one in warnings]
        assert answer["warnings"] == [f"This bot {one}" for one in warnings]


def test_a_match_warns_and_leaves_the_table_to_a_bot_of_the_users(uno_run, caplog):
    result = kortspill.match("uno", "hard-v1", uno_run, games=2)
    assert (result.bot, result.players, result.rules["stacking"]) == ("hard-v1", 2, True)
    assert [one for one in caplog.messages if "trained" in one] == [
        "The bot hard-v1 was not trained for this setting of stacking, and may play worse."
    ]


@pytest.mark.parametrize(
    ("bot", "game", "message"),
    [("hard", None, "Say which game"), ("easy:expert", "uno", "rule-based"), ("easy:my:Bot", "uno", "Python bot")],
)
def test_only_a_trained_bot_of_a_known_game_has_levels(bot, game, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.load_bot(bot, game)
