"""A kit runs in Node, in browsers, in a worker and under a bundler, as its README and its types say."""

import json
import queue
import re
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsers import NO_NETWORK
from tests.support.kits import kit_of
from tests.support.tools import ROOT, check_types, chromium, firefox, node

pytestmark = pytest.mark.slow

PLAY = """
import { act } from "./bot.mjs";
import { load } from "./game.mjs";

export async function play() {
  const game = await load();
  let table = game.deal({ players: 5, rules: { slip: 0.1 }, seed: 2n ** 63n });
  const first = act(table.view(table.actor), { temperature: 0 });
  while (!table.over) {
    table = game.restore(table.save());
    table.play(table.botMove(table.actor % 2 ? "expert" : "hard"));
  }
  return JSON.stringify([first, table.save(), table.payoffs]);
}
"""
WORKER = 'import { play } from "./play.mjs"; play().then(postMessage, (error) => postMessage(String(error)));'
PAGE = """<script type="module">
import { play } from "./play.mjs";
const worker = new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" });
const both = Promise.all([play(), new Promise((done) => worker.addEventListener("message", ({ data }) => done(data)))]);
both.catch(String).then((seen) => fetch("seen", { method: "POST", body: JSON.stringify(seen) }));
</script>"""


class Files(SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.seen.put(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def app(tmp_path):
    """A folder with a kit, and a page that plays a game both by itself and in a worker."""
    folder = shutil.copytree(kit_of("gris"), tmp_path / "app")
    for name, text in (("play.mjs", PLAY), ("worker.mjs", WORKER), ("index.html", PAGE)):
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def server(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=tmp_path)) as server:
        server.seen, server.url = queue.Queue(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def page():
    executable = chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable).new_page()


def in_node(folder, script):
    return subprocess.check_output([node(), "--input-type=module", "--eval", script], cwd=folder, text=True).strip()


def played_in_node(app):
    return [in_node(app, 'console.log(await (await import("./play.mjs")).play())')] * 2


def test_chromium_plays_as_node_does_also_after_a_bundler(app, server, page):
    vite = [node("vite"), ROOT / "node_modules/vite/bin/vite.js", "build", "--base", "./", "--logLevel", "warn"]
    assert subprocess.run(vite, cwd=app, capture_output=True, text=True).stderr.count("error") == 0
    for path in ("app/", "app/dist/"):
        page.goto(f"{server.url}/{path}")
        assert server.seen.get(timeout=120) == played_in_node(app)


def test_firefox_plays_as_node_does(app, server, tmp_path):
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{key}", {json.dumps(value)});\n' for key, value in NO_NETWORK.items())
    )
    command = [firefox(), "--headless", "--no-remote", "--profile", profile, f"{server.url}/app/"]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
        try:
            assert server.seen.get(timeout=120) == played_in_node(app)
        finally:
            browser.terminate()


def test_the_readme_makes_a_playable_page_of_ten_lines(tmp_path, server, page):
    folder = shutil.copytree(kit_of("uno"), tmp_path / "app")
    (html,) = re.findall(r"```html\n(.*?)```", (folder / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    assert len(html.splitlines()) <= 10
    (folder / "index.html").write_text(html)
    # The page deals from a random seed.
    page.add_init_script("Math.random = () => 0.25")
    page.goto(f"{server.url}/app/")
    expect(page.locator("#seen")).to_contain_text("hand: [")
    while page.get_by_role("button").count():
        page.get_by_role("button").first.click()
    expect(page.locator("#seen")).to_contain_text("payoffs: [")


def test_a_core_that_is_elsewhere_is_asked_for(app):
    (app / "core.wasm").rename(app / "moved.bin")
    script = """
        import { readFileSync } from "node:fs";
        import { load } from "./game.mjs";
        const moved = new URL(import.meta.resolve("./moved.bin"));
        for (const source of [undefined, new Uint8Array(9), readFileSync(moved), moved, "./moved.bin"]) {
          console.log(await load(source).then((game) => game.about.game, (error) => error.message));
        }
    """
    missing, damaged, *found = in_node(app, script).splitlines()
    assert found == ["gris"] * 3
    assert all("Keep core.wasm beside game.mjs" in message for message in (missing, damaged))


def test_the_readme_and_the_types_fit_the_game(game, tmp_path):
    folder = shutil.copytree(kit_of(game.name), tmp_path / "app")
    examples = re.findall(r"```js\n(.*?)```", (folder / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    assert [bool(in_node(folder, example)) for example in examples] == [True, True]
    seen = in_node(
        folder,
        examples[0].replace("console.log", "void")
        + "console.log(JSON.stringify([table.view(0), table.events(0).slice(-99)]))",
    )
    (folder / "app.mts").write_text(f"""{examples[0]}
        import {{ act }} from "./bot.mjs";
        import type {{ GameEvent, View }} from "./game.mjs";
        export const seen: [View, GameEvent[]] = {seen};
        table.play(act(table.view(table.actor)));
        // @ts-expect-error
        game.deal({{ rules: {{ max_turns: "many" }} }});
    """)
    check_types(folder / "app.mts")
