"""The events of every shedding game."""

from operator import itemgetter

from kortspill.envs.spec import HAND, EventKind, Events

EVENTS = Events()
STOCK = EVENTS.place("stock", itemgetter("stock_size"))
PILE = EVENTS.place("pile", lambda view: len(view["discards"]) + 1)

SHUFFLE = EVENTS.add(EventKind("shuffle", "", target=STOCK))
RESHUFFLE = EVENTS.add(EventKind("shuffle", "The pile is shuffled into a new stock.", source=PILE, target=STOCK))
DEAL = EVENTS.add(EventKind("deal", "{seat} get(s) {cards}.", source=STOCK, target=HAND, private=True))
TURN_UP = EVENTS.add(EventKind("turn-up", "The pile starts with {cards}.", source=STOCK, target=PILE))
PUT_BACK = EVENTS.add(EventKind("put-back", "That card is shuffled back into the stock.", source=PILE, target=STOCK))
PLAY = EVENTS.add(EventKind("play", "{seat} play(s) {cards} {cause}.", source=HAND, target=PILE))
DRAW = EVENTS.add(EventKind("draw", "{seat} draw(s) {cards} {cause}.", source=STOCK, target=HAND, private=True))
NOTHING_TO_DRAW = EVENTS.add(EventKind("nothing-to-draw", "{seat} find(s) no card left to draw."))
PASS = EVENTS.add(EventKind("pass", "{seat} pass(es)."))
GO_OUT = EVENTS.add(EventKind("go-out", "{seat} go(es) out."))
CAPPED = EVENTS.add(EventKind("capped", "Play is stopped {cause}."))

BY_CHOICE = EVENTS.cause("choice")
FOR_EMPTY_STOCK = EVENTS.cause("empty-stock")
FOR_MISSED_CALL = EVENTS.cause("missed-call", "for a missed call")
FOR_SLIP = EVENTS.cause("slip", "for a slip in table manners")
AT_MAX_TURNS = EVENTS.cause("max-turns", "at the limit on turns")
AT_MAX_DEALS = EVENTS.cause("max-deals", "at the limit on deals")


def add_score(events: Events) -> int:
    """For a game that can be played to a target."""
    scores = events.place("scores", across_deals=True)
    return events.add(EventKind("score", "{seat} score(s) {count} point[s].", target=scores))
