"""`expert-v1`, with an eye for each house rule. It chooses only among the moves that the restraint leaves."""

from kortspill.agents.games.uno import outlook
from kortspill.agents.games.uno.colour_restraint import best_restrained
from kortspill.agents.games.uno.expert_v1 import NEW_HAND, WINS
from kortspill.agents.games.uno.expert_v1 import _colour_score as first_colour_score
from kortspill.agents.games.uno.expert_v1 import _score as first_score
from kortspill.agents.games.uno.restraint import restrain
from kortspill.agents.games.uno.traits import traits_of
from kortspill.envs.games.uno import cards
from kortspill.envs.games.uno.cards import card_played, face_of, is_number, is_wild
from kortspill.envs.games.uno.play import count_colour, next_seat
from kortspill.envs.games.uno.state import Phase, UnoKnowledge
from kortspill.envs.rulekit import rule

# With `several_at_once`
SHEDS_MORE = 0.7  # for each other card of the number
LEAVES_ONE_PLAY = 1.3  # what is left is all of one number
STOP = -5.0  # ending the play with a card of the number in hand

# Without `finish_on_special`
LATE_SPECIAL = 6.0  # playing a special card: times how near the hand is to empty
NO_WAY_OUT = -12.0  # playing the last number in hand
WAIT_WITH_WILD = -6.0

KEEP_ANSWER = -0.8  # with `stacking`: playing a Draw Two that could answer another
POINT = 0.04  # in a match: for each point of the card, times how near another player is to going out
DECLINE = -5.0


@rule
def _colour_score(k: UnoKnowledge, card: int, played: int) -> float:
    """For the colour of this card, when so many cards of that colour are played."""
    colour = card // cards.FACES
    return first_colour_score(k, colour, count_colour(k.hand, colour) - played, next_seat(k, k.seat, 1))


@rule
def _several_bonus(k: UnoKnowledge, card: int, together: int) -> float:
    """The last card of the number sets the colour, so the best of the others counts in place of this one."""
    best = -WINS
    for last in range(face_of(card), cards.WILD, cards.FACES):
        if k.hand[last] > int(last == card):
            best = max(best, _colour_score(k, last, k.hand[last]))
    return best - _colour_score(k, card, 1) + SHEDS_MORE * (together - 1)


@rule
def _leaves_one_play(k: UnoKnowledge, card: int, left: int) -> bool:
    largest = 0
    for face in range(cards.SKIP):
        if face != face_of(card):
            largest = max(largest, outlook.count_face(k, face))
    return largest == left


@rule
def _play_bonus(k: UnoKnowledge, card: int) -> float:
    traits, size = traits_of(k), outlook.size_of(k, 0)
    together, moves_hand = outlook.together(k, card, traits), outlook.moves_hand(card, traits)
    bonus = 0.0
    if outlook.rotates(card, traits):
        bonus += NEW_HAND * (outlook.size_of(k, -1) - outlook.size_after_moving(k, card, traits))
    if k.rules.several_at_once and not moves_hand:
        bonus += LEAVES_ONE_PLAY * _leaves_one_play(k, card, size - together)
        if together > 1:
            bonus += _several_bonus(k, card, together)
    if not k.rules.finish_on_special and not moves_hand:
        if not is_number(card):
            bonus += LATE_SPECIAL / size
        elif outlook.count_numbers(k) == together:
            bonus += NO_WAY_OUT / max(size - together, 1)
    if k.rules.stacking and face_of(card) == cards.DRAW_TWO:
        bonus += KEEP_ANSWER
    if k.rules.target > 0 and not is_wild(card):
        bonus += POINT * cards.POINTS[card] / max(outlook.fewest_cards(k), 1)
    return bonus


@rule
def _score(k: UnoKnowledge, move: int) -> float:
    if move < cards.DRAW:
        return first_score(k, move) + _play_bonus(k, card_played(move))
    if move == cards.DECLINE:
        return DECLINE
    if move == cards.PASS and k.phase == Phase.MORE:
        if outlook.rotates(k.top, traits_of(k)):
            return NEW_HAND * (outlook.size_of(k, 0) - 1 - outlook.size_after_zeros(k, 0))
        # The fewer 7s it plays, the more cards it hands over.
        return WINS if outlook.moves_hand(k.top, traits_of(k)) else STOP
    waits = move in (cards.DRAW, cards.PASS) and not k.rules.finish_on_special
    return first_score(k, move) + WAIT_WITH_WILD * waits


expert = best_restrained(restrain, _score)
