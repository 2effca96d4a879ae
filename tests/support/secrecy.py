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
        self._cards = set(game.knowledge.vocabularies["cards"].names)
        self.views, self._face_up = [], set()
        step, begin = Session._step, Session.begin

        def watched_step(session, move):
            step(session, move)
            self._look(session.tables)
            if game.moves.names[move].startswith(FACE_UP):
                self._face_up |= self.cards_in(game.moves.names[move])

        def watched_begin(session, **arguments):
            self._look(session.tables)
            return begin(session, **arguments)

        monkeypatch.setattr(Session, "_step", watched_step)
        monkeypatch.setattr(Session, "begin", watched_begin)

    def _look(self, tables):
        copy = Tables(tables.variant, 1)
        copy.states[:] = tables.states
        copy.redeal(copy.rows, np.zeros(1, np.int64), origins(seed_words(len(self.views), REDEAL), copy.rows))
        self.views.append(_facts(write_view(copy, 0, 0)))

    def cards_in(self, value):
        return self._cards.intersection(re.findall(r"[\w-]+", str(value)))

    def check(self, reply):
        """The reply's views are the seat's, and beside them it names only cards in those or played face up."""
        views = [reply["view"], *(step["view"] for step in reply["steps"])]
        places = [len(self.views) - self.views[::-1].index(_facts(view)) for view in views]
        rest = [step["move"] for step in reply["steps"]], {**reply, "view": None, "steps": None, "token": None}
        # The card that a seat passed in Gris is in its view before the step.
        seen = self.cards_in(self.views[max(min(places) - 10, 0) : max(places)])
        assert self.cards_in(rest) <= seen | self._face_up


def _facts(view):
    """A redeal may move a private offer, and with it who is to move."""
    return {name: value for name, value in view.items() if name not in ("legal", "to_move")}
