"""The observation of Vri åtter."""

from kortspill.envs.games.shedding.features import MATCH_BLOCKS, SHEDDING_BLOCKS
from kortspill.envs.spec import Block, Form

_FLAGS = ("draw_when_able", "several_at_once", "eight_on_eight", "finish_on_eight", "twos_draw_two", "play_on")

BLOCKS = (
    *SHEDDING_BLOCKS,
    *MATCH_BLOCKS,
    Block("hand.v1", "hand", Form.SCALED),
    Block("suit.v1", "suit", Form.ONE_HOT),
    Block("discards.v1", "discards", Form.SCALED),
    Block("draws.v1", "draws", Form.ONE_HOT, cap=3),
    Block("passes.v1", "passes", Form.SCALED, cap=5),
    Block("pending.v1", "pending", Form.SCALED, cap=8),
    Block("max-draws.v1", "rules.max_draws", Form.INVERSE, cap=40),
    *(Block(f"{flag.replace('_', '-')}.v1", f"rules.{flag}", Form.SCALED) for flag in _FLAGS),
)
