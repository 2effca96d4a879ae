"""The one table of moves. Those from OPEN_SET on are in the full mask only."""

from itertools import accumulate

from kortspill.envs.games.rummy.cards import CARDS
from kortspill.envs.games.rummy.melds import MOST_ON_TABLE, RUN_NAMES
from kortspill.envs.rulekit.pack import CARD_NAMES, RANKS
from kortspill.envs.spec.fields import Vocabulary

LARGEST_BUY = 15
ENDS = ("", " low", " high")
TARGETS = Vocabulary(f"{meld}{end}" for meld in range(MOST_ON_TABLE) for end in ENDS)

_PARTS = (
    *([name] for name in ("draw", "take", "decline", "consent", "refuse", "lay-down")),
    ["buy", *(f"buy {count}" for count in range(2, LARGEST_BUY + 1))],
    [f"lay-off {card}" for card in CARDS.names],
    [f"exchange {card}" for card in CARD_NAMES],
    [f"discard {card}" for card in CARDS.names],
    [f"set {rank}" for rank in RANKS],
    [f"run {card}" for card in RUN_NAMES],
    [f"onto {target}" for target in TARGETS.names],
    [f"add {card}" for card in CARDS.names],
    ["close"],
    ["take-back"],
)
MOVES = Vocabulary(name for part in _PARTS for name in part)
(
    DRAW,
    TAKE,
    DECLINE,
    CONSENT,
    REFUSE,
    LAY_DOWN,
    BUY,
    LAY_OFF,
    EXCHANGE,
    DISCARD,
    OPEN_SET,
    OPEN_RUN,
    ONTO,
    ADD,
    CLOSE,
    TAKE_BACK,
) = accumulate(map(len, _PARTS[:-1]), initial=0)
