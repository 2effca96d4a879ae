"""The rules of Vri åtter, as guide.md tells them."""

from kortspill.envs import rulekit
from kortspill.envs.games.shedding import events as shedding
from kortspill.envs.games.shedding import piles
from kortspill.envs.games.shedding.scoring import end_deal
from kortspill.envs.games.vri_atter import cards, events
from kortspill.envs.games.vri_atter.cards import CARD_PLAYED, DRAW, EIGHT, PASS, SUIT_PLAYED, TWO, is_eight
from kortspill.envs.games.vri_atter.state import Phase, VriAtterState, VriAtterTable
from kortspill.envs.rulekit import PACK, RANK_COUNT, SUIT_COUNT, Slip, emit, fill, inlined, rank_of, rule, seat_after
from kortspill.envs.spec import Ints, Mask

MISSED_CALL = 3


@rule
def deal(s: VriAtterState) -> None:
    rulekit.begin_deal(s)
    piles.shuffle_pack(s, PACK)
    while not deal_from_stock(s):
        piles.shuffle_pack(s, PACK)


@rule
def deal_from_stock(s: VriAtterState) -> bool:
    """Return False if only eights would be left to start the pile with."""
    starters = 0
    for index in range(s.stock_size - s.rules.hand_size * s.players):
        starters += int(not is_eight(s.stock[index]))
    if starters == 0:
        return False
    piles.deal_hands(s, s.rules.hand_size)
    while is_eight(s.top):
        piles.turn_up_another(s)
    s.suit = s.top // RANK_COUNT
    s.phase = Phase.PLAY
    s.draws = s.pending = s.passes = 0
    fill(s.gone_out, 0)
    s.turn = s.actor = seat_after(s, s.dealer, 1)
    return True


@rule
def next_in_play(t: VriAtterTable, seat: int) -> int:
    for steps in range(1, t.players):
        if t.hand_sizes[seat_after(t, seat, steps)] > 0:
            return seat_after(t, seat, steps)
    return seat


@rule
def count_in_play(t: VriAtterTable) -> int:
    count = 0
    for seat in range(t.players):
        count += int(t.hand_sizes[seat] > 0)
    return count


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
    if eight_fits(s):
        for suit in range(SUIT_COUNT):
            able |= allow(mask, hand, suit * RANK_COUNT + EIGHT, SUIT_COUNT)
    if top_rank != EIGHT:
        for suit in range(SUIT_COUNT):
            able |= allow(mask, hand, suit * RANK_COUNT + top_rank, 1)
    if s.phase == Phase.MORE:
        mask[PASS] = 1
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
    if s.rules.twos_draw_two and rank_of(card) == TWO:
        s.pending += 2
    if s.hand_sizes[seat] == 0:
        s.gone_out[seat] = s.players - count_in_play(s)
        emit(s, shedding.GO_OUT, seat)
        s.unnoticed[seat, Slip.LAST_CARD.value] = 0
    elif s.hand_sizes[seat] == 1 and not s.rules.several_at_once:
        call_last_card(s, seat)


@rule
def call_last_card(s: VriAtterState, seat: int) -> None:
    piles.draw_cards(s, seat, piles.call(s, seat, Slip.LAST_CARD, MISSED_CALL, events.CALL), shedding.FOR_MISSED_CALL)


@rule
def end_turn(s: VriAtterState, seat: int) -> None:
    if s.phase == Phase.MORE and s.hand_sizes[seat] == 1:
        call_last_card(s, seat)
    s.turn = s.actor = next_in_play(s, seat)
    piles.draw_cards(s, s.turn, s.pending, events.FOR_TWO)
    s.phase = Phase.PLAY
    s.draws = s.pending = 0
    s.turns += 1

    in_play = count_in_play(s)
    decided = in_play == 1 if s.rules.play_on else in_play < s.players
    if not decided and s.passes < in_play:
        if s.turns < s.rules.max_turns:
            return
        s.capped = True
        emit(s, shedding.CAPPED, cause=shedding.AT_MAX_TURNS)
    elif not decided:
        emit(s, events.BLOCKED)
    for other in range(s.players):
        # Those who went out stand below zero, in their order, and the rest by their cards.
        s.standing[other] = s.gone_out[other] - s.players if s.gone_out[other] else s.hand_sizes[other]
    end_deal(s, s.standing, cards.POINTS, events.SCORE)
    if not s.over:
        deal(s)
