"""The events of Gris. A choice leaves none until the cards move."""

from kortspill.envs.rulekit import CARD_COUNT
from kortspill.envs.spec import HAND, OTHER_HAND, EventKind, Events

EVENTS = Events()
STOCK = EVENTS.place(
    "stock", lambda view: CARD_COUNT - sum(view["hand_sizes"]) if view["rules"]["goal"] == "suit" else 0
)
LETTERS = EVENTS.place("letters", across_deals=True)

SHUFFLE = EVENTS.add(EventKind("shuffle", "", target=STOCK))
DEAL = EVENTS.add(EventKind("deal", "{seat} get(s) {cards}.", source=STOCK, target=HAND, private=True))
PASS = EVENTS.add(
    EventKind("pass", "{seat} pass(es) {cards} to {other}.", source=HAND, target=OTHER_HAND, private=True)
)
COME_BACK = EVENTS.add(
    EventKind(
        "come-back",
        "{seat} show(s) {cards}, which has come round, and put(s) it under the stock.",
        source=HAND,
        target=STOCK,
        reveals=True,
    )
)
DRAW = EVENTS.add(EventKind("draw", "{seat} draw(s) {cards} in its place.", source=STOCK, target=HAND, private=True))
SIGN = EVENTS.add(EventKind("sign", "{seat} complete(s) a hand with {cards} and make(s) the sign.", reveals=True))
SIGN_AS_DEALT = EVENTS.add(
    EventKind("sign", "{seat} (was|were) dealt a complete hand and make(s) the sign.", reveals=True)
)
FALSE_SIGN = EVENTS.add(EventKind("false-sign", "{seat} make(s) the sign without a complete hand.", reveals=True))
SLOWEST = EVENTS.add(EventKind("slowest", "{seat} (is|are) the last to copy the sign."))
LETTER = EVENTS.add(EventKind("letter", "{seat} get(s) a letter {cause}.", target=LETTERS))
CAPPED = EVENTS.add(EventKind("capped", "Play is stopped {cause}."))

FOR_COME_BACK = EVENTS.cause("come-back")
FOR_SLOWEST = EVENTS.cause("slowest")
FOR_FALSE_SIGN = EVENTS.cause("false-sign", "for the false sign")
FOR_FURTHEST = EVENTS.cause("furthest", "for being furthest from the goal")
AT_MAX_TURNS = EVENTS.cause("max-turns", "at the limit on turns")
AT_MAX_DEALS = EVENTS.cause("max-deals", "at the limit on deals")
