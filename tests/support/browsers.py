"""Chromium and Firefox behind one `Tab`, which presses, drags and types as a person does.

Playwright drives Chromium. It cannot drive an unpatched Firefox, so that is spoken to in its own Marionette protocol.
"""

import base64
import json
import math
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support import tools

PATIENCE = 300  # seconds, since the first deal of a game may compile it
PHONE, PHONE_ON_ITS_SIDE, LAPTOP = SIZES = (360, 640), (844, 390), (1366, 650)
# A press this soon after a click, and this near to it, may be taken for the second half of a double click.
DOUBLE_CLICK_SECONDS, MOUSE_REACH, FINGER_REACH = 0.46, 9, 33
# Firefox then asks nothing of any other host.
NO_NETWORK = {"network.proxy.type": 0, "network.dns.disabled": True, "network.captive-portal-service.enabled": False}
NO_NETWORK |= {"network.connectivity-service.enabled": False, "network.trr.mode": 5}

in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"])

_WAIT = """async ([argument, seconds]) => {
  const probe = PROBE, end = Date.now() + seconds * 1000;
  for (let pause = 4; ; pause = Math.min(pause * 1.5, 100)) {
    const found = await probe(argument);
    if (found) return found;
    if (Date.now() > end) throw new Error(`Gave up on ${argument ?? probe} at: ${document.body.textContent}`);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}"""
# The points at which a press would land on the element, once it has stopped moving.
_POINTS = """([selector, label]) => {
  const named = (one) => label === null || [one.getAttribute("aria-label"), one.textContent].includes(label);
  const element = [...document.querySelectorAll(selector)].find((one) => named(one) && one.checkVisibility());
  if (!element || element.getAnimations().length > 0) return null;
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const points = [[0.5, 0.5], [0.2, 0.25], [0.8, 0.75], [0.2, 0.75], [0.8, 0.25]]
    .map(([across, down]) => [Math.round(x + across * width), Math.round(y + down * height)])
    .filter((point) => element.contains(document.elementFromPoint(...point)));
  return points.length > 0 && points;
}"""
_LISTEN = """() => {
  window.errors = [];
  window.addEventListener("error", ({ message }) => window.errors.push(message));
  window.addEventListener("unhandledrejection", ({ reason }) => window.errors.push(`${reason} ${reason.stack}`));
}"""


class Tab:
    """A script is the text of a JavaScript function of one argument. `errors` gathers those of the page."""

    def __init__(self):
        self.errors, self._last_click = [], (-math.inf, (0, 0))
        self.uses_finger = False

    def open(self, address):
        self._navigate(lambda: self._open(address))

    def reload(self):
        self._navigate(self._reload)

    def back(self):
        self.run("() => history.back()")

    def gather_errors(self):
        self.errors += self.run("() => window.errors?.splice(0) ?? []")
        return self.errors

    def _navigate(self, go):
        self.gather_errors()
        go()
        self.run(_LISTEN)

    def wait(self, script, argument=None):
        """What the script returns, as soon as that is anything."""
        return self.run(_WAIT.replace("PROBE", script), [argument, PATIENCE])

    def wait_for(self, selector, text=""):
        script = (
            "([selector, text]) => [...document.querySelectorAll(selector)].some(one => one.textContent.includes(text))"
        )
        self.wait(script, [selector, text])

    def wait_for_no(self, selector):
        self.wait("selector => !document.querySelector(selector)", selector)

    def texts(self, selector):
        return self.run("selector => [...document.querySelectorAll(selector)].map(one => one.textContent)", selector)

    def attributes(self, selector, name):
        script = "([selector, name]) => [...document.querySelectorAll(selector)].map(one => one.getAttribute(name))"
        return self.run(script, [selector, name])

    def fill(self, selector, value):
        """Give a field its value, or a list the option with this text."""
        self.wait_for(selector)
        script = """([selector, value]) => {
          const field = document.querySelector(selector);
          field[field.type === "checkbox" ? "checked" : "value"] = value;
          for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
        }"""
        self.run(script, [selector, value])

    def aim(self, selector, label=None):
        """A point on the element at which a new gesture can begin. It waits where a person would have to."""
        points = self.wait(_POINTS, [selector, label])
        point = min(points, key=self._is_near_last_click)
        self.pause_after_click(point)
        return point

    def pause_after_click(self, point):
        if self._is_near_last_click(point):
            time.sleep(max(0, self._last_click[0] + DOUBLE_CLICK_SECONDS - time.monotonic()))

    def _is_near_last_click(self, point):
        return math.dist(point, self._last_click[1]) <= (FINGER_REACH if self.uses_finger else MOUSE_REACH)

    def click(self, selector, label=None, *, hold=0):
        """`hold` is in milliseconds."""
        self.gesture(self.aim(selector, label), "down", hold, "up")

    def press(self, label, **how):
        self.click("button:not([aria-disabled])", label, **how)

    def double_click(self, selector, label=None):
        """Return whether the two presses reached the page as one double click, which a busy machine can prevent."""
        point = self.aim(selector, label)
        self.run("""() => {
          window.presses = [];
          window.onpointerdown = ({ timeStamp }) => window.presses.push(timeStamp);
        }""")
        self.gesture(point, "down", 30, "up", 120, "down", 30, "up")
        first, second = self.wait("() => window.presses.length > 1 && window.presses")
        return second - first < 450

    def drag(self, selector, target):
        start, end = self.aim(selector), self.aim(target)
        self.gesture(start, "down", [start[0] + 14, start[1] - 14], 20, end, 20, "up")

    def gesture(self, point, *steps):
        """From a point: each step is "down", "up", a point to move to, or milliseconds to wait."""
        self._gesture([point, *steps])
        self._last_click = time.monotonic(), point


class Chromium(Tab):
    def __init__(self, context):
        super().__init__()
        self.page = context.new_page()
        self._devtools = context.new_cdp_session(self.page)
        self._open, self._reload, self.run = self.page.goto, self.page.reload, self.page.evaluate
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._hear)

    def _hear(self, message):
        # The browser itself logs each refusal.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.errors.append(message.text)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.run("() => new Promise(requestAnimationFrame)")

    def type(self, *keys):
        """A key is named as in `Shift+ArrowLeft`."""
        for key in keys:
            self.page.keyboard.press(key)

    def screenshot(self, path):
        self.page.screenshot(path=path)

    def _gesture(self, steps):
        is_down = False
        for step in steps:
            if isinstance(step, int):
                time.sleep(step / 1000)
                continue
            if isinstance(step, str):
                is_down = step == "down"
            else:
                x, y = step
            if not self.uses_finger:
                getattr(self.page.mouse, step)() if isinstance(step, str) else self.page.mouse.move(x, y)
            elif is_down or step == "up":
                kind = "touchStart" if step == "down" else "touchEnd" if step == "up" else "touchMove"
                touches = [{"x": x, "y": y}] * is_down
                self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


class Firefox(Tab):
    _KEYS = (("Shift", "\ue008"), ("Enter", "\ue007"), ("Tab", "\ue004"), ("Escape", "\ue00c"), ("Space", " "))
    _KEYS += (("ArrowLeft", "\ue012"), ("ArrowRight", "\ue014"), ("End", "\ue010"))

    def __init__(self, send):
        super().__init__()
        self._send = send

    def _open(self, address):
        self._send("WebDriver:Navigate", url=address)

    def _reload(self):
        self._send("WebDriver:Refresh")

    def run(self, script, argument=None):
        return self._send("WebDriver:ExecuteScript", script=f"return ({script})(arguments[0])", args=[argument])[
            "value"
        ]

    def resize(self, size):
        """Firefox's window cannot be as narrow as an upright phone."""
        frame = self.run("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._send("WebDriver:SetWindowRect", width=size[0] + frame[0], height=size[1] + frame[1])

    def type(self, *keys):
        actions = []
        for key in keys:
            values = [dict(self._KEYS).get(part, part) for part in key.split("+")]
            actions += [{"type": "keyDown", "value": value} for value in values]
            actions += [{"type": "keyUp", "value": value} for value in reversed(values)]
        self._send("WebDriver:PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._send("WebDriver:TakeScreenshot", full=False)["value"]))

    def _gesture(self, steps):
        def action(step):
            if isinstance(step, int):
                return {"type": "pause", "duration": step}
            if isinstance(step, str):
                return {"type": f"pointer{step.title()}", "button": 0}
            return {"type": "pointerMove", "x": step[0], "y": step[1], "duration": 0}

        kind = "touch" if self.uses_finger else "mouse"
        source = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": [*map(action, steps)]}
        self._send("WebDriver:PerformActions", actions=[source])


@contextmanager
def chromium():
    """Gives a function that opens a tab with storage of its own, as a context."""
    path = tools.chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])

        @contextmanager
        def new_tab():
            with browser.new_context(
                viewport={"width": LAPTOP[0], "height": LAPTOP[1]}, has_touch=True, reduced_motion="reduce"
            ) as context:
                context.set_default_timeout(PATIENCE * 1000)
                yield Chromium(context)

        yield new_tab


@contextmanager
def firefox():
    """As `chromium`. Its tabs take turns in one window, and each clears the storage of the page that it ends on."""
    command = [tools.firefox(), "--headless", "--no-remote", "--marionette", "--profile"]
    settings = NO_NETWORK | {
        "marionette.port": 0,
        "ui.prefersReducedMotion": 1,
        "dom.w3c_touch_events.enabled": 1,
        "dom.ipc.processPrelaunch.enabled": False,
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        profile = Path(folder)
        (profile / "user.js").write_text(
            "".join(f'user_pref("{key}", {json.dumps(one)});\n' for key, one in settings.items())
        )
        with subprocess.Popen([*command, profile], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                with _marionette(profile / "MarionetteActivePort") as send:
                    send("WebDriver:NewSession", timeouts={"script": 2 * PATIENCE * 1000})
                    # The first page may still be loading, and a script in it would give nothing.
                    send("WebDriver:Navigate", url="about:blank")

                    @contextmanager
                    def new_tab():
                        tab = Firefox(send)
                        tab.resize(LAPTOP)
                        try:
                            yield tab
                        finally:
                            send("WebDriver:ReleaseActions")
                            tab.run(_LEAVE)
                            tab.open("about:blank")

                    yield new_tab
            finally:
                process.terminate()


# The page may still write, until it is gone.
_LEAVE = """() => window.addEventListener("pagehide", () => {
  window.localStorage.clear();
  window.sessionStorage.clear();
})"""


@contextmanager
def _marionette(port_file):
    """A message is its length, a colon and JSON."""
    deadline = time.monotonic() + PATIENCE
    while not (port_file.exists() and port_file.read_text()):
        assert time.monotonic() < deadline, "Firefox did not start"
        time.sleep(0.1)
    numbers = count()
    with socket.create_connection(("127.0.0.1", int(port_file.read_text()))) as link, link.makefile("rb") as replies:

        def receive():
            length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
            return json.loads(replies.read(int(length)))

        def send(command, **parameters):
            message = json.dumps([0, next(numbers), command, parameters]).encode()
            link.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error["message"]
            return result

        receive()
        yield send
