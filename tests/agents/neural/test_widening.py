import numpy as np
import pytest

from kortspill import KortspillError
from kortspill.agents.loading import load_checkpoint
from kortspill.agents.neural.bot import TrainedBot
from kortspill.agents.neural.widening import widened
from kortspill.envs.engine.registry import find_game
from kortspill.training.config.resolve import resolve_config
from kortspill.training.config.start import first_checkpoint
from tests.support.playing import dealt


@pytest.mark.parametrize("name", ["uno", "vri-atter", "glass", "remi"])
def test_a_widened_bot_plays_as_it_did(name):
    old = load_checkpoint("hard-v1", find_game(name))
    new = widened(old, [old.metadata.variant])
    assert (old.metadata.env_version, new.metadata.env_version) == (0, 1)
    assert {key: weight.shape for key, weight in new.weights.items()} == new.metadata.weight_shapes
    tables, bots = dealt(old.metadata.variant, 1, 32), [TrainedBot.of("bot", one) for one in (old, new)]
    for _ in range(20):
        rows = tables.rows[~tables.over(tables.rows)]
        before, after = (
            bot.policy(tables.observe(rows, tables.actors(rows), one.metadata.layout), tables.masks[rows])
            for bot, one in zip(bots, (old, new), strict=True)
        )
        np.testing.assert_allclose(after[:, : before.shape[1]], before, atol=1e-4)
        tables.step(rows, before.argmax(axis=1))


def test_a_run_widens_its_start_only_where_it_must():
    def version(game, settings):
        return first_checkpoint(resolve_config(game, {"start_from": "hard-v1", **settings})).metadata.env_version

    assert version("uno", {"rules.hand_size": 5}) == version("idioten", {}) == 0
    assert version("uno", {"any_rules": True}) == 1
    with pytest.raises(KortspillError, match="cannot be widened"):
        version("idioten", {"rules.jokers": 2})
