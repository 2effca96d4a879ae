"""Nothing is lost to a reload, to Back or to a server that goes away."""

import time

import pytest

from kortspill.envs.engine.registry import find_game
from kortspill.envs.hosting.session import Session
from tests.support.browsers import in_both_browsers
from tests.support.hosting import Hosted, table_where

pytestmark = pytest.mark.slow

SLAPS = "document.querySelector('[role=log]').textContent.split('last to slap').length"


def wait_for_slap(tab, slaps):
    tab.wait(f"slaps => {SLAPS} > slaps", slaps)


def slap_table(client):
    def can_slap(view):
        return "play red-9" in view["legal"] and len(view["hand"]) > 3 and view["turn"] == 0

    table = table_where(client, "glass", can_slap, range(16, 40), manners=True, rules={"reaction": 60})
    table.send("play red-9")
    assert table.send("pass").json()["prompt"]["kind"] == "race"
    return table


@pytest.fixture
def reactions(monkeypatch):
    """The seconds that the server is told of."""
    told, react = [], Session.react

    def watched(session, seconds, **more):
        told.append(seconds)
        return react(session, seconds, **more)

    monkeypatch.setattr(Session, "react", watched)
    return told


@in_both_browsers
def test_a_reload_does_not_restart_the_clock_of_a_race(player, tab, client, reactions):
    table = slap_table(client)
    reactions.clear()
    player.sit_at(table)
    slaps = tab.run(f"() => {SLAPS}")
    seen = time.time()
    tab.wait("began => Date.now() > began + 700", player.session["clock"]["began"])
    tab.reload()
    tab.wait("() => document.querySelector('.shout, .my-move')")
    least = time.time() - seen
    player.react()
    wait_for_slap(tab, slaps)
    # On a busy machine the time may have run out.
    assert reactions[0] is None or reactions[0] >= least - 0.01


@pytest.mark.parametrize("how", ["Space", "a finger anywhere"])
def test_a_race_is_won_on_the_way_down(player, tab, client, reactions, how):
    table = slap_table(client)
    reactions.clear()
    player.hold_clocks()
    player.sit_at(table)
    slaps = tab.run(f"() => {SLAPS}")
    if how == "Space":
        tab.page.keyboard.down("Space")
    else:
        tab.uses_finger = True
        tab.gesture([5, 5], "down")
    wait_for_slap(tab, slaps)
    assert reactions[0] is not None


def test_a_reload_keeps_the_log_the_picks_and_each_panel(player, tab, client):
    table = table_where(
        client, "liverpool", lambda view: view["turns"] > 6 and "discard 7H" in view["legal"], rules={"mask": "full"}
    )
    player.sit_at(table)
    player.pick("7H")
    tab.press("Hint")
    tab.wait_for(".hint")
    for opener in (None, "Scores", "Rules"):
        if opener:
            tab.press(opener)
        before = tab.texts("main, dialog[open]"), tab.attributes(".hand .slot", "aria-pressed")
        tab.reload()
        player.wait()
        assert (tab.texts("main, dialog[open]"), tab.attributes(".hand .slot", "aria-pressed")) == before
        assert len(before[0]) == 1 + bool(opener)
        if opener:
            tab.back()
            tab.wait_for_no("dialog[open]")


def test_a_step_that_was_played_but_never_shown_is_told_and_its_deal_ends_on_screen(player, tab, client):
    rules = {"mask": "full", "rounds": [1, 2]}
    table = table_where(
        client,
        "liverpool",
        lambda view: len(view["hand"]) == 1 and view["phase"] == "play" and view["legal"],
        rules=rules,
    )
    player.sit_at(table)
    melds, card = player.view["melds"], player.hand[0]
    table.send(f"discard {card}", steps=1)
    for _ in range(2):
        tab.reload()
        assert player.wait() == "interlude"
        assert "You go out." in player.log
        assert (len(tab.texts(".meld")), player.hand) == (len(melds), [])
    tab.press("Next deal")
    tab.wait_for(".contract", "Round 2")
    assert player.log.count("You go out.") == 1


@in_both_browsers
def test_back_goes_to_the_games_and_the_game_waits(player, tab):
    player.deal("uno")
    player.wait()
    log = player.log
    tab.back()
    tab.press("Back to your game")
    player.wait()
    assert player.log == log
    # As when an installed app is closed.
    tab.press("Games")
    tab.run("() => sessionStorage.clear()")
    tab.reload()
    tab.press("Back to your game")
    player.wait()
    assert player.log == log


def test_a_game_that_went_on_in_another_tab_is_caught_up_with(player, tab, client):
    table = Hosted(client, "krig")
    player.sit_at(table)
    table.send("flip")
    table.send("flip")
    tab.press("Flip")
    tab.wait_for("#notice", "another tab")
    assert sum("wins" in line or "You win" in line for line in player.log) == 2


def test_a_server_that_hangs_is_noticed_and_asked_again(player, tab, client):
    table = Hosted(client, "krig")
    player.sit_at(table)
    hanging = []
    tab.page.route("**/v1/table/moves", lambda route: hanging.append(route), times=1)
    tab.page.clock.install()
    player.make(find_game("krig"), "flip")
    tab.page.clock.fast_forward(5000)
    tab.wait_for("#waiting:not([hidden])", "The server is slow to answer")
    tab.page.clock.fast_forward(30_000)
    tab.wait_for("#notice", "has not answered for 30 seconds")
    tab.wait_for("[role=log]", "You turn")
    tab.wait_for_no("#notices > :not([hidden])")
    assert len(hanging) == 1


def test_a_lost_server_and_an_expired_table(player, tab, serving):
    with serving() as client:
        tab.open(str(client.base_url))
        player.deal("krig")
        player.wait()
    tab.press("Flip")
    tab.wait_for("#notice", "The server does not answer")
    with serving(port=client.base_url.port):
        tab.wait_for("#notice", "Your game is gone")
        tab.press("New game")
        assert player.wait() == "move"
