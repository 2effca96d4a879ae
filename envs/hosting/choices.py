"""A person's choices in the last deals, which a review goes through."""

import json
from collections import deque

from kortspill.common.errors import KortspillError
from kortspill.envs.spec import Game
from kortspill.envs.views.view import View

# A review looks at a deal's last choices, which bounds its time, and tells of the few that cost most.
MOST_CHOICES, MOST_FINDINGS = 60, 3


class Choices:
    def __init__(self, game: Game) -> None:
        self._game = game
        # A view is kept as text, which takes a tenth of the memory.
        self._by_deal: dict[int, deque[tuple[str, int]]] = {}

    def note(self, view: View, name: str) -> None:
        """A legal move, and the view that it was made from. Bots leave the moves by hand to people, and judge none."""
        move, deal = self._game.moves.index[name], view["deals"]
        if len(view["legal"]) > 1 and move not in self._game.by_hand_moves:
            self._by_deal = {one: kept for one, kept in self._by_deal.items() if one >= deal - 1}
            self._by_deal.setdefault(deal, deque(maxlen=MOST_CHOICES)).append((json.dumps(view), move))

    def of_finished_deal(self, now: View) -> list[tuple[View, int]]:
        """Once the game is over, that is the last deal in which the person had a choice."""
        if not (now["over"] or now["deals"]):
            raise KortspillError("No deal has been finished yet, so there is nothing to review.")
        deal = max(self._by_deal, default=0) if now["over"] else now["deals"] - 1
        return [(json.loads(text), move) for text, move in self._by_deal.get(deal, ())]
