"""The browser table, in a real browser."""

import html
import json
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from kortspill.envs.engine.registry import LISTINGS, find_game
from tests.support import tools
from tests.support.hosting import Hosted, saved_game
from tests.support.secrecy import Witness

pytestmark = pytest.mark.slow

PATIENCE = 300_000  # ms, since the first deal of a game may compile it
PHONE = {"width": 360, "height": 700}
WAITING = ".my-move, .reaction, .panel"
# A seed and house rules that make a short game.
SHORT_GAMES = {"gris": (1, {"letters": 2}), "krig": (277, {})}
# What the player clicks: the first of these that is there.
CLICKS = (
    ".shout",
    ".interlude .primary",
    ".bar .light",
    "[data-key='Lay down for me']",
    ".target",
    ".bar .primary:enabled",
    ".hand .slot:enabled:has([data-tag=fits])",
    ".hand-place .slot:enabled",
)

expect.set_options(timeout=PATIENCE)


@pytest.fixture(params=[listing.name for listing in LISTINGS])
def game(request):
    """The session's would sort these tests by game, and start a browser for each."""
    return find_game(request.param)


@pytest.fixture(scope="module")
def browser():
    path = tools.chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def page(browser, client):
    """The lobby, with no pauses in play. The test fails on a console error or a request to another server."""
    with browser.new_context(base_url=str(client.base_url), viewport={"width": 1100, "height": 700}) as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script("""localStorage.setItem("kortspill.pace", '"0"')""")
        page = context.new_page()
        page.errors, addresses = [], []
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.on("pageerror", lambda error: page.errors.append(error.stack))
        page.on("request", lambda request: addresses.append(request.url))
        page.goto("/")
        yield page
        assert page.errors == []
        assert all(address.startswith(("http://127.0.0.1:", "data:")) for address in addresses)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def stop_the_clock(page):
    """So that no time limit runs out on a busy machine."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def forgive_failed_requests(page):
    """The browser itself logs these."""
    page.errors[:] = [error for error in page.errors if not error.startswith("Failed to load resource")]


def deal(page, game, seed=1, rules=None, button="Deal"):
    page.click(f".tile[data-key='{game}']")
    page.click("summary")
    for name, value in (rules or {}).items():
        page.locator(f"#rule-{name}").fill(str(value))
    page.fill("#seed", str(seed))
    press(page, button)


def sit_at(page, table):
    """Open a table that was played up to an interesting point through the API."""
    kept = {"token": table.token, "setup": {"game": "uno", "opponents": ["expert"], "rules": {}}}
    page.wait_for_selector(".lobby")
    page.evaluate("sessionStorage.clear()")
    page.evaluate("kept => sessionStorage.setItem('kortspill.table', kept)", json.dumps(kept))
    page.reload()
    page.wait_for_selector(WAITING)


def table_where(client, game, wanted, **fields):
    for seed in range(40):
        table = Hosted(client, game, seed, opponents="expert-v1", **fields)
        table.follow_hints(wanted)
        if wanted(table.update["view"]):
            return table
    raise AssertionError("No game came to that")


def pick(page, card):
    page.locator(f".hand .slot:not([aria-pressed=true]):has([data-card='{card}'])").first.click()


def next_click(page):
    """Wait until the table wants a click, and say where. None when the result is shown."""
    script = f"""clicks => document.querySelector(".result") ? [null]
        : document.querySelector("{WAITING}") && [clicks.find(one => document.querySelector(one)) ?? "nothing"]"""
    (selector,) = page.wait_for_function(script, arg=CLICKS).json_value()
    assert selector != "nothing"
    return selector


def test_a_deal_is_played_by_clicking_and_no_reply_tells_too_much(page, game, monkeypatch):
    witness, replies = Witness(game, monkeypatch), []
    page.on("response", lambda reply: "/v1/table" in reply.url and replies.append(reply))
    stop_the_clock(page)
    deal(page, game.name, *SHORT_GAMES.get(game.name, (1, {"rounds": 1} if game.has_penalty_points else {})))
    while selector := next_click(page):
        page.locator(selector).first.click(force=True, position={"x": 8, "y": 8})
    updates = [reply.json() for reply in replies]
    for update in updates:
        witness.check(update)
    assert (updates[-1]["view"]["over"], updates[-1]["view"]["capped"]) == (True, False)
    assert "undefined" not in page.inner_text("main")
    press(page, "New game")
    expect(page.locator(".result")).to_be_hidden()


def test_the_form_offers_each_house_rule_and_its_choices_reach_the_table(page, client):
    for game in client.get("/v1/games").json():
        page.click(f".tile[data-key='{game['name']}']")
        offered = page.locator(".rule > [id^=rule-]").evaluate_all("fields => fields.map(field => field.id.slice(5))")
        assert set(offered) == set(game["options"]) - {"mask"}
    assert page.locator(".tile").count() == len(LISTINGS)

    page.click(".tile[data-key=idioten]")
    press(page, "4")
    page.get_by_label("Elk").select_option("greedy")
    page.get_by_label("Owl").select_option("hard-v1")
    page.click("summary")
    page.uncheck("#rule-swap")
    page.locator("#rule-powers label:has(b:text-is('7')) select").select_option("lower")
    page.locator("#rule-no_finish").get_by_label("A").check()
    page.fill("#rule-slip", "lots")
    press(page, "Deal")
    expect(page.locator("#notice")).to_contain_text("house rule 'slip' must be")
    forgive_failed_requests(page)
    page.fill("#rule-slip", "0, 0.5, 0, 0")
    with page.expect_response("**/v1/tables") as reply:
        press(page, "Deal")
    table = reply.value.json()
    powers = {"2": "reset", "7": "lower", "10": "burn"}
    assert table["seats"] == [None, "hard", "greedy", "hard-v1"]
    assert table["view"]["rules"].items() >= {"swap": False, "no_finish": ["A"], "powers": powers}.items()
    expect(page.locator("#notice")).to_contain_text("The bot hard-v1 was not trained for this setting of swap")
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("Swap: off")
    expect(page.get_by_role("dialog")).to_contain_text("Rulings")


def test_how_to_play_shows_each_games_rules(page, client):
    for listing in LISTINGS:
        page.click(f".tile[data-key='{listing.name}']")
        press(page, "How to play")
        shown = page.locator("dialog[open] article").text_content()
        guide = client.get(f"/v1/games/{listing.name}").json()["guide"]
        assert shown.split() == html.unescape(re.sub("<.*?>", "", guide)).split() != []
        press(page, "Close")


def test_a_game_from_outside_is_played_with_buttons(page, outside):
    page.goto(str(outside.base_url))
    deal(page, "bidding")
    expect(page.locator(".hand .card")).to_contain_text(["copper", "<i>silver", "gold"])
    press(page, "Bid gold")
    expect(page.get_by_role("log")).to_contain_text('You choose "bid gold"')
    expect(page.locator(".centre")).to_contain_text("Best bid: gold")
    expect(page.locator(".seat")).to_contain_text("Points: 0")
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("<img src=x> is only text")
    for name in ("Close", "Bid copper", "Bid <i>silver"):
        press(page, name)
    expect(page.locator(".result")).to_be_visible()


def test_a_wild_is_played_by_keyboard_after_a_hint(page, client):
    sit_at(page, table_where(client, "uno", lambda view: "play wild blue" in view["legal"]))
    page.evaluate("document.querySelector('#pace').value = '400'")  # so that the cards move
    page.keyboard.press("h")
    expect(page.locator(".chance").first).to_contain_text("%")
    while page.evaluate("document.activeElement.ariaLabel") != "Wild":
        page.keyboard.press("ArrowRight")
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("You play wild and name yellow")


def test_an_inkast_and_a_challenge(page, client):
    stop_the_clock(page)
    sit_at(page, table_where(client, "glass", lambda view: "decline" in view["legal"] and len(view["hand"]) > 2))
    press(page, "Inkast!")
    expect(page.get_by_role("log")).to_contain_text("out of turn")
    press(page, "Games")
    sit_at(page, table_where(client, "uno", lambda view: "challenge" in view["legal"]))
    press(page, "Challenge")
    expect(page.get_by_role("log")).to_contain_text(" shows ")


@pytest.mark.parametrize(("delay", "outcome"), [(10, "You react in 0.01 s"), (3000, "You are the last to slap")])
def test_the_slap_is_timed(page, client, delay, outcome):
    table = table_where(
        client, "glass", lambda view: "play red-9" in view["legal"] and len(view["hand"]) > 3, manners=True
    )
    stop_the_clock(page)
    table.send("play red-9")
    assert table.send("pass").json()["prompt"]["kind"] == "race"
    sit_at(page, table)
    page.clock.run_for(delay)
    page.keyboard.press("Space")
    expect(page.get_by_role("log")).to_contain_text(outcome)
    assert ("You are the last to slap" in page.get_by_role("log").inner_text()) == (delay > 1000)


def test_the_log_names_the_seat_that_slapped_last(page, client):
    table = Hosted(client, "glass", 33, players=2, watch="expert", opponents="expert").update
    events = [event for step in table["steps"] for event in step["events"]]
    slowest = [event["seat"] for event in events if event["kind"] == "slowest"]
    script = "async steps => steps.flatMap((await import('/page/words.js')).linesOf)"
    lines = page.evaluate(script, table["steps"])
    assert [line["seat"] for line in lines if "last to slap" in line["text"]] == slowest != []


def test_melds_are_built_by_hand_and_a_wrong_one_is_explained(page, client):
    def can_go_down(view):
        return "lay-down" in view["legal"] and "joker" in view["hand"] and len(view["hand"]) > 9

    fields = {"rules": {"mask": "full", "rounds": [2]}}
    table, twin = (table_where(client, "liverpool", can_go_down, **fields) for _ in range(2))
    melds = [meld["cards"] for meld in twin.send("lay-down").json()["view"]["melds"] if meld["seat"] == 0]
    sit_at(page, table)

    def lay(melds):
        for cards in melds:
            for card in cards:
                pick(page, card)
            press(page, "Make a meld")
        press(page, "Lay these down")

    lay([cards[:3] for cards in melds])
    expect(page.locator("#notice")).to_be_visible()
    assert "Legal moves" not in page.inner_text("#notice")
    assert table.get().json()["view"] == table.update["view"]
    forgive_failed_requests(page)
    for _ in melds:
        page.get_by_role("button", name="Undo").first.click()
    lay(melds)
    expect(page.get_by_role("log")).to_contain_text("You are down")
    laid = [meld["cards"] for meld in table.get().json()["view"]["melds"] if meld["seat"] == 0]
    assert list(map(sorted, laid)) == list(map(sorted, melds))


def test_a_reload_a_lost_server_and_an_expired_table(page, serving):
    with serving() as client:
        page.goto(str(client.base_url))
        deal(page, "uno")
        page.wait_for_selector(".my-move")
        before = page.inner_text("main")
        press(page, "Games")
        press(page, "Back to your game")
        page.wait_for_selector(".my-move")
        page.reload()
        page.wait_for_selector(".my-move")
        assert page.inner_text(".log") in before
        assert page.inner_text(".dock") in before
    press(page, "Draw")
    expect(page.locator("#notice")).to_contain_text("The server does not answer")
    with serving(port=client.base_url.port):
        expect(page.locator("#notice")).to_contain_text("This table has expired")
        press(page, "New game")
        page.wait_for_selector(".my-move")
        forgive_failed_requests(page)


def test_bots_are_watched_to_the_end(page):
    deal(page, "vri-atter", button="Watch the bots")
    expect(page.locator(".result h2")).to_contain_text("win")


def test_a_record_is_stepped_through_and_its_names_stay_text(page, tmp_path):
    name = "<img src=x>"
    (tmp_path / "cut.json").write_text('{"format": ')
    (tmp_path / "game.json").write_text(json.dumps(saved_game("uno", {}, [name] * 4)), encoding="utf-16")
    page.set_input_files("[type=file]", tmp_path / "cut.json")
    expect(page.locator("#notice")).to_contain_text("cut off")
    forgive_failed_requests(page)
    page.set_input_files("[type=file]", tmp_path / "game.json")
    for button in ("Next", "Next", "Next", "Back"):
        press(page, button)
    log = page.get_by_role("log").inner_text()
    for button in ("Back", "Next"):
        press(page, button)
    expect(page.get_by_role("log")).to_have_text(log, use_inner_text=True)
    page.reload()
    expect(page.locator(".counter")).to_contain_text("2 / ")
    expect(page.locator(".seat small").first).to_have_text(name)
    page.get_by_label("Step").press("End")
    expect(page.locator(".result")).to_be_visible()


def test_the_largest_table_and_a_hand_of_25_fit_a_phone(page, client, game):
    def with_a_large_hand(route):
        update = route.fetch().json()
        update["view"]["hand"] = (update["view"]["hand"] * 25)[:25]
        route.fulfill(json=update)

    page.route("**/v1/table", with_a_large_hand)
    page.set_viewport_size(PHONE)
    sit_at(page, Hosted(client, game.name, players=game.players[-1]))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    widths = page.locator(".hand .slot").evaluate_all("slots => slots.map(slot => slot.offsetWidth)")
    assert min(widths, default=24) >= 23


def test_the_api_docs_load_nothing_from_elsewhere(page):
    page.goto("/docs")
    expect(page.locator(".opblock").first).to_contain_text("/v1/games")
