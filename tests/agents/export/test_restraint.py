"""The kit of a bot that is restrained, learned under any rules, and is older than some of the game's moves."""

import json
import logging
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest

import kortspill
from kortspill.agents.loading import load_checkpoint
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.restraint import restrained_mask
from kortspill.envs.engine.families import family_tables
from kortspill.envs.engine.registry import find_game
from kortspill.envs.engine.variant import Variant
from kortspill.envs.views.view import read_view
from tests.support.kits import assert_same_in_kit, export_briefly, in_kit, script_of
from tests.support.tools import run_node

GAME = find_game("vri-atter")
LEVELS = ("beginner", "skill@0.1", "easy", "skill@0.625", "skill@1")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    old, home = load_checkpoint("hard-v1", GAME), tmp_path_factory.mktemp("restrained")
    metadata = old.metadata.model_copy(update={"restrained": True, "any_rules": True, "other_players": ()})
    Checkpoint(metadata, old.weights).save(home / "bot.safetensors")
    return export_briefly(f"skill@0.25:{home / 'bot.safetensors'}", home / "kit")


@pytest.fixture(scope="module")
def script(folder):
    bots = {level: kortspill.load_bot(f"{level}:{folder.parent / 'bot.safetensors'}") for level in LEVELS}
    bots["random"] = kortspill.load_bot("random", GAME.name)
    tables = islice(family_tables(GAME, Random(0)), 25)
    return [step for seed, table in enumerate(tables) for step in script_of(table, seed, bots, most_moves=150)]


@pytest.fixture(scope="module")
def views(script):
    return [answer for call, answer in script if call[1] == "view" and answer["legal"]]


def act_at(level, folder, views, tries=1):
    question = {"views": views, "level": level, "tries": tries}
    return run_node(Path(__file__).with_name("act_at_level.mjs"), question, (folder / "bot.mjs").as_uri())


def test_it_makes_pythons_moves_at_every_level(folder, script):
    assert_same_in_kit(folder, script)


def test_the_module_gives_the_narrowed_mask_and_pythons_probabilities(folder, views):
    bot, narrower = kortspill.load_bot(folder), 0
    answers = run_node(Path(__file__).with_name("answer.mjs"), views, f"{folder.as_uri()}/")
    for view, answer in zip(views, answers, strict=True):
        mask = restrained_mask(read_view(view))
        assert answer["mask"] == mask[: len(bot.checkpoint.metadata.moves)].tolist()
        assert answer["probabilities"] == pytest.approx(kortspill.advise(view, bot).probabilities, abs=1e-4)
        assert mask[GAME.moves.index[answer["move"]]]
        narrower += np.count_nonzero(mask) < len(view["legal"])
    assert narrower


def test_the_module_makes_a_move_as_often_as_python_does_between_two_levels(folder, views):
    def shares(level, view):
        bot = kortspill.load_bot(f"{level}:{folder}", seed=0)
        return np.mean([bot.act(view) == best for _ in range(tries)])

    def near_misses(view):
        odds = kortspill.advise(view, exported).probabilities.values()
        return (max(odds) > 0.9) * sum(one > 0.001 for one in odds)

    exported, tries = kortspill.load_bot(folder), 600
    view = max(views, key=near_misses)
    best = next(iter(kortspill.advise(view, exported).probabilities))
    assert shares("hard", view) - shares("medium", view) > 0.2
    (answer,) = act_at("skill@0.85", folder, [view], tries)
    assert answer["moves"].count(best) / tries == pytest.approx(shares("skill@0.85", view), abs=0.06)


def test_the_export_says_what_its_model_needs_and_keeps_its_skill(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    assert (manifest["format_version"], manifest["env_version"], manifest["level"]) == (3, 0, "skill@0.25")
    assert "restraint" in manifest["mask"]
    assert "needs a narrowed mask" in (folder / "README.md").read_text(encoding="utf-8")
    assert kortspill.load_bot(folder).digest == kortspill.load_bot(f"skill@0.25:{folder.parent}/bot.safetensors").digest
    assert in_kit(folder, [["", "about"]])[0]["bot"] == "skill@0.25"


def test_both_hosts_warn_only_outside_the_families_rules(folder, views, caplog):
    bot, plain = kortspill.load_bot(folder), next(view for view in views if view["players"] == 2)
    changes = [*({name: value} for view in views[::40] for name, value in view["rules"].items())]
    # Between two values that families use, and beyond them.
    changes += [{"hand_size": 7, "max_draws": 4}, {"target": 900}]
    asked = [plain | {"rules": change} for change in changes]
    answers = act_at("skill@0.3", folder, asked)
    with caplog.at_level(logging.WARNING):
        for view in asked:
            bot.warn_if_untrained(Variant.of(GAME, 2, view["rules"], quiet=True))
    told = [warning.partition(" was ")[2] for answer in answers for warning in answer["warnings"]]
    assert told == [message.partition(" was ")[2] for message in caplog.messages if "trained" in message]
    assert "target" in told[-1]
    assert not any("hand_size" in warning or "max_draws" in warning for warning in told)


@pytest.mark.parametrize("skill", ["", "1.5", "-1", "0,4", "0.4 ", "0.4:hard", "nan", "1e999", '"'])
def test_a_skill_is_a_number_from_0_to_1(folder, views, skill):
    *_, refused = in_kit(folder, [["t", "deal", {"seed": 0}], ["t", "botMove", f"skill@{skill}"]])
    (answer,) = act_at(f"skill@{skill}", folder, views[:1])
    for message in (refused["error"], answer["moves"][0]):
        assert "needs a skill from 0 (beginner) to 1 (hard)" in message
