"""The rules of Glass, as guide.md tells them. Matching, laying and moving hands are Uno's."""

from kortspill.envs import rulekit
from kortspill.envs.games.glass import events
from kortspill.envs.games.glass.state import ACCEPT, ANY_CARD, DECLINE, DRAW, NAME_COLOUR, PACK, PASS, GlassState, Phase
from kortspill.envs.games.shedding import events as shedding
from kortspill.envs.games.shedding.piles import call, deal_hands, draw_cards, draw_on, shuffle_pack, turn_up_another
from kortspill.envs.games.uno import events as uno
from kortspill.envs.games.uno import play
from kortspill.envs.games.uno.cards import COLOUR_COUNT, DRAW_FOUR, DRAW_TWO, FACES, REVERSE, WILD, face_of, is_number
from kortspill.envs.games.uno.hands import forget_seen_cards, rotate_hands
from kortspill.envs.games.uno.rules import MISSED_JUMP_IN_CALL, MISSED_UNO
from kortspill.envs.rulekit import Slip, emit, rule
from kortspill.envs.spec import NONE, Mask

ROTATE, HUSH, SLAP = 0, 7, 9
HAND_SIZE = 7
MOST_DRAWS = 2


@rule
def deal(s: GlassState) -> None:
    rulekit.begin_deal(s)
    shuffle_pack(s, PACK)
    deal_from_stock(s)


@rule
def deal_from_stock(s: GlassState) -> None:
    forget_seen_cards(s)
    # Ten hands hold 70 cards and the pack has 76 numbers, so one is always left.
    deal_hands(s, HAND_SIZE)
    while s.top == DRAW_FOUR or not (s.first_card == ANY_CARD or is_number(s.top)):
        turn_up_another(s)
    s.colour = NONE if s.top == WILD else s.top // FACES
    s.direction, s.pending = 1, play.cards_to_draw(s.top)
    if face_of(s.top) == REVERSE:
        s.direction = -1
        emit(s, uno.REVERSE, detail=int(s.direction < 0))
        begin_turn(s, s.dealer)
    else:
        begin_turn(s, play.pass_turn(s, s.dealer, s.top, False))


@rule
def begin_turn(s: GlassState, seat: int) -> None:
    s.turn = seat
    s.phase = Phase.COLOUR if s.colour == NONE else Phase.PENALTY if s.pending > 0 else Phase.PLAY
    s.drawn_card = NONE
    s.draws = s.laid = 0
    s.stuck = False
    play.offer_jump_in(s)


@rule
def legal(s: GlassState, mask: Mask) -> None:
    if s.actor != s.turn:
        mask[s.top] = mask[DECLINE] = 1
    elif s.phase == Phase.PLAY:
        legal_play(s, mask)
    elif s.phase == Phase.DRAWN:
        legal_drawn(s, mask)
    elif s.phase == Phase.PENALTY:
        legal_penalty(s, mask)
    elif s.phase == Phase.COLOUR:
        for colour in range(COLOUR_COUNT):
            mask[NAME_COLOUR + colour] = 1
    else:
        play.allow_face(mask, s.hands[s.turn], face_of(s.top))
        mask[PASS] = 1


@rule
def legal_play(s: GlassState, mask: Mask) -> None:
    hand = s.hands[s.turn]
    play.allow_matches(s, mask, hand)
    if s.hand_sizes[s.turn] == 1:
        for card in range(WILD):
            mask[card] &= is_number(card)
    else:
        for card in (WILD, DRAW_FOUR):
            if hand[card] > 0:
                play.allow(mask, card)
    plays = 0
    for move in range(DRAW):
        plays += mask[move]
    mask[DRAW] = plays == 0


@rule
def legal_drawn(s: GlassState, mask: Mask) -> None:
    if s.stuck or s.drawn_card == NONE:
        mask[PASS] = 1
    elif play.fits(s, s.drawn_card):
        play.allow(mask, s.drawn_card)
        mask[PASS] = 1
    else:
        mask[DRAW if s.draws < MOST_DRAWS else PASS] = 1


@rule
def legal_penalty(s: GlassState, mask: Mask) -> None:
    mask[ACCEPT] = 1
    if s.hand_sizes[s.turn] == 1:
        return
    hand = s.hands[s.turn]
    if s.top == DRAW_FOUR:
        mask[s.colour * FACES + DRAW_TWO] = hand[s.colour * FACES + DRAW_TWO] > 0
    else:
        play.allow_face(mask, hand, DRAW_TWO)
    if hand[DRAW_FOUR] > 0 and (s.top != DRAW_FOUR or s.rules.four_on_four):
        play.allow(mask, DRAW_FOUR)


@rule
def apply(s: GlassState, move: int) -> None:
    seat = s.actor
    if s.people and move != DECLINE:
        rulekit.play_goes_on(s)
    if move < DRAW:
        apply_play(s, seat, move)
    elif move == DRAW:
        apply_draw(s, seat)
    elif move == PASS:
        emit(s, events.END_TURN if s.laid else shedding.PASS, seat)
        end_turn(s, seat)
    elif move == ACCEPT:
        take_stack(s)
        emit(s, uno.SKIP, seat, cause=play.penalty_cause(s))
    elif move == DECLINE:
        s.actor = s.turn
    else:
        s.colour = s.changed_to[seat] = move - NAME_COLOUR
        emit(s, events.NAME_COLOUR, seat, detail=s.colour)
        begin_turn(s, seat)


@rule
def apply_draw(s: GlassState, seat: int) -> None:
    s.stuck = s.phase == Phase.PLAY and s.hand_sizes[seat] == 1
    for _ in range(MOST_DRAWS if s.stuck else 1):
        s.drawn_card = draw_on(s, seat, s.colour, events.FOR_LAST_CARD if s.stuck else shedding.BY_CHOICE)
        s.draws += 1
    s.phase = Phase.DRAWN


@rule
def apply_play(s: GlassState, seat: int, move: int) -> None:
    jumps_in = seat != s.turn
    play.lay(s, seat, move)
    s.turn = seat
    s.laid += 1
    s.phase = Phase.MORE
    if s.hand_sizes[seat] == 0:
        s.turns += 1
        s.phase = Phase.PLAY
        emit(s, shedding.GO_OUT, seat)
        rulekit.finish(s, s.hand_sizes, -1)
    elif jumps_in:
        draw_cards(s, seat, call(s, seat, Slip.JUMP_IN, MISSED_JUMP_IN_CALL, uno.CALL), shedding.FOR_MISSED_CALL)
        end_turn(s, seat)
    elif not is_number(s.top):
        end_turn(s, seat)
    # Otherwise the seat is asked for more even if it has none, so that the question tells nothing.


@rule
def end_turn(s: GlassState, seat: int) -> None:
    played = s.top if s.laid > 0 else NONE
    face = face_of(s.top) if s.laid > 0 else NONE
    steps = s.laid % s.players if face == ROTATE else 0
    if played != NONE and s.hand_sizes[seat] == 1 and steps == 0:
        draw_cards(s, seat, call(s, seat, Slip.LAST_CARD, MISSED_UNO, uno.CALL), shedding.FOR_MISSED_CALL)
    if s.silent and not rulekit.is_person(s, seat) and rulekit.slips(s, seat, Slip.WORD):
        emit(s, events.SPEAK, seat)
        draw_cards(s, seat, rulekit.penalty_for_words(s, seat, 1), events.FOR_WORDS)

    if face == ROTATE:
        rotate_hands(s, seat, s.laid)
    elif face == HUSH and s.laid % 2 == 1:
        s.silent = not s.silent
        emit(s, events.SILENCE, seat, detail=s.silent)
    elif face == SLAP:
        loser = rulekit.slowest(s, 0)
        emit(s, events.SLOWEST, loser)
        draw_cards(s, loser, s.players, events.FOR_SLAP)
    if played == NONE:
        begin_turn(s, play.next_seat(s, seat, 1))
    else:
        s.pending += play.cards_to_draw(played)
        begin_turn(s, play.pass_turn(s, seat, played, s.rules.reverse_skips))

    s.turns += 1
    if s.turns >= s.rules.max_turns:
        emit(s, shedding.CAPPED, cause=shedding.AT_MAX_TURNS)
        if s.pending > 0:
            take_stack(s)
        s.capped = True
        rulekit.finish(s, s.hand_sizes, -1)


@rule
def take_stack(s: GlassState) -> None:
    draw_cards(s, s.turn, s.pending, play.penalty_cause(s))
    s.pending = 0
    begin_turn(s, play.next_seat(s, s.turn, 1))
