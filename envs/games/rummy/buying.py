"""The start of a turn: the draw, and the offers, requests and purchases that come before it."""

from kortspill.envs.games.rummy import events
from kortspill.envs.games.rummy.moves import BOUGHT_BY, BUYS, CONSENT, DECLINE, DRAW, REFUSE, TAKE
from kortspill.envs.games.rummy.options import MOST_HELD
from kortspill.envs.games.rummy.piles import draw, drawable, take
from kortspill.envs.games.rummy.state import FASTEST, FEWEST_BUYS, RIGHT, Phase, RummyState, most_bought
from kortspill.envs.rulekit import emit, fill, reaction_time, rule, seat_after, whole
from kortspill.envs.spec import NONE, Mask

MICROSECONDS = 1_000_000
LATEST_SHOUT = 1000.0  # seconds, for a person who never reacts


@rule
def can_buy(s: RummyState, seat: int, count: int) -> bool:
    """In turn, one card is no buy but the ordinary `take`."""
    if (s.down[seat] and not s.rules.buy_when_down) or count > s.pile_size:
        return False
    if seat == s.turn and (count == 1 or s.passed[seat]):
        return count == 1
    # Out of turn, both the stock and the hand must also have room for a draw.
    from_stock = count - 1 if seat == s.turn else count + 1
    has_room = s.hand_sizes[seat] + count + from_stock <= MOST_HELD and from_stock <= drawable(s, count)
    return bool(has_room and s.buys[seat] < s.rules.buy_limit)


@rule
def next_offer(s: RummyState) -> int:
    chosen = NONE
    # Between two, only the first discard could be bought, and only by the dealer.
    if s.players == 2 and most_bought(s) == 1:
        return chosen
    for steps in range(1, s.players):
        seat = whole(seat_after(s, s.turn, -steps if s.buying_priority == RIGHT else steps))
        comes_first = chosen == NONE or (s.buying_priority == FEWEST_BUYS and s.buys[seat] < s.buys[chosen])
        if comes_first and not (s.passed[seat] or s.request[seat]) and can_buy(s, seat, 1):
            chosen = seat
    return chosen


@rule
def requester(s: RummyState) -> int:
    for seat in range(s.players):
        if s.request[seat]:
            return seat
    return NONE


@rule
def next_to_consent(s: RummyState) -> int:
    """Whoever could not buy the cards consents unasked."""
    buyer, seat = requester(s), whole(s.turn)
    while s.rules.consent and seat != buyer:
        if not s.consented[seat] and can_buy(s, seat, whole(s.request[buyer])):
            return seat
        seat = whole(seat_after(s, seat, 1))
    return NONE


@rule
def legal_before_draw(s: RummyState, mask: Mask) -> None:
    if s.phase == Phase.CONSENT:
        mask[CONSENT] = mask[REFUSE] = 1
        return
    in_turn = s.phase == Phase.DRAW
    mask[DRAW if in_turn else DECLINE] = 1
    mask[TAKE] = in_turn and s.pile_size > 0
    for count in range(2 if in_turn else 1, most_bought(s) + 1):
        mask[BUYS[count - 1]] = can_buy(s, whole(s.actor), count)


@rule
def apply_before_draw(s: RummyState, move: int) -> None:
    seat, count = whole(s.actor), whole(BOUGHT_BY[move])
    if move in (DRAW, DECLINE):
        s.passed[seat] = move == DECLINE
        _offer(s)
    elif s.phase == Phase.DRAW:
        _settle(s, seat, max(1, count), events.BY_CHOICE)
    elif move == REFUSE:
        emit(s, events.REFUSED, seat, requester(s))
        _settle(s, seat, whole(s.request[requester(s)]), events.BY_REFUSAL)
    elif move == CONSENT:
        s.consented[seat] = True
        emit(s, events.CONSENTED, seat, requester(s))
        _seek_consent(s)
    elif s.buying_priority == FASTEST:
        s.request[seat] = count
        time_shout(s, seat)
        emit(s, events.REQUESTED, seat, count=count)
        _offer(s)
    else:
        s.request[seat] = count
        if next_to_consent(s) != NONE:
            emit(s, events.REQUESTED, seat, count=count)
        _seek_consent(s)


@rule
def time_shout(s: RummyState, seat: int) -> None:
    s.shout_times[seat] = int(MICROSECONDS * min(reaction_time(s, seat), LATEST_SHOUT))


@rule
def _offer(s: RummyState) -> None:
    """Offer the discards to the next seat. After the last, those who have shouted for them race."""
    seat = next_offer(s)
    if seat != NONE:
        s.phase, s.actor = Phase.BUY.value, seat
    elif requester(s) == NONE:
        _settle(s, seat, 0, events.BY_CHOICE)
    else:
        _keep_first_shout(s)
        _seek_consent(s)


@rule
def _keep_first_shout(s: RummyState) -> None:
    first, shouts = whole(NONE), 0
    for steps in range(1, s.players):
        seat = whole(seat_after(s, s.turn, steps))
        if s.request[seat]:
            first = seat if first == NONE or s.shout_times[seat] < s.shout_times[first] else first
            shouts += 1
    if shouts > 1:
        emit(s, events.SHOUTED_FIRST, first)
    count = s.request[first]
    fill(s.request, 0)
    fill(s.shout_times, 0)
    s.request[first] = count


@rule
def _seek_consent(s: RummyState) -> None:
    """With nobody left to ask, the buyer gets the cards."""
    buyer, seat = requester(s), next_to_consent(s)
    if seat == NONE:
        _settle(s, buyer, whole(s.request[buyer]), events.BY_CHOICE)
    else:
        s.phase, s.actor = Phase.CONSENT.value, seat


@rule
def _settle(s: RummyState, buyer: int, count: int, cause: int) -> None:
    if buyer != NONE:
        penalty = count - whole(buyer == s.turn)
        s.taken = NONE if penalty else s.pile_cards[s.pile_size - 1]
        take(s, buyer, count, events.BOUGHT if penalty else events.TOOK, cause)
        if penalty:
            draw(s, buyer, penalty, events.DREW, events.BY_BUY)
            s.buys[buyer] += 1
            emit(s, events.BUY_COUNTED, buyer, count=1)
    if buyer != s.turn:
        draw(s, whole(s.turn), 1, events.DREW, events.BY_CHOICE)
    fill(s.passed, 0)
    fill(s.request, 0)
    fill(s.consented, 0)
    s.phase, s.actor = Phase.PLAY.value, s.turn
