"""Matching and laying Uno cards, and the jump-in: the mechanics that games with Uno's deck share."""

from kortspill.envs.games.shedding import events as shedding
from kortspill.envs.games.shedding.piles import discard, note_play
from kortspill.envs.games.uno import cards, events
from kortspill.envs.games.uno.cards import card_played, colour_played, face_of, is_number, is_wild, wild_move
from kortspill.envs.games.uno.state import ColourState, ColourTable
from kortspill.envs.rulekit import emit, rule, seat_after
from kortspill.envs.spec import NONE, Ints, Mask


@rule
def next_seat(t: ColourTable, seat: int, steps: int) -> int:
    """The seat `steps` on in the direction of play."""
    return seat_after(t, seat, steps * t.direction)


@rule
def fits(t: ColourTable, card: int) -> bool:
    return is_wild(card) or card // cards.FACES == t.colour or face_of(card) == face_of(t.top)


@rule
def count_colour(hand: Ints, colour: int) -> int:
    count = 0
    for face in range(cards.FACES):
        count += int(hand[colour * cards.FACES + face])
    return count


@rule
def allow(mask: Mask, card: int) -> None:
    """Allow each move that plays this card."""
    if is_wild(card):
        for colour in range(cards.COLOUR_COUNT):
            mask[wild_move(card, colour)] = 1
    else:
        mask[card] = 1


@rule
def allow_face(mask: Mask, hand: Ints, face: int) -> None:
    for colour in range(cards.COLOUR_COUNT):
        mask[colour * cards.FACES + face] = hand[colour * cards.FACES + face] > 0


@rule
def allow_matches(t: ColourTable, mask: Mask, hand: Ints) -> None:
    """Allow the coloured cards in hand that match the colour or the face."""
    for card in range(t.colour * cards.FACES, (t.colour + 1) * cards.FACES):
        mask[card] = hand[card] > 0
    if not is_wild(t.top):
        allow_face(mask, hand, face_of(t.top))


@rule
def lay(s: ColourState, seat: int, move: int) -> None:
    """Put the move's card on the pile and set the colour."""
    card = card_played(move)
    if s.event_log:
        if is_wild(card):
            emit(s, events.PLAY_WILD, seat, card=card, detail=colour_played(move))
        else:
            emit(s, shedding.PLAY, seat, card=card, cause=NONE if seat == s.turn else events.BY_JUMP_IN)
    discard(s, seat, card)
    note_play(s, seat, s.colour, colour_played(move), is_wild(card), s.drawn_card != NONE)
    s.colour = colour_played(move)
    s.drawn_card = NONE
    for viewer in range(s.players):
        if s.seen[viewer, seat, card] > 0:
            s.seen[viewer, seat, card] -= 1


@rule
def cards_to_draw(card: int) -> int:
    return 4 if card == cards.DRAW_FOUR else 2 if face_of(card) == cards.DRAW_TWO else 0


@rule
def penalty_cause(t: ColourTable) -> int:
    """Why pending cards are drawn. A stack goes by its top card."""
    return events.FOR_DRAW_FOUR if t.top == cards.DRAW_FOUR else events.FOR_DRAW_TWO


@rule
def pass_turn(s: ColourState, seat: int, card: int, reverse_skips: bool) -> int:
    """Turn the direction for a Reverse, and return who is next after the seat has played this card."""
    if face_of(card) == cards.REVERSE:
        s.direction = -s.direction
        emit(s, events.REVERSE, seat, detail=int(s.direction < 0))
    skips = face_of(card) == cards.SKIP or (face_of(card) == cards.REVERSE and s.players == 2 and reverse_skips)
    if s.event_log and skips:
        cause = events.FOR_SKIP if face_of(card) == cards.SKIP else events.FOR_REVERSE
        emit(s, events.SKIP, next_seat(s, seat, 1), cause=cause)
    return next_seat(s, seat, 2 if skips else 1)


@rule
def offer_jump_in(s: ColourState) -> None:
    """Let the holder of the top card's twin act first. A pack has only one twin."""
    s.actor = s.turn
    if is_number(s.top):
        for seat in range(s.players):
            if s.hands[seat, s.top] > 0:
                s.actor = seat
