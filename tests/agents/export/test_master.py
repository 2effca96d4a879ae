"""A kit's `master` is Python's."""

import pytest

import kortspill
from kortspill.envs.engine.variant import Variant
from tests.support.kits import assert_same_in_kit, bots_of, export_briefly, in_kit, kit_of, script_of
from tests.support.playing import busy_variant


def test_master_makes_the_same_moves(game):
    bots = bots_of(game, ["master", "hard", "greedy"])
    variants = Variant.of(game), busy_variant(game, game.default_players)
    script = [step for seed, one in enumerate(variants) for step in script_of(one, seed, bots, most_moves=40)]
    assert_same_in_kit(kit_of(game.name), script)


@pytest.mark.parametrize("base", ["greedy", "hard-v1"])
def test_an_exported_master_is_the_kits_default_and_searches_over_its_base(base, tmp_path):
    folder, variant = export_briefly(f"master:{base}", tmp_path, game="uno"), Variant.of("uno")
    assert in_kit(folder, [["t", "about"]])[0]["bot"] == "master"
    assert_same_in_kit(folder, script_of(variant, 0, {"master": kortspill.load_bot(f"master:{base}", "uno")}, None, 20))


@pytest.mark.parametrize(("name", "unit", "least"), [("uno", "payoff", 0.05), ("remi", "points", 2)])
def test_an_appraisal_finds_fault_with_random_moves_and_changes_nothing(name, unit, least):
    variant = Variant.of(name)
    calls = [call for call, _ in script_of(variant, 3, bots_of(variant.game, ["random"]), most_moves=30)]
    asked = [one for call in calls for one in ([[call[0], "appraise", call[2]], call] if call[1] == "play" else [call])]
    answers = [(call[1], answer) for call, answer in zip(asked, in_kit(kit_of(name), asked), strict=True)]
    appraisals = [answer for member, answer in answers if member == "appraise"]
    assert [answer for member, answer in answers if member != "appraise"] == in_kit(kit_of(name), calls)
    assert {one["unit"] for one in appraisals} == {unit}
    assert min(one["gain"] for one in appraisals) == 0
    assert least < max(one["gain"] for one in appraisals) < 40 * least


def test_an_illegal_move_is_not_appraised():
    *_, answer = in_kit(kit_of("uno"), [["t", "deal", {"seed": 0}], ["t", "appraise", "challenge"]])
    assert "'challenge' is not legal now" in answer["error"]
