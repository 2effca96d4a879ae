"""The yardstick that strength is measured against. It is frozen: a better expert goes in a file of its own.

It scores each legal move by a few habits of good players. Their weights were tuned by play.
"""

from kortspill.envs.games.gris.goal import count_suit
from kortspill.envs.games.gris.state import SIGN, Goal, GrisKnowledge
from kortspill.envs.rulekit import RANK_COUNT, SUIT_COUNT, best_scoring, count_rank, rank_of, rule, suit_of
from kortspill.envs.spec import NONE

# How well a suit is worth holding. The bot collects the best. Of the rest it first passes those that nobody
# seems to want, and holds back those that another may be collecting.
HELD = 1.0  # for each card of it in hand
FLOW = -1.2  # times its share of the cards from the right
JUST_CAME = 0.17  # the last of those was of it
PASSED = 0.33  # for each card of it that the bot has passed and that has not come back
IN_STOCK = -0.69  # for each shown card of it
SHOWN_NEXT = 0.33  # that card is near the top of the stock again

# Which of the rest to pass
SPARE = 2.2  # times the value of its suit
LEFT_KEEPS = 0.59  # for each passed card of its suit that is overdue
NEW_CARD = -0.36  # it came from the right, and so would earn another seat a replacement

# Three who collect one suit block each other for ever, so in a long deal the bot now and then passes any card.
PATIENCE = 45
GIVE_UP = 15


@rule
def _promise(k: GrisKnowledge, suit: int) -> float:
    received = 2.0
    for other in range(SUIT_COUNT):
        received += max(k.received[other], 0)
    promise = HELD * count_suit(k.hand, suit) + FLOW * max(k.received[suit], 0) / received
    promise += JUST_CAME * (k.last_card != NONE and suit_of(k.last_card) == suit)
    for card in range(suit * RANK_COUNT, (suit + 1) * RANK_COUNT):
        promise += PASSED * (k.passed[card] != NONE)
        if k.shown[card] != NONE:
            promise += IN_STOCK + SHOWN_NEXT * (k.shown[card] < k.players)
    return promise


@rule
def _score(k: GrisKnowledge, move: int) -> float:
    if move == SIGN:
        return 0.0
    if k.goal != Goal.SUIT:
        return -float(count_rank(k.hand, rank_of(move)))
    suit, promise = suit_of(move), _promise(k, suit_of(move))
    collected = True
    for other in range(SUIT_COUNT):
        collected = collected and _promise(k, other) <= promise
    overdue = 0
    for card in range(suit * RANK_COUNT, (suit + 1) * RANK_COUNT):
        overdue += int(k.passed[card] >= k.players)
    return float(-100.0 * collected - SPARE * promise - LEFT_KEEPS * overdue + NEW_CARD * k.from_right[move])


@rule
def _noise(k: GrisKnowledge) -> float:
    return 1000.0 if k.turns >= PATIENCE and k.turns % GIVE_UP < 2 else 0.0


expert_v1 = best_scoring(_score, _noise)
