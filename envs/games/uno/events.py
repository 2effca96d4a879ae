"""Uno's events. `COLOUR_EVENTS` are the part that games with Uno's deck share."""

from kortspill.envs.games.shedding import events as shedding
from kortspill.envs.games.uno.cards import COLOURS
from kortspill.envs.spec import HAND, OTHER_HAND, EventKind

COLOUR_EVENTS = shedding.EVENTS.extended()
PLAY_WILD = COLOUR_EVENTS.add(
    EventKind(
        "play",
        "{seat} play(s) {cards} and name(s) {colour}.",
        source=HAND,
        target=shedding.PILE,
        detail="colour",
        values=COLOURS.names,
    )
)
# The values are in the order of `Slip`.
CALL = COLOUR_EVENTS.add(EventKind("call", '{seat} call(s) "{words}".', detail="words", values=("Uno", "Inkast")))
SKIP = COLOUR_EVENTS.add(EventKind("skip", "{seat} miss(es) a turn."))
REVERSE = COLOUR_EVENTS.add(
    EventKind("reverse", "Play now goes to the {towards}.", detail="towards", values=("left", "right"))
)
ROTATE = COLOUR_EVENTS.add(EventKind("rotate", "Every hand moves {count} seat[s] on."))
GIVE = COLOUR_EVENTS.add(
    EventKind("give", "{seat} hand(s) {cards} to {other}.", source=HAND, target=OTHER_HAND, private=True)
)

BY_JUMP_IN = COLOUR_EVENTS.cause("jump-in", "out of turn")
FOR_SKIP = COLOUR_EVENTS.cause("skip")
FOR_REVERSE = COLOUR_EVENTS.cause("reverse")
FOR_DRAW_TWO = COLOUR_EVENTS.cause("draw-two", "for the Draw Two")
FOR_DRAW_FOUR = COLOUR_EVENTS.cause("draw-four", "for the Draw Four")
FOR_ROTATION = COLOUR_EVENTS.cause("rotate")

# Each game gives these a number of its own.
COLOUR_NAMED = EventKind("colour", "{seat} name(s) {colour}.", detail="colour", values=COLOURS.names)
TURN_ENDED = EventKind("end-turn", "")

EVENTS = COLOUR_EVENTS.extended()
NAME_COLOUR = EVENTS.add(COLOUR_NAMED)
CHALLENGE = EVENTS.add(EventKind("challenge", "{seat} challenge(s) {other}."))
SHOW = EVENTS.add(EventKind("show", "{seat} show(s) {cards} to {other}.", private=True))
SWAP = EVENTS.add(EventKind("swap", "{seat} swap(s) hands with {other}."))
SHUFFLE_HANDS = EVENTS.add(EventKind("shuffle-hands", "{seat} shuffle(s) all the hands and deal(s) them out."))
POOL = EVENTS.add(EventKind("pool", "", source=HAND, target=shedding.STOCK, private=True))
SCORE = shedding.add_score(EVENTS)
END_TURN = EVENTS.add(TURN_ENDED)

FOR_SWAP = EVENTS.cause("swap")
FOR_FAILED_CHALLENGE = EVENTS.cause("failed-challenge", "for the failed challenge")
FOR_SUCCESSFUL_CHALLENGE = EVENTS.cause("successful-challenge", "for bluffing")
