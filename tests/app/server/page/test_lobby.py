"""Choosing a game, its opponents and its house rules."""

import html
import re

import pytest

from kortspill.envs.engine.registry import LISTINGS

pytestmark = pytest.mark.slow


def choose(tab, game):
    tab.click(f".tile[data-game='{game}']")


def test_each_game_offers_its_bots_and_house_rules_in_order_and_its_guide(player, tab, client):
    games = client.get("/v1/games").json()
    assert len(tab.texts(".tile")) == len(games) == len(LISTINGS)
    for game in games:
        choose(tab, game["name"])
        offered = [name.removeprefix("rule-") for name in tab.attributes(".rule > [id^=rule-]", "id")]
        assert set(offered) == set(game["options"]) - {"mask"}
        assert offered[:3] == game["common_rules"][:3]
        assert tab.texts(".level") == [bot["name"] + bot["description"] for bot in game["bots"]]
        tab.press("How to play")
        tab.wait_for("dialog[open]")
        guide = client.get(f"/v1/games/{game['name']}").json()["guide"]
        assert tab.texts("dialog .guide")[0].split() == html.unescape(re.sub("<.*?>", "", guide)).split() != []
        tab.type("Escape")
        tab.wait("() => !location.hash.includes('/') && !history.state?.isDetour")


def test_the_choices_outlast_a_second_click_and_a_reload_and_reach_the_table(player, tab):
    page = tab.page
    choose(tab, "idioten")
    tab.click(".sizes button", "4")
    page.get_by_label("Elk").select_option("greedy")
    page.get_by_label("Owl").select_option("hard-v1")
    tab.click("summary")
    page.uncheck("#rule-swap")
    page.locator("#rule-powers label:has(b:text-is('7')) select").select_option("lower")
    page.locator("#rule-no_finish").get_by_label("A", exact=True).check()
    page.fill("#rule-slip", "lots")
    tab.press("Deal")
    tab.wait_for("#notice", "house rule 'slip' must be")
    page.fill("#rule-slip", "")
    page.locator("#rule-slip").press_sequentially("0, 0.5, 0, 0")
    for game in ("idioten", "uno", "idioten"):
        choose(tab, game)
    tab.reload()
    tab.press("Deal")
    player.wait()
    powers = {"2": "reset", "7": "lower", "10": "burn"}
    wanted = {"swap": False, "no_finish": ["A"], "powers": powers, "slip": [0, 0.5, 0, 0]}
    assert player.view["rules"].items() >= wanted.items()
    assert tab.texts(".seat .nameplate small") == ["hard", "greedy", "hard-v1"]
    tab.wait_for("#notice", "The bot hard-v1 was not trained for this setting of swap")


def test_the_setup_follows_an_own_bot_that_is_trained_anew(player, tab):
    def serve_own_bot(players, rules):
        def answer(route):
            games = route.fetch().json()
            own = {"name": "<b>mine", "description": "", "is_own": True, "players": players, "rules": rules}
            route.fulfill(json=[{**games[0], "bots": [own, *games[0]["bots"]]}])

        tab.page.route("**/v1/games", answer)
        tab.reload()
        tab.wait_for(".setup")

    serve_own_bot(2, {"stacking": True})
    assert not tab.texts(".tile")
    tab.fill("#rule-jump_in", True)
    assert tab.texts(".setup footer small") == ["2 players · against <b>mine · 2 house rules changed"]
    serve_own_bot(3, {"seven_zero": True})
    assert tab.texts(".setup footer small") == ["3 players · against <b>mine · 1 house rule changed"]
    assert tab.texts(".rule.changed b") == ["Seven zero"]


def test_nothing_is_loaded_from_elsewhere(player, tab, client):
    addresses = []
    tab.page.on("request", lambda request: addresses.append(request.url))
    tab.reload()
    player.deal("uno")
    player.wait()
    tab.open(f"{client.base_url}/docs")
    tab.wait_for(".opblock", "/v1/games")
    assert all(address.startswith((str(client.base_url), "data:")) for address in addresses)
