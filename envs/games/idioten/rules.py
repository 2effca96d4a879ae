"""The rules of Idioten, as guide.md tells them."""

from kortspill.envs import rulekit
from kortspill.envs.games.idioten import events, state
from kortspill.envs.games.idioten.state import ROW, IdiotenState, IdiotenTable, Phase, Power
from kortspill.envs.rulekit import CARD_COUNT, RANK_COUNT, SUIT_COUNT, emit, rank_of, rule, seat_after, total
from kortspill.envs.spec import NONE, Ints, Mask

REFUSALS = ("The house rule 'no_finish' lists every rank, so nobody could go out.",)


@rule
def check(s: IdiotenState, numbers: Ints) -> int:
    return 0 if total(s.no_finish) == RANK_COUNT else NONE


@rule
def deal(s: IdiotenState) -> None:
    rulekit.begin_deal(s)
    rulekit.shuffle_new_pack(s.rng, s.stock)
    deal_from_stock(s)


@rule
def deal_from_stock(s: IdiotenState) -> None:
    s.stock_size = CARD_COUNT
    emit(s, events.SHUFFLE, count=CARD_COUNT)
    s.direction = 1
    for steps in range(1, s.players + 1):
        seat = seat_after(s, s.dealer, steps)
        for place in range(ROW):
            s.blind_cards[seat, place] = rulekit.pop_stock(s)
        s.face_down[seat] = ROW
        emit(s, events.DEAL_FACE_DOWN, seat, count=ROW)
        for _ in range(ROW):
            s.face_up[seat, rulekit.pop_stock(s)] = 1
        rulekit.emit_cards(s, events.DEAL_FACE_UP, seat, NONE, s.face_up[seat], NONE)
        refill(s, seat, events.DEAL, NONE)
    if s.rules.swap:
        begin_swap(s, seat_after(s, s.dealer, 1))
    else:
        begin_play(s)


@rule
def refill(s: IdiotenState, seat: int, kind: int, cause: int) -> None:
    while s.hand_sizes[seat] < ROW and s.stock_size > 0:
        card = rulekit.pop_stock(s)
        emit(s, kind, seat, card=card, cause=cause)
        s.hands[seat, card] = 1
        s.hand_sizes[seat] += 1


@rule
def pick_up(s: IdiotenState, seat: int, cards: Ints) -> None:
    """Take cards that everyone can see into the hand."""
    for card in range(CARD_COUNT):
        s.hands[seat, card] += cards[card]
        s.known_cards[seat, card] += cards[card]
        s.hand_sizes[seat] += cards[card]
        cards[card] = 0


@rule
def take_from_hand(s: IdiotenState, seat: int, rank: int) -> int:
    """Remove a card of this rank and return it: one that the others know of if possible, which tells them least."""
    # From a random suit on, or the suit played would tell which others the seat lacks.
    chosen, first = NONE, rulekit.below(s.rng, SUIT_COUNT)
    for steps in range(SUIT_COUNT):
        card = (first + steps) % SUIT_COUNT * RANK_COUNT + rank
        if s.hands[seat, card] and (chosen == NONE or s.known_cards[seat, card] > s.known_cards[seat, chosen]):
            chosen = card
    s.hands[seat, chosen] = s.known_cards[seat, chosen] = 0
    s.hand_sizes[seat] -= 1
    return chosen


@rule
def take_face_up(s: IdiotenState, seat: int, rank: int) -> int:
    card = rank
    while not s.face_up[seat, card]:
        card += RANK_COUNT
    s.face_up[seat, card] = 0
    return card


@rule
def begin_swap(s: IdiotenState, seat: int) -> None:
    s.phase = Phase.SWAP
    s.turn = s.actor = seat
    rulekit.emit_cards(s, events.TAKE_UP, seat, NONE, s.face_up[seat], NONE)
    pick_up(s, seat, s.face_up[seat])


@rule
def begin_play(s: IdiotenState) -> None:
    s.phase = Phase.PLAY
    s.turn = s.actor = starter(s)
    emit(s, events.START, s.turn)


@rule
def starter(s: IdiotenState) -> int:
    for rank in range(RANK_COUNT):
        for steps in range(1, s.players + 1):
            seat = seat_after(s, s.dealer, steps)
            if not goes_on_anything(s, rank) and rulekit.count_rank(s.hands[seat], rank) > 0:
                return seat
    return seat_after(s, s.dealer, 1)


@rule
def goes_on_anything(t: IdiotenTable, rank: int) -> bool:
    return bool(t.powers[rank] != NONE and t.powers[rank] < Power.LOWER.value)


@rule
def beats(t: IdiotenTable, rank: int, to_beat: int) -> bool:
    if to_beat == NONE or goes_on_anything(t, rank) or t.powers[to_beat] == Power.RESET:
        return True
    return rank <= to_beat if t.powers[to_beat] == Power.LOWER else rank >= to_beat


@rule
def cards_left(t: IdiotenTable, seat: int) -> int:
    return int(t.hand_sizes[seat] + t.face_down[seat] + total(t.face_up[seat]))


@rule
def next_in_play(t: IdiotenTable, seat: int) -> int:
    for steps in range(1, t.players):
        other = seat_after(t, seat, steps * t.direction)
        if not t.gone_out[other]:
            return other
    return seat


@rule
def legal(s: IdiotenState, mask: Mask) -> None:
    seat = s.turn
    if s.phase == Phase.SWAP:
        for rank in range(RANK_COUNT):
            mask[state.LAY_FACE_UP + rank] = rulekit.count_rank(s.hands[seat], rank) > 0
        return
    cards = s.hands[seat] if s.hand_sizes[seat] > 0 else s.face_up[seat]
    for rank in range(RANK_COUNT):
        count = rulekit.count_rank(cards, rank) * int(beats(s, rank, s.to_beat))
        for extra in range(SUIT_COUNT):
            mask[rank * SUIT_COUNT + extra] = extra < count
    mask[state.BLIND] = s.hand_sizes[seat] == 0 and total(cards) == 0
    mask[state.TAKE] = s.top != NONE
    mask[state.CHANCE] = s.top != NONE and s.stock_size > 0 and s.rules.chance == 1


@rule
def apply(s: IdiotenState, move: int) -> None:
    seat = s.turn
    if move >= state.LAY_FACE_UP:
        apply_face_up(s, seat, move - state.LAY_FACE_UP)
        return
    holds = False
    if move < state.TAKE:
        holds, from_hand = True, s.hand_sizes[seat] > 0
        for _ in range(1 + move % SUIT_COUNT):
            rank = move // SUIT_COUNT
            put_on_pile(s, take_from_hand(s, seat, rank) if from_hand else take_face_up(s, seat, rank))
            emit(s, events.PLAY if from_hand else events.PLAY_FACE_UP, seat, card=s.top)
    elif move != state.TAKE:
        s.face_down[seat] -= int(move == state.BLIND)
        card = s.blind_cards[seat, s.face_down[seat]] if move == state.BLIND else rulekit.pop_stock(s)
        holds = beats(s, rank_of(card), s.to_beat)
        put_on_pile(s, card)
        emit(s, events.BLIND if move == state.BLIND else events.CHANCE, seat, card=card)
    refill(s, seat, events.DRAW, events.FOR_REFILL)
    if holds and not (s.no_finish[rank_of(s.top)] and cards_left(s, seat) == 0):
        following = resolve_play(s, seat)
    else:
        if s.event_log:
            cause = events.FOR_NO_FINISH if holds else events.BY_CHOICE if move == state.TAKE else events.FOR_MISFIT
            rulekit.emit_cards(s, events.TAKE, seat, NONE, s.pile, cause)
        pick_up(s, seat, s.pile)
        clear_top(s)
        following = next_in_play(s, seat)
    s.turn = s.actor = following
    end_turn(s)


@rule
def apply_face_up(s: IdiotenState, seat: int, rank: int) -> None:
    card = take_from_hand(s, seat, rank)
    s.face_up[seat, card] = 1
    emit(s, events.LAY_FACE_UP, seat, card=card)
    if s.hand_sizes[seat] > ROW:
        return
    if seat == s.dealer:
        begin_play(s)
    else:
        begin_swap(s, seat_after(s, seat, 1))


@rule
def put_on_pile(s: IdiotenState, card: int) -> None:
    s.matching = s.matching + 1 if s.top != NONE and rank_of(s.top) == rank_of(card) else 0
    s.pile[card] = 1
    s.top = card
    if s.powers[rank_of(card)] != Power.TRANSPARENT:
        s.to_beat = rank_of(card)


@rule
def clear_top(s: IdiotenState) -> None:
    s.top = s.to_beat = NONE
    s.matching = 0


@rule
def resolve_play(s: IdiotenState, seat: int) -> int:
    """Carry out what the top card does, and return who is next."""
    if cards_left(s, seat) == 0:
        s.gone_out[seat] = 1 + count_out(s)
        emit(s, events.GO_OUT, seat)
    power = s.powers[rank_of(s.top)]
    if power == Power.BURN or s.matching == SUIT_COUNT - 1:
        cause = events.BY_POWER if power == Power.BURN else events.BY_FOUR
        rulekit.emit_cards(s, events.BURN, seat, NONE, s.pile, cause)
        for card in range(CARD_COUNT):
            s.burnt[card] += s.pile[card]
            s.pile[card] = 0
        clear_top(s)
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
def count_out(t: IdiotenTable) -> int:
    count = 0
    for seat in range(t.players):
        count += int(t.gone_out[seat] > 0)
    return count


@rule
def end_turn(s: IdiotenState) -> None:
    s.turns += 1
    out = count_out(s)
    if out == s.players - 1 or s.turns >= s.rules.max_turns:
        s.over = True
        s.capped = out < s.players - 1
        if s.capped:
            emit(s, events.CAPPED, cause=events.AT_MAX_TURNS)
        for seat in range(s.players):
            s.places[seat] = s.gone_out[seat] - 1 if s.gone_out[seat] else out
