"""The rules of Krig, as guide.md tells them. Each seat flips in turn, and the last flip fights the whole battle."""

from kortspill.envs import rulekit
from kortspill.envs.games.krig import events
from kortspill.envs.games.krig.state import MOST_PLAYERS, KrigState, Pickup, Short, War
from kortspill.envs.rulekit import CARD_COUNT, count_bits, emit, lowest_bit, rank_of, rule, seat_after
from kortspill.envs.spec import NONE, Ints, Mask

# A set of seats has a bit for each.
EVERYONE = (1 << MOST_PLAYERS) - 1

REFUSALS = ("The house rule 'teams' needs {0} players, not {players}.",)


@rule
def check(s: KrigState, numbers: Ints) -> int:
    numbers[0] = MOST_PLAYERS
    return 0 if s.rules.teams and s.players != MOST_PLAYERS else NONE


@rule
def deal(s: KrigState) -> None:
    rulekit.begin_deal(s)
    rulekit.shuffle_new_pack(s.rng, s.aside)
    s.aside_size = CARD_COUNT
    emit(s, events.SHUFFLE, count=CARD_COUNT)
    for seat in range(s.players):
        take_from_aside(s, seat, CARD_COUNT // s.players)
        emit(s, events.DEAL, seat, count=s.hand_sizes[seat])
    s.turn = s.actor = seat_after(s, s.dealer, 1)


@rule
def put_under(s: KrigState, seat: int, card: int) -> None:
    s.piles[seat, (s.tops[seat] + s.hand_sizes[seat]) % CARD_COUNT] = card
    s.hand_sizes[seat] += 1


@rule
def take_from_aside(s: KrigState, seat: int, count: int) -> None:
    """Put the last cards that lie aside under the seat's pile, in their order."""
    s.aside_size -= count
    for index in range(count):
        put_under(s, seat, s.aside[s.aside_size + index])


@rule
def lay(s: KrigState, seat: int, count: int) -> None:
    for _ in range(count):
        s.laid[seat, s.laid_sizes[seat]] = s.piles[seat, s.tops[seat]]
        s.laid_sizes[seat] += 1
        s.tops[seat] = (s.tops[seat] + 1) % CARD_COUNT
        s.hand_sizes[seat] -= 1


@rule
def put_aside(s: KrigState, first: int) -> int:
    """Gather what was laid, clockwise from a seat. Return how many cards that is."""
    before = s.aside_size
    for steps in range(s.players):
        seat = seat_after(s, first, steps)
        for index in range(s.laid_sizes[seat]):
            s.aside[s.aside_size] = s.laid[seat, index]
            s.aside_size += 1
        s.laid_sizes[seat] = 0
    return s.aside_size - before


@rule
def legal(s: KrigState, mask: Mask) -> None:
    mask[0] = s.hand_sizes[s.actor] > 0


@rule
def next_to_flip(s: KrigState, after: int) -> int:
    """The next seat with cards, up to the dealer, or NONE."""
    seat = seat_after(s, after, 1)
    while s.hand_sizes[seat] == 0 and seat != s.dealer:
        seat = seat_after(s, seat, 1)
    return seat if s.hand_sizes[seat] > 0 else NONE


@rule
def apply(s: KrigState, move: int) -> None:
    following = NONE if s.turn == s.dealer else next_to_flip(s, s.turn)
    if following == NONE:
        end_turn(s, battle(s))
        following = s.turn if s.over else next_to_flip(s, s.dealer)
    s.turn = s.actor = following


@rule
def highest_seats(s: KrigState) -> int:
    """Those who turned the highest rank."""
    seats, best = 0, NONE
    for seat in range(s.players):
        if s.turned[seat] != NONE and rank_of(s.turned[seat]) >= best:
            seats = (seats if rank_of(s.turned[seat]) == best else 0) | 1 << seat
            best = rank_of(s.turned[seat])
    return seats


@rule
def turn_cards(s: KrigState, fighters: int, face_down: int) -> bool:
    """The fighters lay so many cards down and turn one. Return False, with nothing laid, if everyone is short."""
    needed = 1 if s.short == Short.LAST_CARD else face_down + 1
    able = 0
    for seat in range(s.players):
        able |= int(s.hand_sizes[seat] >= needed) << seat
    if able == 0:
        emit(s, events.ALL_SHORT)
        return False
    # A war that none of the tied can finish is left to the others.
    joining = fighters if fighters & able else EVERYONE
    for seat in range(s.players):
        s.turned[seat] = NONE
        if (joining >> seat) & 1:
            can_turn = s.hand_sizes[seat] >= needed
            if s.event_log:
                log_turning(s, seat, face_down, can_turn)
            lay(s, seat, min(s.hand_sizes[seat], face_down + 1))
            if can_turn:
                s.turned[seat] = s.laid[seat, s.laid_sizes[seat] - 1]
    return True


@rule
def log_turning(s: KrigState, seat: int, face_down: int, can_turn: bool) -> None:
    """Log what the seat is about to lay."""
    stake = min(s.hand_sizes[seat], face_down + 1) - int(can_turn)
    if not can_turn and s.out_in[seat] == 0:
        emit(s, events.SHORT, seat)
    if stake > 0:
        emit(s, events.STAKE, seat, count=stake)
    if can_turn:
        emit(s, events.FLIP, seat, card=s.piles[seat, (s.tops[seat] + stake) % CARD_COUNT])


@rule
def log_war(s: KrigState, tied: int) -> None:
    for seat in range(s.players):
        if (tied >> seat) & 1:
            emit(s, events.WAR, card=s.turned[seat])


@rule
def battle(s: KrigState) -> bool:
    """Fight a battle with its wars. Return False if a war found everyone short."""
    s.wars = 0
    turn_cards(s, EVERYONE, 0)
    highest = highest_seats(s)
    while count_bits(highest) > 1:
        s.wars += 1
        if s.event_log:
            log_war(s, highest)
        if not turn_cards(s, highest if s.war == War.TIED else EVERYONE, s.rules.face_down):
            return False
        highest = highest_seats(s)
    winner = lowest_bit(highest)
    pot = put_aside(s, winner)
    if s.pickup == Pickup.SHUFFLED:
        rulekit.shuffle(s.rng, s.aside[s.aside_size - pot :], pot)
    take_from_aside(s, winner, pot)
    emit(s, events.WIN, winner, count=pot)
    return True


@rule
def end_turn(s: KrigState, decided: bool) -> None:
    s.turns += 1
    for seat in range(s.players):
        if s.hand_sizes[seat] == 0 and s.out_in[seat] == 0:
            s.out_in[seat] = s.turns
            emit(s, events.KNOCKED_OUT, seat)
    sides = 0
    for seat in range(s.players):
        partner = seat_after(s, seat, 2) if s.rules.teams else seat
        cards = s.hand_sizes[seat] + (s.hand_sizes[partner] if s.rules.teams else 0)
        # Those with cards stand above all who are out, and those by how long they lasted.
        s.standing[seat] = s.turns + cards if cards > 0 else max(s.out_in[seat], s.out_in[partner])
        sides += int(cards > 0 and seat <= partner)
    if not decided or sides == 1 or s.turns >= s.rules.max_turns:
        put_aside(s, 0)
        s.capped = decided and sides > 1
        if s.capped:
            emit(s, events.CAPPED, cause=events.AT_MAX_TURNS)
        rulekit.finish(s, s.standing, 1)
