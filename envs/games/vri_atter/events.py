"""The events that Vri åtter adds to those of a shedding game."""

from kortspill.envs.games.shedding import events as shedding
from kortspill.envs.rulekit import SUITS
from kortspill.envs.spec import HAND, EventKind

EVENTS = shedding.EVENTS.extended()
PLAY_EIGHT = EVENTS.add(
    EventKind(
        "play",
        "{seat} play(s) {cards} and name(s) {suit}.",
        source=HAND,
        target=shedding.PILE,
        detail="suit",
        values=SUITS.names,
    )
)
END_TURN = EVENTS.add(EventKind("end-turn", ""))
CALL = EVENTS.add(EventKind("call", '{seat} call(s) "{words}".', detail="words", values=("Ett kort igjen",)))
BLOCKED = EVENTS.add(EventKind("blocked", "Everyone has passed with nothing to draw, so the deal ends."))
SCORE = shedding.add_score(EVENTS)
SKIP = EVENTS.add(EventKind("skip", "{seat} (is|are) skipped."))
REVERSE = EVENTS.add(EventKind("reverse", "The direction of play turns."))
PENALTY_POINTS = EVENTS.add(EventKind("score", "{seat} get(s) {count} penalty point[s].", target="scores"))
ELIMINATED = EVENTS.add(EventKind("eliminated", "{seat} (is|are) out of the match."))

FOR_TWO = EVENTS.cause("draw-two", "for the two")
FOR_ACE = EVENTS.cause("ace", "for the ace")
