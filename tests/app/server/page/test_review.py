"""The review after a deal."""

import pytest

from tests.support.browsers import SIZES
from tests.support.hosting import Hosted

pytestmark = pytest.mark.slow


def test_each_finding_is_shown_as_she_saw_it_and_back_returns_to_the_result(player, tab, client):
    table = Hosted(client, "vri-atter", players=2, opponents="expert-v1")
    # She draws whenever she may.
    while table.update["next"] != "over":
        legal = table.update["view"]["legal"]
        table.send(*(["draw"] if "draw" in legal else legal[:1]))
    player.sit_at(table)
    with tab.page.expect_response("**/v1/table/review") as reply:
        tab.press("Review my moves")
    first, second, *_ = reply.value.json()["moves"]
    tab.wait_for(".status", "1 of ")
    assert sorted(player.hand) == sorted(first["view"]["hand"])
    assert f"{first['gain']:.2f}" in player.status
    assert tab.attributes("[data-tag=better]", "data-card") == first["better"].split()[1:2]
    tab.press("Next")
    tab.reload()
    tab.wait_for(".status", "2 of ")
    assert sorted(player.hand) == sorted(second["view"]["hand"])
    assert tab.attributes("[data-zone=pile] .card", "data-card") == [second["view"]["top"]]
    for size in SIZES:
        tab.resize(size)
        assert player.misfits == []
    tab.press("Back to the table")
    assert player.wait() == "result"


def test_a_game_without_choices_offers_none(player, tab, client):
    table = Hosted(client, "krig", rules={"max_turns": 1})
    table.send("flip")
    player.sit_at(table)
    assert tab.texts(".actions button") == ["New game"]
