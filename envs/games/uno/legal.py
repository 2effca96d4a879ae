"""The legal moves in each phase of Uno."""

from kortspill.envs.games.uno import cards, play
from kortspill.envs.games.uno.cards import face_of, is_number
from kortspill.envs.games.uno.state import Phase, UnoState
from kortspill.envs.rulekit import rule, total
from kortspill.envs.spec import NONE, Mask


@rule
def is_bluff(s: UnoState, card: int) -> bool:
    return card == cards.DRAW_FOUR and play.count_colour(s.hands[s.turn], s.colour) > 0


@rule
def may_play(s: UnoState, card: int) -> bool:
    """Whether the seat in turn may play this card of its hand."""
    return play.fits(s, card) and (s.rules.challenge == 1 or not is_bluff(s, card))


@rule
def is_stuck(s: UnoState) -> bool:
    """Whether the seat in turn has only a special card, and may not go out on it."""
    if s.rules.finish_on_special or s.hand_sizes[s.turn] != 1:
        return False
    numbers = 0
    for card in range(cards.WILD):
        numbers += s.hands[s.turn, card] * is_number(card)
    return numbers == 0


@rule
def legal(s: UnoState, mask: Mask) -> None:
    if s.actor != s.turn:
        mask[s.top] = mask[cards.DECLINE] = 1
    elif s.phase == Phase.PLAY:
        legal_play(s, mask)
    elif s.phase == Phase.DRAWN:
        legal_drawn(s, mask)
    elif s.phase == Phase.PENALTY:
        legal_penalty(s, mask)
    elif s.phase == Phase.MORE:
        play.allow_face(mask, s.hands[s.turn], face_of(s.top))
        mask[cards.PASS] = 1
    elif s.phase == Phase.COLOUR:
        for colour in range(cards.COLOUR_COUNT):
            mask[cards.NAME_COLOUR + colour] = 1
    else:
        for other in range(s.players - 1):
            mask[cards.SWAP_WITH_NEXT + other] = 1


@rule
def legal_play(s: UnoState, mask: Mask) -> None:
    if not is_stuck(s):
        play.allow_matches(s, mask, s.hands[s.turn])
        for card in range(cards.WILD, cards.KINDS):
            if s.hands[s.turn, card] > 0 and may_play(s, card):
                play.allow(mask, card)
    mask[cards.DRAW] = s.rules.draw_when_able == 1 or total(mask) == 0


@rule
def legal_drawn(s: UnoState, mask: Mask) -> None:
    mask[cards.PASS] = 1
    if s.drawn_card != NONE and may_play(s, s.drawn_card):
        play.allow(mask, s.drawn_card)
        mask[cards.PASS] = s.rules.draw_when_able == 1 or is_bluff(s, s.drawn_card)


@rule
def legal_penalty(s: UnoState, mask: Mask) -> None:
    mask[cards.ACCEPT] = 1
    mask[cards.CHALLENGE] = s.colour_before != NONE
    if s.rules.stacking and not is_stuck(s):
        if s.top != cards.DRAW_FOUR:
            play.allow_face(mask, s.hands[s.turn], cards.DRAW_TWO)
        four_answers = s.top == cards.DRAW_FOUR or s.rules.four_on_two == 1
        if four_answers and s.hands[s.turn, cards.DRAW_FOUR] > 0 and may_play(s, cards.DRAW_FOUR):
            play.allow(mask, cards.DRAW_FOUR)
