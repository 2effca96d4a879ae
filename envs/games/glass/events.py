"""The events that Glass adds to those of Uno's deck."""

from kortspill.envs.games.uno.events import COLOUR_EVENTS, COLOUR_NAMED, TURN_ENDED
from kortspill.envs.spec import EventKind

EVENTS = COLOUR_EVENTS.extended()
END_TURN = EVENTS.add(TURN_ENDED)
SILENCE = EVENTS.add(
    EventKind("silence", "{seat} switch(es) silence {switched}.", detail="switched", values=("off", "on"))
)
SPEAK = EVENTS.add(EventKind("speak", "{seat} say(s) something."))
SLOWEST = EVENTS.add(EventKind("slowest", "{seat} (is|are) the last to slap the pile."))
NAME_COLOUR = EVENTS.add(COLOUR_NAMED)

FOR_LAST_CARD = EVENTS.cause("last-card", "for a last card that cannot be played")
FOR_WORDS = EVENTS.cause("words", "for speaking in silence")
FOR_SLAP = EVENTS.cause("slap", "for the slow slap")
