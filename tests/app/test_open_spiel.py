import runpy

import pytest

from tests.support.tools import ROOT


@pytest.mark.parametrize("players", [2, 4])
def test_our_bot_plays_in_open_spiel_and_agrees_on_the_legal_moves(players):
    play = runpy.run_path(str(ROOT / "examples" / "open_spiel_eights.py"))["play"]
    counts = play("hard", "random", players, games=100)
    assert counts["disagreements"] == 0
    assert counts["positions"] > 100
    assert counts["wins"] >= 70
