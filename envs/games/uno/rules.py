"""The rules of Uno, as guide.md tells them: the deal, and what each move does."""

from kortspill.envs.games.shedding import events as shedding
from kortspill.envs.games.shedding.piles import call, deal_hands, draw_cards, draw_on, shuffle_pack, turn_up_another
from kortspill.envs.games.shedding.scoring import end_deal
from kortspill.envs.games.uno import cards, events, play
from kortspill.envs.games.uno.cards import card_played, face_of, is_number, is_wild
from kortspill.envs.games.uno.hands import forget_seen_cards, rotate_hands, show_hand, shuffle_hands, swap_hands
from kortspill.envs.games.uno.legal import may_play
from kortspill.envs.games.uno.play import next_seat
from kortspill.envs.games.uno.state import Phase, UnoState, UnoTable
from kortspill.envs.rulekit import Slip, begin_deal, emit, emit_cards, play_goes_on, rule, seat_after
from kortspill.envs.spec import NONE, Ints

# The stock needs a card to turn up besides the four Draw Fours, which go back.
LEAST_STOCK = 5
MISSED_UNO = 2
MISSED_JUMP_IN_CALL = 1
FAILED_CHALLENGE = 2

REFUSALS = (
    "The house rule 'swap_hands' needs deck = 112: the 108 has no such card.",
    "The deck of {deck} is too small for {players} players with hand_size = {hand_size}. Deal at most {0} cards each.",
)
NO_SWAP_CARD, TOO_FEW_CARDS = range(2)


@rule
def check(s: UnoState, numbers: Ints) -> int:
    if s.rules.swap_hands and s.rules.deck == 108:
        return NO_SWAP_CARD
    numbers[0] = (s.rules.deck - LEAST_STOCK) // s.players
    return TOO_FEW_CARDS if s.rules.hand_size > numbers[0] else NONE


@rule
def deck_of(t: UnoTable) -> int:
    if t.rules.deck == 108:
        return cards.CLASSIC
    return cards.WITH_SWAP if t.rules.swap_hands else cards.WITH_SHUFFLE


@rule
def deal(s: UnoState) -> None:
    begin_deal(s)
    shuffle_pack(s, cards.PACKS[deck_of(s)])
    deal_from_stock(s)


@rule
def deal_from_stock(s: UnoState) -> None:
    forget_seen_cards(s)
    deal_hands(s, s.rules.hand_size)
    while s.top == cards.DRAW_FOUR:
        turn_up_another(s)
    s.colour = NONE if is_wild(s.top) else s.top // cards.FACES
    s.direction, s.pending = 1, 0
    s.colour_before = s.drawn_card = NONE
    if is_wild(s.top):
        ask(s, seat_after(s, s.dealer, 1), Phase.COLOUR)
    elif face_of(s.top) == cards.REVERSE:
        s.direction = -1
        emit(s, events.REVERSE, detail=int(s.direction < 0))
        ask(s, s.dealer, Phase.PLAY)
    elif face_of(s.top) == cards.DRAW_TWO:
        s.pending = 2
        penalise_next(s, s.dealer)
    else:
        ask(s, play.pass_turn(s, s.dealer, s.top, False), Phase.PLAY)


@rule
def ask(s: UnoState, seat: int, phase: Phase) -> None:
    s.turn = s.actor = seat
    s.phase = phase
    if phase == Phase.PLAY and s.rules.jump_in:
        play.offer_jump_in(s)


@rule
def apply(s: UnoState, move: int) -> None:
    seat = s.actor
    if s.people and move != cards.DECLINE:
        play_goes_on(s)
    if move < cards.DRAW:
        apply_play(s, seat, move)
    elif move == cards.DRAW:
        apply_draw(s, seat)
    elif move == cards.PASS and s.phase == Phase.MORE:
        emit(s, events.END_TURN, seat)
        end_play(s, seat)
    elif move == cards.PASS:
        emit(s, shedding.PASS, seat)
        s.drawn_card = NONE
        s.turns += 1
        ask(s, next_seat(s, seat, 1), Phase.PLAY)
    elif move == cards.ACCEPT:
        lose_turn(s, seat, play.penalty_cause(s))
    elif move == cards.CHALLENGE:
        apply_challenge(s, seat)
    elif move == cards.DECLINE:
        s.actor = s.turn
    elif move < cards.SWAP_WITH_NEXT:
        s.colour = s.changed_to[seat] = move - cards.NAME_COLOUR
        emit(s, events.NAME_COLOUR, seat, detail=s.colour)
        ask(s, seat, Phase.PLAY)
    else:
        swap_hands(s, seat, next_seat(s, seat, move - cards.SWAP_WITH_NEXT + 1))
        s.turns += 1
        ask(s, next_seat(s, seat, 1), Phase.PLAY)

    gone_out = s.hand_sizes[seat] == 0
    if gone_out or s.turns >= s.rules.max_turns:
        if not gone_out:
            s.capped = True
            emit(s, shedding.CAPPED, cause=shedding.AT_MAX_TURNS)
        if s.pending > 0:
            take_pending(s, s.turn, play.penalty_cause(s))
        end_deal(s, s.hand_sizes, cards.POINTS, events.SCORE)
        if not s.over:
            deal(s)


@rule
def apply_draw(s: UnoState, seat: int) -> None:
    endless = s.rules.draw_until_playable and s.rules.max_draws == 1
    for _ in range(s.rules.deck if endless else s.rules.max_draws):
        s.drawn_card = draw_on(s, seat, s.colour, shedding.BY_CHOICE)
        if s.drawn_card == NONE or may_play(s, s.drawn_card):
            break
    s.phase = Phase.DRAWN


@rule
def apply_play(s: UnoState, seat: int, move: int) -> None:
    card = card_played(move)
    open_to_challenge = card == cards.DRAW_FOUR and s.rules.challenge and s.pending == 0
    s.colour_before = s.colour if open_to_challenge else NONE
    s.bluffed = open_to_challenge and play.count_colour(s.hands[seat], s.colour) > 0
    play.lay(s, seat, move)
    s.laid += 1
    s.pending += play.cards_to_draw(card)
    if s.hand_sizes[seat] == 0:
        s.laid = 0
        s.turns += 1
        emit(s, shedding.GO_OUT, seat)
        take_pending(s, next_seat(s, seat, 1), play.penalty_cause(s))
    elif s.rules.several_at_once and is_number(card) and seat == s.turn:
        # The seat is asked for more even if it has none, so that the question tells nothing.
        s.phase = Phase.MORE
    else:
        end_play(s, seat)


@rule
def end_play(s: UnoState, seat: int) -> None:
    """The calls and the effects of the cards that the seat has laid."""
    card, face, laid = s.top, face_of(s.top), s.laid
    s.laid = 0
    swaps = card == cards.SWAP or (s.rules.seven_zero and face == 7)
    rotates = s.rules.seven_zero and face == 0
    keeps_hand = not (swaps or card == cards.SHUFFLE or (rotates and laid % s.players != 0))
    missed = call(s, seat, Slip.JUMP_IN, MISSED_JUMP_IN_CALL, events.CALL) if seat != s.turn else 0
    if s.hand_sizes[seat] == 1 and keeps_hand:
        missed += call(s, seat, Slip.LAST_CARD, MISSED_UNO, events.CALL)
    draw_cards(s, seat, missed, shedding.FOR_MISSED_CALL)
    if swaps:
        ask(s, seat, Phase.SWAP)
        return

    s.turns += 1
    if rotates:
        rotate_hands(s, seat, laid)
    elif card == cards.SHUFFLE:
        shuffle_hands(s, seat)
    if s.pending > 0:
        penalise_next(s, seat)
    else:
        ask(s, play.pass_turn(s, seat, card, s.rules.reverse_skips), Phase.PLAY)


@rule
def penalise_next(s: UnoState, seat: int) -> None:
    """Where the rules allow an answer the next seat is always asked, so that its hand stays secret."""
    if s.rules.stacking or s.colour_before != NONE:
        ask(s, next_seat(s, seat, 1), Phase.PENALTY)
    else:
        lose_turn(s, next_seat(s, seat, 1), play.penalty_cause(s))


@rule
def settle_pending(s: UnoState, seat: int, cause: int) -> None:
    draw_cards(s, seat, s.pending, cause)
    s.pending = 0
    s.colour_before = NONE
    s.bluffed = False


@rule
def take_pending(s: UnoState, seat: int, cause: int) -> None:
    settle_pending(s, seat, cause)
    ask(s, next_seat(s, seat, 1), Phase.PLAY)


@rule
def lose_turn(s: UnoState, seat: int, cause: int) -> None:
    take_pending(s, seat, cause)
    emit(s, events.SKIP, seat, cause=cause)


@rule
def apply_challenge(s: UnoState, challenger: int) -> None:
    accused = next_seat(s, challenger, -1)
    emit(s, events.CHALLENGE, challenger, accused)
    emit_cards(s, events.SHOW, accused, challenger, s.hands[accused], NONE)
    show_hand(s, accused, challenger)
    if s.bluffed:
        settle_pending(s, accused, events.FOR_SUCCESSFUL_CHALLENGE)
        ask(s, challenger, Phase.PLAY)
    else:
        s.pending += FAILED_CHALLENGE
        lose_turn(s, challenger, events.FOR_FAILED_CHALLENGE)
