"""What apps stored with the first kit opens in every later release. Never write the files in kit-v1/ again."""

import json

import pytest

import kortspill
from tests.support.kits import in_kit, kit_of, resealed
from tests.support.tools import V1

KIT_V1 = V1.with_name("kit-v1")


def assert_goes_on(name, save):
    """As it did when it was saved: each file of `seen` has seat 0's view and events then, and the game's end."""
    seen = json.loads((KIT_V1 / f"{name}.seen.json").read_text())
    moves = [["t", "play", move] for move in seen["moves"]]
    calls = [["t", "restore", save], ["t", "view", 0], ["t", "events", 0], *moves, ["t", "payoffs"]]
    opened, view, events, *_, payoffs = in_kit(kit_of(name), calls)
    env = kortspill.restore(save)
    assert opened is None
    assert view == env.view("player_0")
    # A later release may add fields and house rules.
    assert {key: view[key] for key in seen["view"].keys() - {"rules"}} | {"rules": {}} == seen["view"] | {"rules": {}}
    assert seen["view"]["rules"].items() <= view["rules"].items()
    assert events == env.events("player_0") == seen["events"]
    for move in seen["moves"]:
        env.step(env.action_names.index(move))
    assert payoffs == list(env.rewards.values()) == seen["payoffs"]


@pytest.mark.parametrize("path", sorted(KIT_V1.glob("*.save.json")), ids=lambda path: path.name)
def test_a_saved_game_goes_on_in_a_kit_and_in_python(path):
    assert_goes_on(path.name.removesuffix(".save.json"), path.read_text())


def test_a_save_from_before_a_field_a_rule_or_a_longer_array_goes_on_too():
    save = json.loads((KIT_V1 / "uno.save.json").read_text())
    del save["rules"]["jump_in"], save["state"]["unnoticed"]
    save["state"] |= {"gone": [1, 2], "hand_sizes": save["state"]["hand_sizes"][:4], "reported": [[0], []]}
    save["state"]["hands"] = save["state"]["hands"][:4]
    assert_goes_on("uno", resealed(save | {"game_version": 0}))


def test_a_rule_based_export_is_still_a_bot():
    result = kortspill.match("uno", KIT_V1 / "rule-export", "random", games=6)
    assert (result.players, result.rules["stacking"]) == (3, True)
    assert result.payoff == kortspill.match("uno", "greedy", "random", players=3, rules=result.rules, games=6).payoff
