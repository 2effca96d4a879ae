"""The yardstick that strength is measured against. It is frozen: a better expert goes in a file of its own.

It scores each legal move by a few habits of good players. Their weights were tuned by play.
"""

from kortspill.envs.games.glass.state import ACCEPT, DECLINE, DRAW, GlassKnowledge, Phase
from kortspill.envs.games.uno import cards
from kortspill.envs.games.uno.cards import card_played, colour_played, face_of, is_number, is_wild
from kortspill.envs.games.uno.play import count_colour, next_seat
from kortspill.envs.rulekit import best_scoring, rule
from kortspill.envs.spec import NONE

# The colour left in force
OWN_CARD = 1.0  # for each card of it still in hand
CAN_FOLLOW = 3.0  # for holding any
NEXT_LACKS = 2.3  # the next player drew on it
NEXT_HOLDS = -1.2  # the next player is known to hold it
DISCARDED = 0.18  # for each card of it in the pile

# The card
SHEDS_MORE = 0.68  # for each other card of its number, which can go with it
SEVERAL = 1.1  # in place of the colour, which a later card of the number sets
SPECIAL = 0.19  # a Skip or Reverse cannot be the last card
PLAY_DRAW_TWO = -0.37  # it is worth keeping, to answer a stack
PLAY_WILD = -10.1
PLAY_DRAW_FOUR = -0.45  # on top of that
LATE_SPECIAL = 2.7  # any of those, times how near the hand is to empty
NO_WAY_OUT = -12.6  # it is the last number in a hand of special cards
LEAVES_ONE_PLAY = 1.3  # what is left is all of one number
STOPS_LEADER = 2.6  # it stops the next player: times how near that player is to going out
NEW_HAND = 4.2  # for each card fewer once the hands have moved
SLAP = -0.56  # a 9: times how much nearer to going out the bot is than the nearest other
ADD = 5.3  # one more of the number, or an Inkast
KEEP_DRAWN = -6.1
WINS = 100.0


@rule
def _danger(k: GlassKnowledge, steps: int) -> float:
    """How near the player so many seats on is to going out: 1 with one card."""
    return float(1 / max(k.hand_sizes[next_seat(k, k.seat, steps)], 1))


@rule
def _count_face(k: GlassKnowledge, face: int) -> int:
    count = 0
    for colour in range(cards.COLOUR_COUNT):
        count += k.hand[colour * cards.FACES + face]
    return count


@rule
def _colour_score(k: GlassKnowledge, colour: int, own: int, opponent: int) -> float:
    score = OWN_CARD * own + CAN_FOLLOW * (own > 0) + DISCARDED * count_colour(k.discards, colour)
    if count_colour(k.known_cards[opponent], colour) > 0:
        score += NEXT_HOLDS
    elif k.drew_on[opponent, colour] != NONE:
        score += NEXT_LACKS / (1 + k.drew_on[opponent, colour])
    return score


@rule
def _rotation_gain(k: GlassKnowledge, zeros: int) -> int:
    """Cards fewer in hand after playing so many more 0s than before."""
    steps = (k.laid + zeros) % k.players
    after = k.hand_sizes[next_seat(k, k.seat, -steps)] if steps else k.hand_sizes[k.seat] - zeros
    return int(k.hand_sizes[k.seat] - after)


@rule
def _number_score(k: GlassKnowledge, face: int) -> float:
    size = k.hand_sizes[k.seat]
    together = _count_face(k, face) if k.seat == k.turn else 1
    if together == size:
        return WINS
    numbers, largest_other = 0, 0
    for other in range(cards.SKIP):
        numbers += _count_face(k, other)
        largest_other = max(largest_other, _count_face(k, other) * int(other != face))
    score = SHEDS_MORE * (together - 1) + NO_WAY_OUT * (numbers == together)
    score += LEAVES_ONE_PLAY * (largest_other == size - together)
    if face == 0:
        best = _rotation_gain(k, 1)
        for zeros in range(2, together + 1):
            best = max(best, _rotation_gain(k, zeros))
        score += NEW_HAND * (best - 1)
    if face == 9:
        nearest = 0.0
        for steps in range(1, k.players):
            nearest = max(nearest, _danger(k, steps))
        score += SLAP * (_danger(k, 0) - nearest)
    return float(score)


@rule
def _play_score(k: GlassKnowledge, card: int, colour: int) -> float:
    face = face_of(card)
    opponent = next_seat(k, k.seat, -1 if face == cards.REVERSE else 2 if face == cards.SKIP else 1)
    score = _colour_score(k, colour, count_colour(k.hand, colour) - int(not is_wild(card)), opponent)
    if is_number(card):
        # Of several, the last sets the colour, so the best colour waits.
        if _count_face(k, face) > 1 and k.seat == k.turn:
            score = -0.1 * score + SEVERAL
        return score + _number_score(k, face)
    stops = card == cards.DRAW_FOUR or face >= cards.SKIP
    score += LATE_SPECIAL * _danger(k, 0) + STOPS_LEADER * _danger(k, 1) * stops
    if is_wild(card):
        return score + PLAY_WILD + PLAY_DRAW_FOUR * (card == cards.DRAW_FOUR)
    return score + (PLAY_DRAW_TWO if face == cards.DRAW_TWO else SPECIAL)


@rule
def _score(k: GlassKnowledge, move: int) -> float:
    if move < DRAW:
        return _play_score(k, card_played(move), colour_played(move))
    if move == ACCEPT:
        return -WINS
    if k.phase == Phase.MORE and face_of(k.top) == 0:
        return NEW_HAND * _rotation_gain(k, 0)
    if move == DECLINE:
        return -ADD
    return -ADD if k.phase == Phase.MORE else KEEP_DRAWN


expert_v1 = best_scoring(_score)
