"""A game from another package gets a kit as ours do."""

import json
from pathlib import Path

import pytest

import kortspill
from kortspill import KortspillError
from kortspill.envs.engine.registry import NAMED_GAMES, find_game
from kortspill.envs.engine.variant import Variant
from tests.support.kits import assert_same_in_kit, bots_of, export_briefly, in_kit, script_of
from tests.support.tools import ROOT, run_node

STAKES = {"stakes": [0.3, 0.9]}


@pytest.fixture(autouse=True)
def _named(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "auction")
    names = (f"tests.support.odd_game:{name}" for name in ("GAME", "DERIVING", "PRINTING"))
    monkeypatch.setenv(NAMED_GAMES, ",".join([*names, "auction:GAME"]))


def test_the_example_game_is_the_same_and_refuses_in_its_own_words(tmp_path):
    folder, game = export_briefly("random", tmp_path, game="auction:GAME"), find_game("auction")
    bots = bots_of(game, in_kit(folder, [["", "about"]])[0]["bots"])
    variants = [Variant.of(game, players, {"hand_size": size}) for players in game.players for size in (1, 3)]
    assert_same_in_kit(folder, [step for seed, one in enumerate(variants) for step in script_of(one, seed, bots)])
    table = {"players": game.players[-1], "rules": {"hand_size": game.options.schemas()["hand_size"]["maximum"]}}
    with pytest.raises(KortspillError, match="but the pack has 52") as refusal:
        Variant.of(game, **table)
    assert in_kit(folder, [["t", "deal", table]]) == [{"error": str(refusal.value)}]


def test_rules_that_python_prepares_are_fixed_at_the_export(tmp_path):
    folder, game = export_briefly("expert", tmp_path, game="odd", players=3, rules=STAKES), find_game("odd")
    bots = bots_of(game, ["random", "expert"])
    for seed, (players, given) in enumerate([(3, {}), (2, STAKES), (2, {"max_turns": 1000})] * 4):
        assert_same_in_kit(folder, script_of(Variant.of(game, players, STAKES), seed, bots, given))
    deals = [{"rules": {"stakes": [0.1, 0.7]}}, {"rules": {"max_turns": 5}}, {"players": 4}]
    about, *refused = in_kit(folder, [["", "about"], *(["t", "deal", options] for options in deals)])
    assert (about["players"], about["fixed_rules"]) == (3, list(game.options.model_fields))
    assert [answer["error"] for answer in refused] == [
        "The house rule 'stakes' was fixed as [0.3,0.9] when this kit was exported. Export another kit for [0.1,0.7].",
        "The house rule 'max_turns' was fixed as 1000 when this kit was exported. Export another kit for 5.",
        "Four is unlucky.",
    ]
    assert "another value is refused: `max_turns`" in (folder / "README.md").read_text(encoding="utf-8")


def test_a_save_keeps_every_bit_of_wide_and_real_cells(tmp_path):
    folder, env = export_briefly("expert", tmp_path, game="odd"), kortspill.env("odd")
    save = in_kit(folder, [["t", "deal", {"seed": 3}], ["t", "play", "gå"], ["t", "restore", "t"], ["t", "save"]])[-1]
    env.reset(seed=3)
    env.step(0)
    assert kortspill.restore(json.dumps(json.loads(save)))._tables.states == env._tables.states


def test_a_view_has_its_derived_fields_unless_the_game_can_derive_them(tmp_path, caplog):
    def moves(name):
        folder = export_briefly("expert", tmp_path / name, game=name)
        view = {"game": name, "players": 2, "seat": 0, "hand": [], "hand_sizes": [0, 0], "legal": ["gå", 'say "hei"']}
        question = {"views": [view, view | {"ahead": 2}], "level": None, "tries": 1}
        answers = run_node(Path(__file__).with_name("act_at_level.mjs"), question, (folder / "bot.mjs").as_uri())
        return [answer["moves"][0] for answer in answers], (folder / "bot.d.mts").read_text(encoding="utf-8")

    (given, types), (derived, _) = moves("odd"), moves("deriving")
    assert (given, derived) == (["The view has no 'ahead'.", "gå"], ['say "hei"'] * 2)
    assert "  ahead: number;" in types
    assert [one for one in caplog.messages if "derive" in one] == [
        "odd has no `derive` rule, so each view for bot.mjs must have 'ahead'."
    ]


def test_rules_that_need_python_are_refused(tmp_path):
    with pytest.raises(KortspillError, match="A rule must not print"):
        kortspill.export("random", tmp_path, game="printing")
    assert not list(tmp_path.iterdir())
