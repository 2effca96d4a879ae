"""The end of a deal, and matches to a target."""

from kortspill.envs.games.shedding import events
from kortspill.envs.games.shedding.state import MatchState
from kortspill.envs.rulekit import emit, finish, rule
from kortspill.envs.spec import Ints


@rule
def end_deal(s: MatchState, standing: Ints, points: Ints, score_kind: int) -> None:
    """The lowest `standing` wins the deal. Afterwards the game is over, or needs another deal."""
    finish(s, standing, -1)
    if s.rules.target == 0:
        return
    won = 0
    for seat in range(s.players):
        if s.places[seat] > 0:
            for card in range(len(points)):
                won += points[card] * s.hands[seat, card]
    highest = 0
    for seat in range(s.players):
        if s.places[seat] == 0:
            s.scores[seat] += won
            emit(s, score_kind, seat, count=won)
        highest = max(highest, s.scores[seat])
        s.places[seat] = 0
    if highest >= s.rules.target:
        finish(s, s.scores, 1)
    elif s.deals + 1 >= s.rules.max_deals:
        s.capped = True
        emit(s, events.CAPPED, cause=events.AT_MAX_DEALS)
        finish(s, s.scores, 1)
    else:
        s.over = False
        s.deals += 1
