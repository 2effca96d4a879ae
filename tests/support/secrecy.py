"""Which cards a reply names, and which its seat may know."""

import re

import numpy as np

from kortspill.envs.engine.seeds import REDEAL, origins, seed_words
from kortspill.envs.engine.tables import Tables
from kortspill.envs.hosting.session import Session
from kortspill.envs.views.view import write_view

FACE_UP = ("play", "discard", "lay-off", "add", "exchange")


class Witness:
    """Follows the engine behind the server, and notes what seat 0 could see.

    It reads that seat's view from a copy in which all that the seat cannot know has been dealt anew.
    """

    def __init__(self, game, monkeypatch):
        self._names, self._kinds = game.cards.names, game.events.kinds
        self.views, self._face_up, self._events = [], set(), []
        step, begin = Session._step, Session.begin

        def watched_step(session, move):
            step(session, move)
            self._look(session.tables)
            if game.typed_moves[move].kind in FACE_UP:
                self._face_up.add(game.typed_moves[move].card)

        def watched_begin(session, **arguments):
            self.views, self._events = [], []
            self._look(session.tables)
            return begin(session, **arguments)

        monkeypatch.setattr(Session, "_step", watched_step)
        monkeypatch.setattr(Session, "begin", watched_begin)

    def _look(self, tables):
        copy = Tables(tables.variant, 1)
        copy.states[:] = tables.states
        copy.redeal(copy.rows, np.zeros(1, np.int64), origins(seed_words(len(self.views), REDEAL), copy.rows))
        self.views.append(_facts(write_view(copy, 0, 0)))
        self._events.append(tables.log(0)[sum(map(len, self._events)) :])

    def cards_in(self, value):
        return set(self._names).intersection(re.findall(r"[\w-]+", str(value)))

    def check(self, reply):
        """The reply's views are the seat's, and beside them it names only cards in those or shown to the seat."""
        views = [reply["view"], *(step["view"] for step in reply["steps"])]
        places = [len(self.views) - self.views[::-1].index(_facts(view)) for view in views]
        # The card that a seat passed in Gris is in its view before the step.
        lately = slice(max(min(places) - 10, 0), max(places))
        seen = self.cards_in(self.views[lately]) | self._face_up
        moves = [step["move"] for step in reply["steps"]]
        assert self.cards_in([moves, {**reply, "view": None, "steps": None, "token": None}]) <= seen
        for step in reply["steps"]:
            in_events = {card for event in step["events"] for card in event.get("cards", ())}
            assert in_events <= seen | self._shown(lately)
            # Two of Uno's cards are also verbs.
            assert self.cards_in(step["told"]) <= in_events | self.cards_in(step["move"]) | {"swap", "shuffle"}

    def _shown(self, lately):
        """Cards that may be in no view, such as those that a challenge shows or that a last move turns up."""
        return {
            self._names[card]
            for events in self._events[lately]
            for entry, cards in events
            if not self._kinds[entry.kind].private or 0 in (entry.seat, entry.other)
            for card in cards
        }


def _facts(view):
    """A redeal may move a private offer, and with it who is to move."""
    return {name: value for name, value in view.items() if name not in ("legal", "to_move")}
