"""A person at the browser table, with either back end."""

import json

from kortspill.agents.loading import load_bot
from kortspill.envs.engine.registry import find_game

ENABLED = ":not([aria-disabled])"
_KEY = """`kortspill${new URL(".", location.href).pathname}NAME`"""
SESSION, PACE = _KEY.replace("NAME", "session"), _KEY.replace("NAME", "pace")
# What the table can wait for, by its selector.
WAITS = {"shout": f".shout{ENABLED}", "interlude": ".interlude", "result": ".result", "move": ".my-move"}
_MISFITS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const box = (one) => one.getBoundingClientRect();
  const isIn = (inner, outer) => inner.left > outer.left - 2 && inner.right < outer.right + 2
    && inner.top > outer.top - 2 && inner.bottom < outer.bottom + 2;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const say = (fault) => (one) => `${fault}: ${one.className || one.tagName} ${one.textContent.slice(0, 40)}`;
  const covering = (upper, lower) => all(upper).filter((a) => all(lower).some((b) => overlap(box(a), box(b))));
  return [
    ...all("html, .seats, .mine, .centre, .outcome, .popup, .actions button")
      .filter((one) => one.scrollWidth > one.clientWidth + 2 || one.scrollHeight > one.clientHeight + 2)
      .map(say("too full")),
    ...all("header > *, .felt :is(.card, button, .chip)").filter((one) => !isIn(box(one), screen)).map(say("outside")),
    ...covering(".status > span", ".actions button, .felt .card, .caption, .chip, .powers").map(say("covers")),
    ...covering(".centre :is(.card, .chip, .caption)", ".seat :is(.nameplate, .card), .mine .card").map(say("covers")),
    ...covering(".seat :is(.nameplate, .card)", ".dock").map(say("covers")),
    ...covering(".pile:first-child > .caption", ".pile:not(:first-child) > .caption")
      .filter((one) => !one.closest(".battle")).map(say("covers")),
    ...covering(".outcome", ".meld, .hand .card").map(say("covers")),
  ];
}"""


def expert_move(view):
    return load_bot("expert-v1", find_game(view["game"]), seed=1).act(view)


class Player:
    """Starts in the lobby, with no pauses in play."""

    def __init__(self, tab, address):
        self.tab = tab
        tab.open(address)
        tab.wait_for(".lobby")
        self.set_pace(0)

    def set_pace(self, milliseconds):
        self.tab.run(f"pace => localStorage.setItem({PACE}, pace)", milliseconds)

    def hold_clocks(self):
        """Until a reload, no wait of a second or more runs out, so that a busy machine cannot miss a time limit."""
        self.tab.run("""() => {
          const start = window.setTimeout;
          window.setTimeout = (then, delay, ...rest) => (delay >= 1000 ? 0 : start.call(window, then, delay, ...rest));
        }""")

    @property
    def session(self):
        return json.loads(self.tab.run(f"() => sessionStorage.getItem({SESSION})"))

    @property
    def view(self):
        return self.session["view"]

    @property
    def log(self):
        return self.tab.texts("[role=log] li")

    @property
    def status(self):
        return "".join(self.tab.texts(".status"))

    @property
    def hand(self):
        return self.tab.attributes(".hand .slot .card", "data-card")

    @property
    def misfits(self):
        """What overflows, or covers something that must be seen."""
        self.tab.wait("() => document.getAnimations().every(one => one.animationName)")
        return self.tab.run(_MISFITS)

    def deal(self, game=None, seed=1, players=None, rules=None, bot=None, button="Deal"):
        """Through the form. A site has one game, and so no choice of it."""
        tab = self.tab
        if game:
            tab.click(f".tile[data-game='{game}']")
        if players:
            tab.click(".sizes button", str(players))
        if bot:
            tab.click(".level b", bot)
        for name, value in (rules or {}).items():
            tab.fill(f"#rule-{name}", value)
        tab.fill("#seed", seed)
        tab.press(button)
        tab.wait_for(".felt")

    def sit_at(self, table):
        """Open a server's `Hosted` table, which was played up to an interesting point through the API."""
        view, seats = table.update["view"], table.update["seats"]
        setup = {"game": view["game"], "opponents": seats[1:], "rules": view["rules"]}
        shown = len(table.get("/log").json()["steps"])
        desk = {"hand": [], "draft": {}, "switches": {}}
        session = {"format": 1, "token": table.token, "setup": setup, "shown": shown, "view": view, "desk": desk}
        self.tab.run("() => { location.hash = 'games' }")
        self.tab.wait_for(".lobby")
        self.tab.run(
            f"text => {{ sessionStorage.setItem({SESSION}, text); location.hash = 'table' }}", json.dumps(session)
        )
        return self.wait()

    def wait(self):
        """What the table waits for: one of `WAITS`."""
        script = "waits => waits.find(([, selector]) => document.querySelector(selector))?.[0]"
        return self.tab.wait(script, [*map(list, WAITS.items())])

    def pick(self, card):
        self.tab.click(f".hand .slot{ENABLED}:not([aria-pressed=true]):has([data-card='{card}'])")

    def make(self, game, name):
        """Make a legal move by clicking: its button, after its card or its depth in the discards."""
        tab, move = self.tab, game.typed_moves[game.moves.index[name]]
        button = f"[data-move='{name}']{ENABLED}"
        if not tab.texts(button):
            cards = ", ".join(f"[data-card='{card}']" for card in move.needs)
            tab.click(f":is(.hand, .mine) .slot{ENABLED}:has({cards})" if cards else f"[data-depth='{move.count}']")
            if not tab.texts(button):
                return
        tab.click(button)

    def react(self):
        """Press the large button, unless its time has run out meanwhile."""
        script = """selector => [...document.querySelectorAll(`${selector} span`)].map((one) => {
          const { x, y, width, height } = one.getBoundingClientRect();
          return [Math.round(x + width / 2), Math.round(y + height / 2)];
        })"""
        for point in self.tab.run(script, WAITS["shout"]):
            self.tab.pause_after_click(point)
            self.tab.gesture(point, "down", "up")

    def play(self, choose=expert_move, until=("result",), look=lambda waits_for: None):
        """Play on until the table waits for one of these. `choose` makes a view into a move's name."""
        while True:
            look(waits_for := self.wait())
            if waits_for in until:
                return waits_for
            if waits_for == "shout":
                self.react()
            elif waits_for == "interlude":
                self.tab.press("Next deal")
            else:
                view = self.view
                self.make(find_game(view["game"]), choose(view))
