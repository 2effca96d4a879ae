"""A restrained bot sees and chooses only what the game's rule leaves, here a rule of the test's own."""

import json

import numpy as np
import pytest
from safetensors import safe_open

import kortspill
from kortspill.agents.games import vri_atter
from kortspill.agents.loading import load_checkpoint
from kortspill.agents.neural import restraint
from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.levels import levels_with
from kortspill.agents.neural.restraint import restrained_masks
from kortspill.envs.engine.tables import Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.jit.compiler import rule
from kortspill.envs.views.view import write_view

VARIANT = Variant.of("vri-atter", 3)
NAMES = VARIANT.game.moves.names


@rule
def odd_or_even(k, mask):
    """Careless on purpose: it can leave nothing, and it adds a move."""
    for move in range(len(mask)):
        if move % 2 != k.seat % 2:
            mask[move] = 0
    mask[0] = 1


def expected(tables):
    narrowed = tables.masks * (np.arange(len(NAMES)) % 2 == tables.actors(tables.rows)[:, None] % 2)
    narrowed[:, 0] = tables.masks[:, 0]
    return np.where(narrowed.any(axis=1, keepdims=True), narrowed, tables.masks).astype(np.int8)


@pytest.fixture
def use_rule(monkeypatch):
    def use(rule):
        monkeypatch.setattr(vri_atter, "RESTRAINT", rule, raising=False)
        restraint.narrow_kernel.cache_clear()
        restraint._loop.cache_clear()
        restraint._observing_loop.cache_clear()

    yield use
    # The game's own rule is put back next.
    use(None)


@pytest.fixture
def tables(use_rule):
    use_rule(odd_or_even)
    tables, bot = Tables(VARIANT, 200), kortspill.load_bot("random", "vri-atter")
    tables.reset(1)
    for _ in range(4):
        tables.step(tables.rows, bot.choose(tables, tables.rows))
    return tables


def changed(**fields):
    checkpoint = load_checkpoint("hard-v1", VARIANT.game)
    return Checkpoint(checkpoint.metadata.model_copy(update=fields), checkpoint.weights)


def test_the_masks_are_those_that_the_rule_leaves_or_else_the_legal_ones(tables, use_rule):
    legal, rows = tables.masks.copy(), tables.rows[::-3]
    assert (expected(tables) != legal).any()
    assert (restrained_masks(tables, rows) == expected(tables)[rows]).all()
    assert (tables.masks == legal).all()
    use_rule(None)
    plain = restrained_masks(tables, tables.rows)
    assert (plain == legal).all()
    assert not np.shares_memory(plain, tables.masks)


def test_it_plays_as_a_free_bot_does_for_which_only_those_moves_are_legal(tables):
    bot, free = (TrainedBot.of("bot", changed(restrained=one, temperature=0)) for one in (True, False))
    moves = bot.choose(tables, tables.rows)
    assert (moves != free.choose(tables, tables.rows)).any()
    for row, mask in enumerate(expected(tables)):
        view = write_view(tables, row, tables.actor(row))
        narrowed = view | {"legal": [NAMES[move] for move in np.flatnonzero(mask)]}
        advice, wanted = kortspill.advise(view, bot), kortspill.advise(narrowed, free)
        assert bot.act(view) == advice.move == NAMES[moves[row]] == wanted.move
        assert advice.probabilities == dict.fromkeys(view["legal"], 0) | wanted.probabilities


@pytest.mark.parametrize("level", ["beginner", "skill@0.2", "easy", "medium"])
def test_a_lower_level_is_restrained_too_and_a_beginner_always(tables, level):
    def keeps_to_it(restrained):
        moves = TrainedBot.of("bot", changed(restrained=restrained, level=level), 0).choose(tables, tables.rows)
        return expected(tables)[tables.rows, moves].all()

    assert keeps_to_it(True)
    assert keeps_to_it(False) == (level == "beginner")


@pytest.mark.parametrize(
    ("fields", "version"),
    [
        ({"level": "easy"}, 1),
        ({"restrained": True}, 3),
        ({"any_rules": True}, 3),
        ({"level": "skill@0.5"}, 3),
        ({"levels": levels_with(6, 9)}, 3),
    ],
)
def test_a_file_has_the_oldest_format_that_can_say_how_it_plays(tmp_path, fields, version):
    changed(**fields).save(tmp_path / "bot.safetensors")
    with safe_open(tmp_path / "bot.safetensors", framework="numpy") as file:
        assert json.loads(file.metadata()["kortspill"])["format_version"] == version


def test_the_restraint_is_part_of_the_digest():
    assert len({TrainedBot.of("bot", changed(restrained=one)).digest for one in (True, False)}) == 2
