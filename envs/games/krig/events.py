"""Krig's events. A seat's "hand" is its pile, and the last flip of a turn brings all the events of the battle."""

from kortspill.envs.rulekit import CARD_COUNT
from kortspill.envs.spec import HAND, EventKind, Events

EVENTS = Events()
# The cards in nobody's pile: the pack while it is dealt, the pot, and the odd card of three players.
MIDDLE = EVENTS.place("middle", lambda view: CARD_COUNT - sum(view["hand_sizes"]))

SHUFFLE = EVENTS.add(EventKind("shuffle", "", target=MIDDLE))
DEAL = EVENTS.add(EventKind("deal", "{seat} get(s) {cards}.", source=MIDDLE, target=HAND))
FLIP = EVENTS.add(EventKind("flip", "{seat} turn(s) {cards}.", source=HAND, target=MIDDLE, reveals=True))
WAR = EVENTS.add(EventKind("war", "War! The tied cards are {cards}.", reveals=True))
SHORT = EVENTS.add(EventKind("short", "{seat} (has|have) too few cards for the war."))
STAKE = EVENTS.add(EventKind("stake", "{seat} lay(s) {cards} face down.", source=HAND, target=MIDDLE))
ALL_SHORT = EVENTS.add(EventKind("all-short", "Nobody has enough cards for the war, so the game ends."))
WIN = EVENTS.add(EventKind("win", "{seat} win(s) {cards}.", source=MIDDLE, target=HAND))
KNOCKED_OUT = EVENTS.add(EventKind("knocked-out", "{seat} (has|have) no cards left."))
CAPPED = EVENTS.add(EventKind("capped", "Play is stopped {cause}."))

AT_MAX_TURNS = EVENTS.cause("max-turns", "at the limit on turns")
