"""Idioten's events."""

from operator import itemgetter

from kortspill.envs.spec import HAND, EventKind, Events

EVENTS = Events()
STOCK = EVENTS.place("stock", itemgetter("stock_size"))
PILE = EVENTS.place("pile", lambda view: len(view["pile"]))
BURNT = EVENTS.place("burnt", lambda view: len(view["burnt"]))
FACE_UP = EVENTS.place("face_up", lambda view: list(map(len, view["face_up"])))
FACE_DOWN = EVENTS.place("face_down")

SHUFFLE = EVENTS.add(EventKind("shuffle", "", target=STOCK))
DEAL_FACE_DOWN = EVENTS.add(EventKind("deal-face-down", "", source=STOCK, target=FACE_DOWN))
DEAL_FACE_UP = EVENTS.add(EventKind("deal-face-up", "{seat} get(s) {cards} face up.", source=STOCK, target=FACE_UP))
DEAL = EVENTS.add(EventKind("deal", "{seat} get(s) {cards} in hand.", source=STOCK, target=HAND, private=True))
TAKE_UP = EVENTS.add(EventKind("take-up", "{seat} take(s) up {cards} to swap.", source=FACE_UP, target=HAND))
LAY_FACE_UP = EVENTS.add(EventKind("face-up", "{seat} lay(s) {cards} face up {cause}.", source=HAND, target=FACE_UP))
START = EVENTS.add(EventKind("start", "{seat} start(s)."))
PLAY = EVENTS.add(EventKind("play", "{seat} play(s) {cards} {cause}.", source=HAND, target=PILE))
PLAY_FACE_UP = EVENTS.add(EventKind("play-face-up", "{seat} play(s) the face-up {cards}.", source=FACE_UP, target=PILE))
BLIND = EVENTS.add(EventKind("blind", "{seat} turn(s) a face-down card: {cards}.", source=FACE_DOWN, target=PILE))
CHANCE = EVENTS.add(EventKind("chance", "{seat} chance(s) the top of the stock: {cards}.", source=STOCK, target=PILE))
DRAW = EVENTS.add(EventKind("draw", "{seat} draw(s) {cards}.", source=STOCK, target=HAND, private=True))
TAKE = EVENTS.add(EventKind("take", "{seat} take(s) the pile of {count} card[s] {cause}.", source=PILE, target=HAND))
BURN = EVENTS.add(EventKind("burn", "{seat} burn(s) the pile {cause}.", source=PILE, target=BURNT))
SKIP = EVENTS.add(EventKind("skip", "{seat} miss(es) a turn."))
REVERSE = EVENTS.add(
    EventKind("reverse", "Play now goes to the {towards}.", detail="towards", values=("left", "right"))
)
GO_OUT = EVENTS.add(EventKind("go-out", "{seat} go(es) out."))
CAPPED = EVENTS.add(EventKind("capped", "Play is stopped {cause}."))
PASS = EVENTS.add(EventKind("pass", ""))

FOR_REFILL = EVENTS.cause("refill")
BY_CHOICE = EVENTS.cause("choice")
FOR_MISFIT = EVENTS.cause("misfit", ", because the card does not fit")
FOR_NO_FINISH = EVENTS.cause("no-finish", ", because nobody may go out on that rank")
BY_POWER = EVENTS.cause("power")
BY_FOUR = EVENTS.cause("four-of-a-kind", "with four of a rank in a row")
AT_MAX_TURNS = EVENTS.cause("max-turns", "at the limit on turns")
BY_STACKING = EVENTS.cause("stack", "on a card of the same rank")
JUST_DRAWN = EVENTS.cause("just-drawn", ", just drawn")
