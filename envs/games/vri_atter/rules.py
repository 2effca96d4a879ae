"""A turn of Vri åtter, as guide.md tells it."""

from kortspill.envs.games.shedding import events as shedding
from kortspill.envs.games.shedding import piles
from kortspill.envs.games.vri_atter import cards, events, powers
from kortspill.envs.games.vri_atter.cards import ACCEPT, CARD_PLAYED, DRAW, EIGHT, PASS, SUIT_PLAYED, TWO, is_eight
from kortspill.envs.games.vri_atter.scoring import score_deal
from kortspill.envs.games.vri_atter.seats import count_in_match, count_in_play, next_in_play
from kortspill.envs.games.vri_atter.setup import deal
from kortspill.envs.games.vri_atter.state import MOST_PENDING, Phase, VriAtterState
from kortspill.envs.rulekit import RANK_COUNT, SUIT_COUNT, Slip, emit, inlined, rank_of, rule, seat_after
from kortspill.envs.spec import Ints, Mask

MISSED_CALL = 3


@inlined
def allow(mask: Mask, hand: Ints, card: int, moves: int) -> bool:
    """Allow the card's moves if it is held, and return whether it is. A branch on that would be slow."""
    held, first = hand[card] > 0, cards.FIRST_MOVE[card]
    for move in range(moves):
        mask[first + move] = held
    return bool(held)


@rule
def eight_fits(s: VriAtterState) -> bool:
    if s.hand_sizes[s.turn] == 1 and not s.rules.finish_on_eight:
        return False
    return is_eight(s.top) if s.phase == Phase.MORE else bool(s.rules.eight_on_eight) or not is_eight(s.top)


@rule
def legal(s: VriAtterState, mask: Mask) -> None:
    hand, top_rank, suit_in_force, able = s.hands[s.turn], rank_of(s.top), s.suit, False
    if s.phase != Phase.PENALTY and eight_fits(s):
        for suit in range(SUIT_COUNT):
            able |= allow(mask, hand, suit * RANK_COUNT + EIGHT, SUIT_COUNT)
    if top_rank != EIGHT:
        for suit in range(SUIT_COUNT):
            able |= allow(mask, hand, suit * RANK_COUNT + top_rank, 1)
    if s.phase != Phase.PLAY:
        mask[PASS if s.phase == Phase.MORE else ACCEPT] = 1
        return
    for rank in range(RANK_COUNT):
        if rank != EIGHT:
            able |= allow(mask, hand, suit_in_force * RANK_COUNT + rank, 1)
    if s.draws >= s.rules.max_draws or not piles.can_draw(s):
        mask[PASS] = 1
    elif s.rules.draw_when_able or not able:
        mask[DRAW] = 1


@rule
def apply(s: VriAtterState, move: int) -> None:
    seat = s.turn
    if move == DRAW:
        piles.draw_on(s, seat, s.suit, shedding.BY_CHOICE)
        s.draws += 1
        return
    if move == ACCEPT:
        accept_twos(s, seat)
        return
    if move == PASS:
        emit(s, shedding.PASS if s.phase == Phase.PLAY else events.END_TURN, seat)
        if s.phase == Phase.PLAY:
            s.passes = 0 if piles.can_draw(s) else s.passes + 1
    else:
        apply_play(s, seat, move)
        # Asked even without another of the rank, so that the question tells nothing.
        if s.rules.several_at_once and s.hand_sizes[seat] > 0:
            s.phase = Phase.MORE
            return
    end_turn(s, seat)


@rule
def apply_play(s: VriAtterState, seat: int, move: int) -> None:
    card = CARD_PLAYED[move]
    if s.event_log:
        if is_eight(card):
            emit(s, events.PLAY_EIGHT, seat, card=card, detail=SUIT_PLAYED[move])
        else:
            emit(s, shedding.PLAY, seat, card=card)
    piles.discard(s, seat, card)
    piles.note_play(s, seat, s.suit, SUIT_PLAYED[move], is_eight(card), s.draws > 0)
    s.suit = SUIT_PLAYED[move]
    s.passes = 0
    use_powers(s, seat, rank_of(card))
    if s.hand_sizes[seat] == 0:
        s.gone_out[seat] = count_in_match(s) - count_in_play(s)
        emit(s, shedding.GO_OUT, seat)
        s.unnoticed[seat, Slip.LAST_CARD.value] = 0
    elif s.hand_sizes[seat] == 1 and not s.rules.several_at_once:
        call_last_card(s, seat)


@rule
def use_powers(s: VriAtterState, seat: int, rank: int) -> None:
    if powers.reverses(s, rank):
        s.direction = -s.direction
        emit(s, events.REVERSE, seat)
    if powers.skips_at_once(s, rank):
        s.skips += 1
    if powers.costs_two(s, rank):
        # A missed call can bring a two that is already in the sum back to a hand.
        s.pending = min(s.pending + 2, MOST_PENDING)
    if powers.costs_all_one(s, rank):
        for steps in range(1, s.players):
            other = seat_after(s, seat, steps * s.direction)
            if s.hand_sizes[other] > 0:
                piles.draw_card(s, other, events.FOR_ACE)


@rule
def call_last_card(s: VriAtterState, seat: int) -> None:
    piles.draw_cards(s, seat, piles.call(s, seat, Slip.LAST_CARD, MISSED_CALL, events.CALL), shedding.FOR_MISSED_CALL)


@rule
def accept_twos(s: VriAtterState, seat: int) -> None:
    piles.draw_cards(s, seat, s.pending, events.FOR_TWO)
    s.phase, s.pending = Phase.PLAY, 0
    if powers.is_skip_rank(s, TWO):
        skip(s)


@rule
def skip(s: VriAtterState) -> None:
    emit(s, events.SKIP, s.turn)
    s.turn = s.actor = next_in_play(s, s.turn)


@rule
def end_turn(s: VriAtterState, seat: int) -> None:
    if s.phase == Phase.MORE and s.hand_sizes[seat] == 1:
        call_last_card(s, seat)
    s.turn = s.actor = next_in_play(s, seat)
    s.turns += 1
    in_play, skips = count_in_play(s), s.skips
    decided = in_play == 1 if s.rules.play_on else in_play < count_in_match(s)
    goes_on = not decided and s.passes < in_play and s.turns < s.rules.max_turns
    s.phase = Phase.PLAY
    s.draws = s.skips = 0
    if goes_on and s.pending and s.rules.stack_twos:
        # Asked even without a two, so that the question tells nothing.
        s.phase = Phase.PENALTY
        return
    piles.draw_cards(s, s.turn, s.pending, events.FOR_TWO)
    s.pending = 0
    if goes_on:
        # Nobody is skipped twice, and nobody by their own cards.
        for _ in range(min(skips, in_play - int(s.hand_sizes[seat] > 0))):
            skip(s)
        return
    if not decided and s.passes < in_play:
        s.capped = True
        emit(s, shedding.CAPPED, cause=shedding.AT_MAX_TURNS)
    elif not decided:
        emit(s, events.BLOCKED)
    score_deal(s)
    if not s.over:
        deal(s)
