"""The yardstick that strength is measured against. It is frozen: a better expert goes in a file of its own.

It scores each legal move by a few habits of good players. Their weights were tuned by play.
"""

from kortspill.envs.games.uno import cards
from kortspill.envs.games.uno.cards import card_played, colour_played, face_of, is_wild
from kortspill.envs.games.uno.play import count_colour, next_seat
from kortspill.envs.games.uno.state import UnoKnowledge
from kortspill.envs.rulekit import best_scoring, rule
from kortspill.envs.spec import NONE

# The colour left in force
OWN_CARD = 1.0  # for each card of it still in hand
CAN_FOLLOW = 2.1  # for holding any
NEXT_LACKS = 1.2  # the next player drew on it
NEXT_WANTS = -0.3  # the next player chose it
NEXT_LEFT = 0.6  # the next player changed away from it
DISCARDED = 0.3  # for each card of it in the pile

# The card
BRIDGE = -1.2  # its face is also held in another colour, and so is a way to change colour later
ACTION = -0.8  # a Skip, Reverse or Draw Two is worth keeping
FREE_TURN = 0.4  # with two players: it gives another turn, and another card then fits
STOPS_LEADER = 6.0  # it stops the next player: times how near that player is to going out
TURNS_AWAY = 0.7  # a Reverse: times how much nearer the next player is than the one before
KEEP_WILD = -9.0
KEEP_DRAW_FOUR = -1.0  # on top of that
BLUFF = -1.6
NEW_HAND = 4.7  # for each card fewer after a shuffle or a swap
STACK = 20.0
WINS = 100.0

# Not playing, which is a way to keep a wild
DRAW_INSTEAD = -6.0
KEEP_DRAWN = -3.0
WAIT_IN_DANGER = -10.0  # times how near the next player is to going out
WAIT_PER_CARD = 0.7  # for each card in hand, up to eight

# Challenge a player with more cards than this that could have the colour.
CHALLENGE_ABOVE = 4


@rule
def _danger(k: UnoKnowledge, steps: int) -> float:
    """How near the player so many seats on is to going out: 1 with one card."""
    return float(1 / max(k.hand_sizes[next_seat(k, k.seat, steps)], 1))


@rule
def _colour_score(k: UnoKnowledge, colour: int, own: int, opponent: int) -> float:
    score = OWN_CARD * own + CAN_FOLLOW * (own > 0) + DISCARDED * count_colour(k.discards, colour)
    if k.drew_on[opponent, colour] != NONE:
        score += NEXT_LACKS / (1 + k.drew_on[opponent, colour])
    elif k.changed_to[opponent] == colour or count_colour(k.known_cards[opponent], colour) > 0:
        score += NEXT_WANTS
    elif k.changed_from[opponent] == colour:
        score += NEXT_LEFT
    return score


@rule
def _others_of_face(k: UnoKnowledge, card: int) -> int:
    count = 0
    for colour in range(cards.COLOUR_COUNT):
        count += int(colour != card // cards.FACES) * k.hand[colour * cards.FACES + face_of(card)]
    return count


@rule
def _cards_saved_by_new_hand(k: UnoKnowledge, card: int) -> float:
    left = k.hand_sizes[k.seat] - 1
    total, fewest = left, 1000
    for steps in range(1, k.players):
        size = k.hand_sizes[next_seat(k, k.seat, steps)]
        total, fewest = total + size, min(fewest, size)
    if card == cards.SHUFFLE:
        return float(left - total / k.players)
    if card == cards.SWAP or (k.rules.seven_zero and face_of(card) == 7):
        return float(left - fewest)
    if k.rules.seven_zero and face_of(card) == 0:
        return float(left - k.hand_sizes[next_seat(k, k.seat, -1)])
    return 0.0


@rule
def _play_score(k: UnoKnowledge, card: int, colour: int) -> float:
    if k.hand_sizes[k.seat] == 1:
        return WINS
    face, duel = face_of(card), k.players == 2
    own = count_colour(k.hand, colour) - int(not is_wild(card))
    reverses = face == cards.REVERSE and not duel
    reverse_skips = face == cards.REVERSE and duel and k.rules.reverse_skips == 1
    stops = card == cards.DRAW_FOUR or face in (cards.SKIP, cards.DRAW_TWO) or reverse_skips
    opponent = next_seat(k, k.seat, -1 if reverses else 2 if stops and not duel else 1)
    score = _colour_score(k, colour, own, opponent) + NEW_HAND * _cards_saved_by_new_hand(k, card)
    if is_wild(card):
        score += KEEP_WILD
    else:
        score += BRIDGE * (_others_of_face(k, card) > 0)
        score += ACTION * (face >= cards.SKIP)
    if card == cards.DRAW_FOUR:
        score += KEEP_DRAW_FOUR + BLUFF * (k.pending == 0 and count_colour(k.hand, k.colour) > 0)
    if reverses:
        score += TURNS_AWAY * (_danger(k, 1) - _danger(k, -1))
    if stops:
        score += STOPS_LEADER * _danger(k, 1)
    if stops and duel and (own > 0 or (not is_wild(card) and _others_of_face(k, card) > 0)):
        score += FREE_TURN
    return score + STACK * (k.pending > 0)


@rule
def _should_challenge(k: UnoKnowledge) -> bool:
    accused = next_seat(k, k.seat, -1)
    if k.colour_before == NONE:
        return False
    if count_colour(k.known_cards[accused], k.colour_before) > 0:
        return True
    suspect = k.hand_sizes[accused]
    if k.drew_on[accused, k.colour_before] != NONE:
        suspect = min(suspect, k.drew_on[accused, k.colour_before])
    return bool(suspect > CHALLENGE_ABOVE)


@rule
def _score(k: UnoKnowledge, move: int) -> float:
    if move < cards.DRAW:
        return _play_score(k, card_played(move), colour_played(move))
    if move >= cards.SWAP_WITH_NEXT:
        return -float(k.hand_sizes[next_seat(k, k.seat, move - cards.SWAP_WITH_NEXT + 1)])
    if move >= cards.NAME_COLOUR:
        return float(count_colour(k.hand, move - cards.NAME_COLOUR))
    if move == cards.CHALLENGE:
        return 1.0 if _should_challenge(k) else -1.0
    if move == cards.ACCEPT:
        return 0.0
    waiting = WAIT_IN_DANGER * _danger(k, 1) + WAIT_PER_CARD * min(int(k.hand_sizes[k.seat]), 8)
    return waiting + (DRAW_INSTEAD if move == cards.DRAW else KEEP_DRAWN)


expert_v1 = best_scoring(_score)
