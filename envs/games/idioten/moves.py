"""Idioten's moves, and tables between a move's number and its rank and count."""

import numpy as np

from kortspill.envs.games.idioten.cards import CARD_NAMES, JOKER_RANK, MOST_JOKERS, MOST_OF_RANK, RANK_NAMES, RANKS
from kortspill.envs.games.idioten.cards import rank_of as rank_of_card
from kortspill.envs.rulekit import RANK_COUNT, SUIT_COUNT
from kortspill.envs.spec import NONE, Move, Moves


def _cards_of(rank: int) -> tuple[str, ...]:
    return tuple(name for card, name in enumerate(CARD_NAMES) if rank_of_card(card) == rank)


def _play(rank: int, count: int) -> Move:
    name, times = RANK_NAMES[rank], f" x{count}" * (count > 1)
    return Move(f"play {name}{times}", "play", rank=name, count=count, needs=_cards_of(rank))


def _lay(rank: int) -> Move:
    return Move(f"face-up {RANK_NAMES[rank]}", "face-up", rank=RANK_NAMES[rank], needs=_cards_of(rank))


RELEASED_MOVES = (
    *(_play(rank, count) for rank in range(RANK_COUNT) for count in range(1, SUIT_COUNT + 1)),
    *(Move(name, name) for name in ("take", "chance", "blind")),
    *map(_lay, range(RANK_COUNT)),
)
MOVES = Moves(
    [
        *RELEASED_MOVES,
        Move("pass", "pass"),
        _lay(JOKER_RANK),
        *(_play(JOKER_RANK, count) for count in range(1, MOST_JOKERS + 1)),
        *(_play(rank, count) for rank in range(RANK_COUNT) for count in range(SUIT_COUNT + 1, MOST_OF_RANK + 1)),
    ]
)
TAKE, CHANCE, BLIND, PASS = (MOVES.index[name] for name in ("take", "chance", "blind", "pass"))

# By move: the rank that it plays or lays face up, or NONE, and how many cards it plays, or 0.
RANK_OF = np.array([RANK_NAMES.index(move.rank) if move.rank else NONE for move in MOVES], np.int64)
COUNT_OF = np.array([move.count or 0 for move in MOVES], np.int64)
# By rank, and for a play by one less than its count. It is NONE for more jokers than there can be.
LAY_FACE_UP = np.array([MOVES.index[_lay(rank).name] for rank in range(RANKS)], np.int64)
PLAY = np.array(
    [[MOVES.index.get(_play(rank, 1 + extra).name, NONE) for extra in range(MOST_OF_RANK)] for rank in range(RANKS)],
    np.int64,
)
