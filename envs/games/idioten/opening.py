"""All that comes before the first play: the check of the house rules, the deal and the swap."""

from kortspill.envs import rulekit
from kortspill.envs.games.idioten import events
from kortspill.envs.games.idioten.cards import CARDS, JOKER_RANK, RANKS, count_rank
from kortspill.envs.games.idioten.hands import draw, pick_up, take_from_hand
from kortspill.envs.games.idioten.moves import LAY_FACE_UP, PASS, RANK_OF
from kortspill.envs.games.idioten.options import Power
from kortspill.envs.games.idioten.state import ROW, IdiotenState, IdiotenTable, Phase
from kortspill.envs.games.idioten.table import copies_of, goes_on_anything
from kortspill.envs.rulekit import RANK_COUNT, emit, rule, seat_after, total, whole
from kortspill.envs.spec import NONE, Ints, Mask

REFUSALS = (
    "The house rule 'no_finish' lists every rank from 2 to A. Leave one to go out on.",
    "The house rule 'powers' cannot make the joker 'lower', because no rank is lower than a joker.",
)
NO_WAY_OUT, LOWER_JOKER = range(len(REFUSALS))


@rule
def check(s: IdiotenState, numbers: Ints) -> int:
    if total(s.no_finish) - s.no_finish[JOKER_RANK] == RANK_COUNT:
        return NO_WAY_OUT
    return LOWER_JOKER if s.powers[JOKER_RANK] == Power.LOWER else NONE


@rule
def prepare(s: IdiotenState) -> None:
    if s.powers[JOKER_RANK] == NONE:
        s.powers[JOKER_RANK] = Power.TRANSPARENT.value


@rule
def deal(s: IdiotenState) -> None:
    rulekit.begin_deal(s)
    s.stock_size = 0
    for card in range(CARDS):
        rulekit.put_in_stock(s, card, copies_of(s, card))
    rulekit.shuffle(s.rng, s.stock, s.stock_size)
    deal_from_stock(s)


@rule
def deal_from_stock(s: IdiotenState) -> None:
    emit(s, events.SHUFFLE, count=s.stock_size)
    s.direction = 1
    for steps in range(1, s.players + 1):
        seat = seat_after(s, s.dealer, steps)
        for place in range(ROW):
            s.blind_cards[seat, place] = rulekit.pop_stock(s)
        s.face_down[seat] = ROW
        emit(s, events.DEAL_FACE_DOWN, seat, count=ROW)
        for _ in range(ROW):
            s.face_up[seat, rulekit.pop_stock(s)] += 1
        rulekit.emit_cards(s, events.DEAL_FACE_UP, seat, NONE, s.face_up[seat], NONE)
        for _ in range(ROW):
            draw(s, seat, events.DEAL, NONE)
    if s.rules.swap:
        _begin_swap(s, seat_after(s, s.dealer, 1))
    else:
        _begin_play(s)


@rule
def _begin_swap(s: IdiotenState, seat: int) -> None:
    s.phase = Phase.SWAP
    s.turn = s.actor = seat
    rulekit.emit_cards(s, events.TAKE_UP, seat, NONE, s.face_up[seat], NONE)
    pick_up(s, seat, s.face_up[seat])


@rule
def can_stack(t: IdiotenTable) -> bool:
    """A stacked card is made up for at once, so a hand of three always means that all three places are filled."""
    return bool(t.rules.stack_face_up and t.stock_size > 0)


@rule
def legal_in_swap(s: IdiotenState, mask: Mask) -> None:
    is_full = s.hand_sizes[s.turn] <= ROW
    for rank in range(RANKS):
        has_place = not is_full or count_rank(s.face_up[s.turn], rank) > 0
        mask[LAY_FACE_UP[rank]] = has_place and count_rank(s.hands[s.turn], rank) > 0
    # Also with nothing to stack, so that it tells the others nothing.
    mask[PASS] = is_full


@rule
def apply_in_swap(s: IdiotenState, move: int) -> None:
    seat = whole(s.turn)
    if move == PASS:
        emit(s, events.PASS, seat)
    else:
        _lay_face_up(s, seat, RANK_OF[move])
        if s.hand_sizes[seat] > ROW or can_stack(s):
            return
    if seat == s.dealer:
        _begin_play(s)
    else:
        _begin_swap(s, seat_after(s, seat, 1))


@rule
def _lay_face_up(s: IdiotenState, seat: int, rank: int) -> None:
    stacks = can_stack(s) and count_rank(s.face_up[seat], rank) > 0
    card = take_from_hand(s, seat, rank, False)
    s.face_up[seat, card] += 1
    emit(s, events.LAY_FACE_UP, seat, card=card, cause=events.BY_STACKING if stacks else NONE)
    if stacks:
        draw(s, seat, events.DRAW, events.FOR_REFILL)


@rule
def _begin_play(s: IdiotenState) -> None:
    s.phase = Phase.PLAY
    s.turn = s.actor = _starter(s)
    emit(s, events.START, s.turn)


@rule
def _starter(s: IdiotenState) -> int:
    for rank in range(RANK_COUNT):
        for steps in range(1, s.players + 1):
            seat = seat_after(s, s.dealer, steps)
            if not goes_on_anything(s, rank) and count_rank(s.hands[seat], rank) > 0:
                return seat
    return seat_after(s, s.dealer, 1)
