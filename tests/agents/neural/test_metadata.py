from kortspill.agents.loading import load_checkpoint
from kortspill.agents.neural.mlp import Mlp
from kortspill.envs.engine.registry import find_game

UNO = find_game("uno")


def test_a_changed_copy_works_out_anew_what_the_original_has_cached():
    old = load_checkpoint("hard-v1", UNO).metadata
    assert old.untrained(old.variant) == []
    rules = old.rules | {"stacking": not old.rules["stacking"]}
    layers = tuple(Mlp((3,), (3,), "relu").layers(len(old.moves)))
    changes = {"players": 7, "rules": rules, "other_rules": (), "blocks": old.blocks[:2], "layers": layers}
    new = old.model_copy(update=changes)
    assert (new.variant.players, new.variant.rules["stacking"]) == (7, rules["stacking"])
    assert "this setting of stacking" in new.untrained(old.variant)
    assert tuple(block.name for block in new.layout.blocks) == old.blocks[:2]
    assert new.shapes["observation"].width == new.layout.size < old.layout.size


def test_a_copy_that_only_plays_otherwise_shares_the_layout():
    metadata = load_checkpoint("hard", UNO).metadata
    assert metadata.playing(1, 2).layout is metadata.layout
