"""bot.mjs takes the views that apps with their own engine have been giving it."""

from pathlib import Path

from tests.support.kits import kit_of
from tests.support.tools import run_node

VIEW = {"game": "remi", "players": 4, "seat": 0, "round_number": 1, "phase": "play", "pile": ["9C"]}
VIEW |= {"hand": ["2C", "2D", "2S", "5C", "5D", "5H", "7H", "8H", "JS", "QS", "AS"], "hand_sizes": [11, 4, 10, 10]}
VIEW |= {"melds": [{"seat": 1, "cards": [rank + suit for suit in "CDS"]} for rank in "K4"]}
VIEW |= {"legal": ["discard 7H", "discard AS", "lay-down"]}


def test_own_keys_placeholders_and_other_player_counts_are_taken():
    seen = run_node(Path(__file__).with_name("own_engine.mjs"), VIEW, (kit_of("remi") / "bot.mjs").as_uri())
    assert seen["alike"] == seen["alike"][:1] * 5
    assert (seen["quiet"], seen["differs"]) == (True, True)
    assert set(seen["two"]) == set(seen["six"]) == set(VIEW["legal"])
    assert seen["warnings"] == ["This bot was not trained for 6 players, and may play worse."]
    assert [meld["set"] for meld in seen["laid"]] == ["2", "5"]
