"""The static page plays an exported bot in a real browser, from a file and with no server."""

import json

from playwright.sync_api import expect, sync_playwright

import kortspill
from tests.agents.export.test_export import FIRST_EXPORT
from tests.envs.views.test_input import VIEW
from tests.support.tools import ROOT, chromium


def test_the_page_makes_the_moves_that_python_does(tmp_path):
    executable = chromium()
    kortspill.export(FIRST_EXPORT, tmp_path)
    decisions = json.loads((tmp_path / "games.json").read_text())["games"][0]["decisions"]
    own = VIEW | {"legal": ["play red-7", "draw"]}
    bot, errors = kortspill.load_bot(tmp_path), []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=executable).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((ROOT / "examples" / "exported_bot.html").as_uri())
        page.set_input_files("#folder", FIRST_EXPORT)
        expect(page.get_by_role("alert")).to_contain_text("no bot.mjs")
        page.set_input_files("#folder", tmp_path)
        for view in (decision["view"] for decision in decisions[:5]):
            expect(page.locator("#move")).to_have_text(f"The bot in seat {view['seat']}: {bot.act(view)}")
            page.get_by_role("button", name="Next").click()
        page.fill("#view", json.dumps(own))
        expect(page.locator("#move")).to_contain_text(bot.act(own))
        expect(page.locator("#probabilities th")).to_have_text(list(kortspill.advise(own, bot).probabilities))
        page.fill("#view", json.dumps(own | {"hand": ["<b>ace</b>"]}))
        expect(page.get_by_role("alert")).to_contain_text("<b>ace</b>")
    assert not errors
