"""The derived fields of a view: counts by rank, and what each rank at hand would do.

They show a network a house rule as its effect, which carries from one rank and one family to another.
"""

from kortspill.envs.games.idioten.cards import JOKER_RANK, RANKS, count_rank, tally
from kortspill.envs.games.idioten.options import Power
from kortspill.envs.games.idioten.state import ROW, Effect, IdiotenKnowledge, IdiotenState
from kortspill.envs.games.idioten.table import (
    burns,
    cards_left,
    count_out,
    follower,
    goes_on_anything,
    next_in_play,
    packs_of,
    to_beat_after,
)
from kortspill.envs.rulekit import SUIT_COUNT, fill, inlined, lowest_bit, rule, total, whole
from kortspill.envs.spec import NONE, Ints

# Sets of ranks are bits.
ALL_RANKS = (1 << RANKS) - 1
# No hand has more unseen cards than this, unless the view forgot the known ones.
MOST_UNSEEN = 2 * ROW


@rule
def derive(k: IdiotenKnowledge, s: IdiotenState, numbers: Ints) -> int:
    work_out(k, s.made_up)
    return NONE


@rule
def work_out(k: IdiotenKnowledge, made_up: Ints) -> None:
    """`made_up` are the burnt cards that the seat has not seen."""
    seat = whole(k.seat)
    following = next_in_play(k, seat)
    for other in range(len(k.cards_left)):
        k.cards_left[other] = cards_left(k, other) if other < k.players else 0
    k.seats_in, k.pile_size = k.players - count_out(k), total(k.pile)
    k.next_hand_size, k.next_cards_left = k.hand_sizes[following], k.cards_left[following]
    _count(k.face_up[following], k.next_face_up)
    _count(k.known_cards[following], k.next_known)
    if k.hand_sizes[seat] > 0:
        _count(k.hand, k.at_hand)
    else:
        _count(k.face_up[seat], k.at_hand)
    _count_unseen(k, made_up)
    _look_ahead(k, following)


@inlined
def _count(cards: Ints, by_rank: Ints) -> None:
    fill(by_rank, 0)
    tally(cards, 1, by_rank)


@inlined
def _count_unseen(k: IdiotenKnowledge, made_up: Ints) -> None:
    unseen = k.unseen
    fill(unseen, packs_of(k) * SUIT_COUNT)
    unseen[JOKER_RANK] = k.rules.jokers
    tally(k.hand, -1, unseen)
    tally(k.pile, -1, unseen)
    tally(k.burnt, -1, unseen)
    tally(made_up, 1, unseen)
    for seat in range(k.players):
        tally(k.face_up[seat], -1, unseen)
        if seat != k.seat:
            tally(k.known_cards[seat], -1, unseen)
    # An app with an engine of its own may show more cards than our pack has.
    for rank in range(RANKS):
        unseen[rank] = max(unseen[rank], 0)


@inlined
def _fitting(k: IdiotenKnowledge, to_beat: int, wild: int) -> int:
    """`beats`, for all ranks at once."""
    if to_beat == NONE or k.powers[to_beat] == Power.RESET:
        return ALL_RANKS
    return wild | ((2 << to_beat) - 1 if k.powers[to_beat] == Power.LOWER else ALL_RANKS >> to_beat << to_beat)


@inlined
def _among(by_rank: Ints, ranks: int) -> int:
    count = 0
    for rank in range(RANKS):
        count += whole(by_rank[rank]) * (ranks >> rank & 1)
    return count


@rule
def _shown_by(k: IdiotenKnowledge, seat: int) -> tuple[int, int]:
    """Of the cards that a seat plays from: the ranks that all can see, and how many cards are unseen."""
    cards = k.known_cards[seat] if k.hand_sizes[seat] > 0 else k.face_up[seat]
    ranks = 0
    for rank in range(RANKS):
        ranks |= int(count_rank(cards, rank) > 0) << rank
    return ranks, whole(k.hand_sizes[seat]) - total(cards) if k.hand_sizes[seat] > 0 else int(ranks == 0)


@inlined
def _chance_of_none(answers: int, unseen: int, cards: int) -> int:
    """In per cent: that none of so many cards, drawn from the unseen ones, is an answer."""
    misses, hands = 100, 1
    for drawn in range(min(cards, unseen, MOST_UNSEEN)):
        misses, hands = misses * max(unseen - answers - drawn, 0), hands * (unseen - drawn)
    return misses // hands


@inlined
def _effect(k: IdiotenKnowledge, rank: int, plays_again: bool) -> int:
    count = whole(k.at_hand[rank])
    if count == k.cards_left[k.seat] and k.stock_size == 0:
        return Effect.TAKEN_BACK.value if k.no_finish[rank] else Effect.GOES_OUT.value
    return Effect.BURNS.value if burns(k, rank, count) else Effect.PLAYS_AGAIN.value if plays_again else NONE


@inlined
def _look_ahead(k: IdiotenKnowledge, following: int) -> None:
    wild, held, unseen = 0, 0, total(k.unseen)
    for rank in range(RANKS):
        wild |= int(goes_on_anything(k, rank)) << rank
        held |= int(k.at_hand[rank] > 0) << rank
        k.effects[rank] = k.own_answers[rank] = k.unseen_answers[rank] = k.stuck_chances[rank] = NONE
    k.fit_chance = 100 * _among(k.unseen, _fitting(k, whole(k.to_beat), wild)) // max(unseen, 1)
    shown_by_next = _shown_by(k, following)
    while held:
        rank, held = lowest_bit(held), held & (held - 1)
        answering = follower(k, whole(k.seat), rank) if k.powers[rank] > Power.LOWER.value else following
        fitting = ALL_RANKS if k.powers[rank] == Power.BURN else _fitting(k, to_beat_after(k, rank), wild)
        answers = _among(k.unseen, fitting)
        k.effects[rank] = _effect(k, rank, answering == k.seat)
        k.own_answers[rank] = _among(k.at_hand, fitting & ~(1 << rank))
        k.unseen_answers[rank] = 100 * answers // max(unseen, 1)
        if answering != k.seat and k.powers[rank] != Power.BURN:
            shown, hidden = shown_by_next if answering == following else _shown_by(k, answering)
            k.stuck_chances[rank] = 0 if shown & fitting else _chance_of_none(answers, unseen, hidden)
