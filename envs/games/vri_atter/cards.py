"""The cards and moves of Vri åtter."""

import numpy as np

from kortspill.envs.rulekit import CARD_COUNT, CARD_NAMES, RANK_COUNT, RANKS, SUIT_COUNT, SUITS, rank_of, rule
from kortspill.envs.spec import NONE, Ints, Move, Moves, Vocabulary

TWO, EIGHT, ACE = map(RANKS.index, ("2", "8", "A"))

# An eight's own suit never matters, so the eights are in no suit's group.
CARDS = Vocabulary(
    CARD_NAMES, (NONE if card % RANK_COUNT == EIGHT else card // RANK_COUNT for card in range(CARD_COUNT))
)
POINTS = np.array([2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10, 1] * SUIT_COUNT)

# Each play as its name, its card and the suit that it leaves in force.
_PLAYS = [
    *((f"play {name}", card, CARDS.groups[card]) for name, card in CARDS.index.items() if name[0] != "8"),
    *(
        (f"play {name} {suit_name}", card, suit)
        for name, card in CARDS.index.items()
        for suit_name, suit in SUITS.index.items()
        if name[0] == "8"
    ),
]
MOVES = Moves(
    [
        *(
            Move(name, "play", card=CARDS.names[card], suit=SUITS.names[suit], group=suit, needs=(CARDS.names[card],))
            for name, card, suit in _PLAYS
        ),
        Move("draw", "draw"),
        Move("pass", "pass"),
        Move("accept", "accept"),
    ]
)
DRAW, PASS, ACCEPT = MOVES.index["draw"], MOVES.index["pass"], MOVES.index["accept"]
CARD_PLAYED = np.array([card for _, card, _ in _PLAYS])
SUIT_PLAYED = np.array([suit for _, _, suit in _PLAYS])
FIRST_MOVE = np.array([list(CARD_PLAYED).index(card) for card in range(CARD_COUNT)])


@rule
def is_eight(card: int) -> bool:
    return rank_of(card) == EIGHT


@rule
def count_suit(cards: Ints, suit: int) -> int:
    """Eights are not counted."""
    count = 0
    for rank in range(RANK_COUNT):
        count += int(cards[suit * RANK_COUNT + rank]) * int(rank != EIGHT)
    return count
