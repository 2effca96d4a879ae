"""Uno's cards and moves. A coloured card's number is 13 times its colour plus its face."""

import numpy as np

from kortspill.envs.rulekit import rule
from kortspill.envs.spec import MAX_SEATS, NONE, Move, Moves, Vocabulary

COLOURS = Vocabulary(("red", "yellow", "green", "blue"), range(4))
FACE_NAMES = (*"0123456789", "skip", "reverse", "draw2")
WILD_NAMES = ("wild", "wild-draw4", "shuffle", "swap", "blank")

COLOUR_COUNT = len(COLOURS)
FACES = len(FACE_NAMES)
SKIP, REVERSE, DRAW_TWO = range(10, FACES)
WILD, DRAW_FOUR, SHUFFLE, SWAP, BLANK, KINDS = range(COLOUR_COUNT * FACES, COLOUR_COUNT * FACES + 6)

_COLOURED = [(f"{name}-{face}", colour) for name, colour in COLOURS.index.items() for face in FACE_NAMES]
CARDS = Vocabulary.of([*_COLOURED, *((name, NONE) for name in WILD_NAMES)])

# How many there are of each card, in each of the three decks.
PACKS = np.array([[*([1] + [2] * 12) * COLOUR_COUNT, 4, 4, *added] for added in ((0, 0, 0), (1, 0, 3), (0, 1, 3))])
CLASSIC, WITH_SHUFFLE, WITH_SWAP = range(3)
POINTS = np.array([*[*range(10), 20, 20, 20] * COLOUR_COUNT, 50, 50, 40, 40, 40])


def _play(name: str, card: str, colour: int) -> Move:
    return Move(name, "play", card=card, colour=COLOURS.names[colour], group=colour, needs=(card,))


# The move that plays a coloured card has the card's number.
MOVES = Moves(
    [
        *(_play(f"play {card}", card, colour) for card, colour in _COLOURED),
        *(_play(f"play {wild} {name}", wild, colour) for wild in WILD_NAMES for name, colour in COLOURS.index.items()),
        *(Move(name, name) for name in ("draw", "pass", "accept")),
        # A redeal does not ask why the others played as they did, so it takes nearly every Draw Four for a bluff.
        Move("challenge", "challenge", searchable=False),
        Move("decline", "decline", declines=True, is_default=True),
        *(Move(f"colour {name}", "colour", colour=name, group=colour) for name, colour in COLOURS.index.items()),
        *(Move(f"swap +{steps}", "swap", steps=steps) for steps in range(1, MAX_SEATS)),
    ]
)
DRAW, PASS, ACCEPT, CHALLENGE, DECLINE, NAME_COLOUR = range(MOVES.index["draw"], MOVES.index["colour red"] + 1)
SWAP_WITH_NEXT = MOVES.index["swap +1"]


@rule
def is_wild(card: int) -> bool:
    return card >= WILD


@rule
def face_of(card: int) -> int:
    return NONE if is_wild(card) else card % FACES


@rule
def is_number(card: int) -> bool:
    return 0 <= face_of(card) < SKIP


@rule
def wild_move(card: int, colour: int) -> int:
    return WILD + (card - WILD) * COLOUR_COUNT + colour


@rule
def card_played(move: int) -> int:
    return move if move < WILD else WILD + (move - WILD) // COLOUR_COUNT


@rule
def colour_played(move: int) -> int:
    return move // FACES if move < WILD else (move - WILD) % COLOUR_COUNT
