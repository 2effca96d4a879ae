"""The end of a deal, and matches in which players are eliminated."""

from kortspill.envs.games.shedding import events as shedding
from kortspill.envs.games.shedding.scoring import end_deal
from kortspill.envs.games.vri_atter import events
from kortspill.envs.games.vri_atter.cards import POINTS
from kortspill.envs.games.vri_atter.rewards import reward_lead, reward_win
from kortspill.envs.games.vri_atter.seats import count_in_match
from kortspill.envs.games.vri_atter.state import VriAtterState
from kortspill.envs.rulekit import CARD_COUNT, emit, finish, rule

# Above any total.
MOST_POINTS = 1_000_000


@rule
def score_deal(s: VriAtterState) -> None:
    """Afterwards the game is over, or needs another deal."""
    reward_lead(s, -1)
    if s.rules.eliminate_at:
        charge_cards_left(s)
        reward_lead(s, 1)
        eliminate(s)
        end_or_go_on(s)
        return
    for seat in range(s.players):
        # Those who went out stand below zero, in their order, and the rest by their cards.
        s.standing[seat] = s.gone_out[seat] - s.players if s.gone_out[seat] else s.hand_sizes[seat]
    end_deal(s, s.standing, POINTS, events.SCORE)
    if s.rules.target:
        reward_lead(s, 1)
    else:
        reward_win(s)


@rule
def charge_cards_left(s: VriAtterState) -> None:
    for seat in range(s.players):
        points = 0
        for card in range(CARD_COUNT):
            points += POINTS[card] * s.hands[seat, card]
        if points:
            s.scores[seat] += points
            emit(s, events.PENALTY_POINTS, seat, count=points)


@rule
def eliminate(s: VriAtterState) -> None:
    """Of those who reach the limit in one deal, the highest total goes first. Whoever would go last of all stays."""
    for seat in range(s.players):
        # How many go before this seat, should it go now.
        s.standing[seat] = 0
        for other in range(s.players):
            s.standing[seat] += int(s.eliminated[other] > 0 or s.scores[other] > s.scores[seat])
    last = 0
    for seat in range(s.players):
        last = last if s.eliminated[seat] else max(last, s.standing[seat])
    for seat in range(s.players):
        if not s.eliminated[seat] and s.scores[seat] >= s.rules.eliminate_at and s.standing[seat] < last:
            s.eliminated[seat] = s.standing[seat] + 1
            emit(s, events.ELIMINATED, seat)


@rule
def end_or_go_on(s: VriAtterState) -> None:
    is_decided = count_in_match(s) == 1
    for seat in range(s.players):
        # Players who tie for the lowest total, and are past the limit, share the win.
        is_decided |= not s.eliminated[seat] and s.scores[seat] >= s.rules.eliminate_at
    if not is_decided:
        if s.deals + 1 < s.rules.max_deals:
            s.deals += 1
            return
        s.capped = True
        emit(s, shedding.CAPPED, cause=shedding.AT_MAX_DEALS)
    for seat in range(s.players):
        # Those who are still in stand by their points, and the others below zero, the first out lowest.
        s.standing[seat] = s.eliminated[seat] - s.players if s.eliminated[seat] else MOST_POINTS - s.scores[seat]
    finish(s, s.standing, 1)
