"""The rules of Krig, as guide.md tells them. Each seat flips in turn, and the last flip fights the whole battle."""

from kortspill.envs import rulekit
from kortspill.envs.games.krig import events
from kortspill.envs.games.krig.state import MOST_PLAYERS, KrigState, Pickup, Short
from kortspill.envs.rulekit import CARD_COUNT, emit, rank_of, rule, seat_after
from kortspill.envs.spec import NONE, Ints, Mask

TIE = -2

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
def highest(s: KrigState) -> int:
    """The seat that turned the highest card, or TIE."""
    winner, best = NONE, NONE
    for seat in range(s.players):
        if s.turned[seat] != NONE and rank_of(s.turned[seat]) >= best:
            winner = TIE if rank_of(s.turned[seat]) == best else seat
            best = rank_of(s.turned[seat])
    return winner


@rule
def turn_cards(s: KrigState, face_down: int) -> bool:
    """All lay so many cards down and turn one. Return False, with nothing laid, if all are short."""
    needed = 1 if s.short == Short.LAST_CARD else face_down + 1
    able = 0
    for seat in range(s.players):
        able += int(s.hand_sizes[seat] >= needed)
    if able == 0:
        emit(s, events.ALL_SHORT)
        return False
    if s.event_log:
        log_turning(s, face_down, needed)
    for seat in range(s.players):
        can_turn = s.hand_sizes[seat] >= needed
        lay(s, seat, min(s.hand_sizes[seat], face_down + 1))
        s.turned[seat] = s.laid[seat, s.laid_sizes[seat] - 1] if can_turn else NONE
    return True


@rule
def log_turning(s: KrigState, face_down: int, needed: int) -> None:
    """Log what `turn_cards` is about to do."""
    for seat in range(s.players):
        can_turn = s.hand_sizes[seat] >= needed
        stake = min(s.hand_sizes[seat], face_down + 1) - int(can_turn)
        if not can_turn and s.out_in[seat] == 0:
            emit(s, events.SHORT, seat)
        if stake > 0:
            emit(s, events.STAKE, seat, count=stake)
        if can_turn:
            emit(s, events.FLIP, seat, card=s.piles[seat, (s.tops[seat] + stake) % CARD_COUNT])


@rule
def log_war(s: KrigState) -> None:
    best = NONE
    for seat in range(s.players):
        if s.turned[seat] != NONE:
            best = max(best, rank_of(s.turned[seat]))
    for seat in range(s.players):
        if s.turned[seat] != NONE and rank_of(s.turned[seat]) == best:
            emit(s, events.WAR, card=s.turned[seat])


@rule
def battle(s: KrigState) -> bool:
    """Fight a battle with its wars. Return False if a war found everyone short."""
    s.wars = 0
    turn_cards(s, 0)
    while highest(s) == TIE:
        s.wars += 1
        if s.event_log:
            log_war(s)
        if not turn_cards(s, s.rules.face_down):
            return False
    winner = highest(s)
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
