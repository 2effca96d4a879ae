"""The one table of moves. Those from OPEN_SET to TAKE_BACK are in the full mask only."""

from itertools import accumulate

import numpy as np

from kortspill.envs.games.rummy.cards import CARDS
from kortspill.envs.games.rummy.melds import MOST_ON_TABLE, RUN_NAMES
from kortspill.envs.rulekit import CARD_NAMES, RANKS
from kortspill.envs.spec import Move, Moves, Vocabulary

# The most that `max_buy` can be as a number, and the most that any hand has room for.
LARGEST_CAP, LARGEST_BUY = 15, 20
ENDS = ("", " low", " high")
TARGETS = Vocabulary(f"{meld}{end}" for meld in range(MOST_ON_TABLE) for end in ENDS)


def _with_card(kind: str, cards: tuple[str, ...], chains: bool = True) -> list[Move]:
    return [Move(f"{kind} {card}", kind, card=card, needs=(card,), chains=chains) for card in cards]


def _buys(counts: range) -> list[Move]:
    return [Move(f"buy {count}" if count > 1 else "buy", "buy", count=count) for count in counts]


_PARTS = (
    [Move("draw", "draw")],
    [Move("take", "take")],
    [Move("decline", "decline", declines=True, is_default=True)],
    [Move("consent", "consent", is_default=True)],
    [Move("refuse", "refuse")],
    [Move("lay-down", "lay-down", chains=True)],
    _buys(range(1, LARGEST_CAP + 1)),
    _with_card("lay-off", CARDS.names),
    _with_card("exchange", CARD_NAMES),
    _with_card("discard", CARDS.names, chains=False),
    [Move(f"set {rank}", "set", rank=rank, chains=True) for rank in RANKS],
    [Move(f"run {card}", "run", card=card, chains=True) for card in RUN_NAMES],
    [
        Move(f"onto {meld}{end}", "onto", meld=meld, end=end.strip() or None, chains=True)
        for meld in range(MOST_ON_TABLE)
        for end in ENDS
    ],
    _with_card("add", CARDS.names),
    [Move("close", "close", chains=True)],
    [Move("take-back", "take-back")],
    _buys(range(LARGEST_CAP + 1, LARGEST_BUY + 1)),
)
MOVES = Moves(move for part in _PARTS for move in part)
_FIRST_MOVES = list(accumulate(map(len, _PARTS[:-1]), initial=0))
DRAW, TAKE, DECLINE, CONSENT, REFUSE, LAY_DOWN, BUY, LAY_OFF, EXCHANGE, DISCARD = _FIRST_MOVES[:10]
OPEN_SET, OPEN_RUN, ONTO, ADD, CLOSE, TAKE_BACK, DEEP_BUY = _FIRST_MOVES[10:]
# The moves that buy one discard, two and so on, and by move how many it buys.
BUYS = np.array([*range(BUY, LAY_OFF), *range(DEEP_BUY, len(MOVES))])
BOUGHT_BY = np.array([move.count if move.kind == "buy" else 0 for move in MOVES])
