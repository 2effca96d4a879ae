"""How cards come into a hand and leave it."""

from kortspill.envs import rulekit
from kortspill.envs.games.idioten.cards import CARDS, JOKER, JOKER_RANK
from kortspill.envs.games.idioten.state import IdiotenState
from kortspill.envs.rulekit import RANK_COUNT, SUIT_COUNT, emit, rule
from kortspill.envs.spec import NONE, Ints


@rule
def draw(s: IdiotenState, seat: int, kind: int, cause: int) -> int:
    card = rulekit.pop_stock(s)
    emit(s, kind, seat, card=card, cause=cause)
    s.hands[seat, card] += 1
    s.hand_sizes[seat] += 1
    return card


@rule
def pick_up(s: IdiotenState, seat: int, cards: Ints) -> None:
    """Take cards that everyone can see into the hand."""
    for card in range(CARDS):
        s.hands[seat, card] += cards[card]
        s.known_cards[seat, card] += cards[card]
        s.hand_sizes[seat] += cards[card]
        cards[card] = 0


@rule
def take_from_hand(s: IdiotenState, seat: int, rank: int, is_drawn: bool) -> int:
    """Remove a card of this rank and return it: one just drawn, or else a known one if possible, which tells least."""
    # From a random suit on, or the suit played would tell which others the seat lacks.
    chosen, first = NONE, rulekit.below(s.rng, SUIT_COUNT)
    for steps in range(SUIT_COUNT):
        card = JOKER if rank == JOKER_RANK else (first + steps) % SUIT_COUNT * RANK_COUNT + rank
        if is_drawn:
            chosen = card if s.just_drawn[card] else chosen
        elif s.hands[seat, card] and (chosen == NONE or s.known_cards[seat, card] > s.known_cards[seat, chosen]):
            chosen = card
    if not is_drawn and s.known_cards[seat, chosen]:
        s.known_cards[seat, chosen] -= 1
    s.just_drawn[chosen] -= int(is_drawn)
    s.hands[seat, chosen] -= 1
    s.hand_sizes[seat] -= 1
    return chosen


@rule
def take_face_up(s: IdiotenState, seat: int, rank: int) -> int:
    card = JOKER if rank == JOKER_RANK else rank
    while not s.face_up[seat, card]:
        card += RANK_COUNT
    s.face_up[seat, card] -= 1
    return card
