"""The turns of Idioten, as guide.md tells them."""

from kortspill.envs import rulekit
from kortspill.envs.games.idioten import events, opening
from kortspill.envs.games.idioten.cards import CARDS, RANKS, count_rank, rank_of
from kortspill.envs.games.idioten.hands import draw, pick_up, take_face_up, take_from_hand
from kortspill.envs.games.idioten.moves import BLIND, CHANCE, COUNT_OF, PASS, PLAY, RANK_OF, TAKE
from kortspill.envs.games.idioten.options import Power
from kortspill.envs.games.idioten.state import ROW, IdiotenState, Phase
from kortspill.envs.games.idioten.table import beats, burns, cards_left, count_out, is_transparent, next_in_play
from kortspill.envs.rulekit import emit, fill, rule, total, whole
from kortspill.envs.spec import NONE, Mask


@rule
def legal(s: IdiotenState, mask: Mask) -> None:
    if s.phase == Phase.SWAP:
        opening.legal_in_swap(s, mask)
    elif s.phase == Phase.FOLLOW:
        for extra in range(count_rank(s.just_drawn, rank_of(s.top))):
            mask[PLAY[rank_of(s.top), extra]] = 1
        mask[PASS] = 1
    else:
        _legal_in_play(s, mask)


@rule
def _legal_in_play(s: IdiotenState, mask: Mask) -> None:
    seat = whole(s.turn)
    cards = s.hands[seat] if s.hand_sizes[seat] > 0 else s.face_up[seat]
    for rank in range(RANKS):
        for extra in range(count_rank(cards, rank) * int(beats(s, rank, s.to_beat))):
            mask[PLAY[rank, extra]] = 1
    mask[BLIND] = s.hand_sizes[seat] == 0 and total(cards) == 0
    may_take = s.top != NONE and (s.rules.take_when_able == 1 or not _can_play(s, seat))
    mask[TAKE] = may_take
    mask[CHANCE] = may_take and s.stock_size > 0 and s.rules.chance == 1


@rule
def _can_play(s: IdiotenState, seat: int) -> bool:
    cards = s.hands[seat] if s.hand_sizes[seat] > 0 else s.face_up[seat]
    for rank in range(RANKS):
        if count_rank(cards, rank) > 0 and beats(s, rank, s.to_beat):
            return True
    return total(cards) == 0


@rule
def apply(s: IdiotenState, move: int) -> None:
    seat = whole(s.turn)
    if s.phase == Phase.SWAP:
        opening.apply_in_swap(s, move)
        return
    is_choice = move in (TAKE, CHANCE) and _can_play(s, seat)
    holds = move != TAKE
    if COUNT_OF[move]:
        _play(s, seat, RANK_OF[move], COUNT_OF[move])
    elif move == PASS:
        emit(s, events.PASS, seat)
    elif move != TAKE:
        holds = _turn_up(s, seat, move == BLIND)
    if s.phase == Phase.FOLLOW:
        s.phase = Phase.PLAY
        fill(s.just_drawn, 0)
    _refill(s, seat, holds and s.rules.play_drawn == 1 and not burns(s, rank_of(s.top), 0))
    if s.phase == Phase.FOLLOW:
        return
    if holds and not (s.no_finish[rank_of(s.top)] and cards_left(s, seat) == 0):
        following = _resolve_play(s, seat)
    else:
        cause = events.FOR_NO_FINISH if holds else events.BY_CHOICE if move == TAKE else events.FOR_MISFIT
        rulekit.emit_cards(s, events.TAKE, seat, NONE, s.pile, cause)
        pick_up(s, seat, s.pile)
        _clear_top(s)
        s.takes_by_choice[seat] += int(is_choice)
        following = next_in_play(s, seat)
    s.turn = s.actor = following
    _end_turn(s)


@rule
def _play(s: IdiotenState, seat: int, rank: int, count: int) -> None:
    from_hand, is_drawn = s.hand_sizes[seat] > 0, s.phase == Phase.FOLLOW
    for _ in range(count):
        put_on_pile(s, take_from_hand(s, seat, rank, is_drawn) if from_hand else take_face_up(s, seat, rank))
        kind, cause = events.PLAY if from_hand else events.PLAY_FACE_UP, events.JUST_DRAWN if is_drawn else NONE
        emit(s, kind, seat, card=s.top, cause=cause)


@rule
def _turn_up(s: IdiotenState, seat: int, is_blind: bool) -> bool:
    """Play a face-down card or the top of the stock, and return whether it fits."""
    s.face_down[seat] -= int(is_blind)
    card = whole(s.blind_cards[seat, s.face_down[seat]]) if is_blind else rulekit.pop_stock(s)
    fits = beats(s, rank_of(card), s.to_beat)
    put_on_pile(s, card)
    emit(s, events.BLIND if is_blind else events.CHANCE, seat, card=card)
    return fits


@rule
def _refill(s: IdiotenState, seat: int, may_follow: bool) -> None:
    """The seat is asked to follow whatever it draws, so that the question tells the others nothing."""
    while s.hand_sizes[seat] < ROW and s.stock_size > 0:
        card = draw(s, seat, events.DRAW, events.FOR_REFILL)
        if may_follow:
            s.just_drawn[card] += 1
            s.phase = Phase.FOLLOW


@rule
def put_on_pile(s: IdiotenState, card: int) -> None:
    s.matching = s.matching + 1 if s.top != NONE and rank_of(s.top) == rank_of(card) else 0
    s.pile[card] += 1
    s.top = card
    if not is_transparent(s, rank_of(card)):
        s.to_beat = rank_of(card)


@rule
def _clear_top(s: IdiotenState) -> None:
    s.top = s.to_beat = NONE
    s.matching = 0


@rule
def _resolve_play(s: IdiotenState, seat: int) -> int:
    """Carry out what the top card does, and return who is next."""
    if cards_left(s, seat) == 0:
        s.gone_out[seat] = 1 + count_out(s)
        emit(s, events.GO_OUT, seat)
    power = s.powers[rank_of(s.top)]
    if burns(s, rank_of(s.top), 0):
        cause = events.BY_POWER if power == Power.BURN else events.BY_FOUR
        rulekit.emit_cards(s, events.BURN, seat, NONE, s.pile, cause)
        for card in range(CARDS):
            s.burnt[card] += s.pile[card]
            s.pile[card] = 0
        _clear_top(s)
        return next_in_play(s, seat) if s.gone_out[seat] else seat
    if power == Power.REVERSE:
        s.direction = -s.direction
        emit(s, events.REVERSE, seat, detail=int(s.direction < 0))
    following = next_in_play(s, seat)
    if power != Power.SKIP:
        return following
    emit(s, events.SKIP, following, cause=events.BY_POWER)
    return next_in_play(s, following)


@rule
def _end_turn(s: IdiotenState) -> None:
    s.turns += 1
    out = count_out(s)
    if out == s.players - 1 or s.turns >= s.rules.max_turns:
        s.over = True
        s.capped = out < s.players - 1
        if s.capped:
            emit(s, events.CAPPED, cause=events.AT_MAX_TURNS)
        for seat in range(s.players):
            s.places[seat] = s.gone_out[seat] - 1 if s.gone_out[seat] else out
