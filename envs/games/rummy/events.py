"""What can happen in contract rummy."""

from kortspill.envs.games.rummy.melds import HIGH, INSIDE, LOW
from kortspill.envs.spec import HAND, EventKind, Events

EVENTS = Events()

STOCK = EVENTS.place("stock_size")
PILE = EVENTS.place("pile", lambda view: len(view["pile"]) + len(view["discards"]))
MELDS = EVENTS.place("melds", lambda view: len(view["melded"]))
BUYS = EVENTS.place("buys")
DOWN = EVENTS.place("down", lambda view: list(map(int, view["down"])))
SCORES = EVENTS.place("scores", across_deals=True)

BY_CHOICE = EVENTS.cause("choice")
BY_REFUSAL = EVENTS.cause("refusal")
BY_BUY = EVENTS.cause("buy", "as a penalty")
BY_CALL = EVENTS.cause("liverpool", "as a penalty")
BY_CUT = EVENTS.cause("cut", "for an exact cut")
BY_CARDS_LEFT = EVENTS.cause("cards-left")
BY_EMPTY_STOCK = EVENTS.cause("empty-stock", "there is nothing left to draw")
AT_MAX_TURNS = EVENTS.cause("max-turns")
BY_BLOCK = EVENTS.cause("blocked", "no card that is left can ever be laid")
# Why cards fit where they are laid.
AS_SET = EVENTS.cause("set", "a set")
AS_RUN = EVENTS.cause("run", "a run")
_AT_END = {INSIDE: AS_SET, LOW: EVENTS.cause("low-end"), HIGH: EVENTS.cause("high-end")}
AT_END = tuple(_AT_END[end] for end in sorted(_AT_END))
BY_GOING_OUT = EVENTS.cause("out-bonus", "for going out")


def _of_meld(name: str, says: str, source: str | None = HAND, target: str | None = MELDS) -> int:
    return EVENTS.add(EventKind(name, says, source=source, target=target, detail="meld"))


ROUND_BEGUN = EVENTS.add(EventKind("round", "This is round {round}.", detail="round"))
SHUFFLED = EVENTS.add(EventKind("shuffle", "", target=STOCK))
DEALT_TO = EVENTS.add(EventKind("deal", "", source=STOCK, target=HAND, private=True))
TURNED_UP = EVENTS.add(EventKind("turn-up", "The first discard is {cards}.", source=STOCK, target=PILE))
DREW = EVENTS.add(EventKind("draw", "{seat} draw(s) {cards} {cause}.", source=STOCK, target=HAND, private=True))
RESHUFFLED = EVENTS.add(EventKind("shuffle", "The discards are shuffled into a new stock.", source=PILE, target=STOCK))
TOOK = EVENTS.add(EventKind("take", "{seat} take(s) {cards}.", source=PILE, target=HAND))
REQUESTED = EVENTS.add(EventKind("request", "{seat} ask(s) to buy {count} discard[s]."))
CONSENTED = EVENTS.add(EventKind("consent", "{seat} let(s) {other} buy."))
REFUSED = EVENTS.add(EventKind("refuse", "{seat} refuse(s) to let {other} buy."))
BOUGHT = EVENTS.add(EventKind("buy", "{seat} buy(s) {cards}.", source=PILE, target=HAND))
BUY_COUNTED = EVENTS.add(EventKind("count-buy", "", target=BUYS))
MELDED = _of_meld("meld", "{seat} lay(s) {cause} as meld {meld}: {cards}.")
OPENED = _of_meld("open-meld", "{seat} begin(s) {cause} as meld {meld}.", None, None)
ADDED = _of_meld("add", "{seat} add(s) {cards} to meld {meld}.")
TOOK_BACK = _of_meld("take-back", "{seat} take(s) back {cards}.", MELDS, HAND)
WENT_DOWN = EVENTS.add(EventKind("go-down", "{seat} (is|are) down.", target=DOWN))
LAID_OFF = _of_meld("lay-off", "{seat} lay(s) off {cards} on meld {meld}.")
EXCHANGED = _of_meld("exchange", "{seat} exchange(s) {cards} for a joker in meld {meld}.")
FREED = _of_meld("take-joker", "", MELDS, HAND)
DISCARDED = EVENTS.add(EventKind("discard", "{seat} discard(s) {cards}.", source=HAND, target=PILE))
CALLED = EVENTS.add(EventKind("liverpool", "Liverpool! {cards} fits a meld on the table."))
WENT_OUT = EVENTS.add(EventKind("go-out", "{seat} go(es) out."))
STALLED = EVENTS.add(EventKind("stall", "The round ends, because {cause}."))
CAPPED = EVENTS.add(EventKind("capped", "The round is stopped at the limit on turns."))
SCORED = EVENTS.add(EventKind("score", "{seat} get(s) {count} point[s] {cause}.", target=SCORES))
SHOUTED_FIRST = EVENTS.add(EventKind("shout-first", "{seat} (is|are) the first to shout."))
# Not as a negative score, since a count of -1 stands for none.
TOOK_OFF = EVENTS.add(EventKind("bonus", "{seat} get(s) {count} point[s] off {cause}.", source=SCORES))
