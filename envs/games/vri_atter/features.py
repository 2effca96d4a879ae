"""The observation of Vri åtter."""

from dataclasses import replace

from kortspill.envs.games.shedding.features import MATCH_BLOCKS, SHEDDING_BLOCKS
from kortspill.envs.games.vri_atter.cards import ACCEPT
from kortspill.envs.games.vri_atter.state import Phase, VriAtterOptions
from kortspill.envs.spec import Block, Form, OlderSpaces

_FLAGS = ("draw_when_able", "several_at_once", "eight_on_eight", "finish_on_eight", "twos_draw_two", "play_on")
_ALL_SEATS = tuple(range(6))

RELEASED_BLOCKS = (
    *(replace(block, names=range(Phase.PENALTY)) if block.field == "phase" else block for block in SHEDDING_BLOCKS),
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

BLOCKS = (
    *RELEASED_BLOCKS,
    Block("phase.v2", "phase", Form.ONE_HOT),
    Block("hand-size.v1", "rules.hand_size", Form.SCALED, cap=8),
    Block("stack-twos.v1", "rules.stack_twos", Form.SCALED),
    Block("ace-all-draw.v1", "rules.ace_all_draw", Form.SCALED),
    Block("skip-rank.v1", "rules.skip_rank", Form.ONE_HOT),
    Block("reverse-rank.v1", "rules.reverse_rank", Form.ONE_HOT),
    Block("skips.v1", "skips", Form.SCALED, cap=4),
    Block("gone-out.v1", "gone_out", Form.SCALED, seats=_ALL_SEATS),
    Block("has-target.v1", "rules.target", Form.SCALED),
    Block("has-eliminate-at.v1", "rules.eliminate_at", Form.SCALED),
    Block("eliminate-at.v1", "rules.eliminate_at", Form.SCALED, cap=250),
    Block("low-scores.v1", "scores", Form.SCALED, cap=250, seats=_ALL_SEATS),
    Block("eliminated.v1", "eliminated", Form.SCALED, seats=_ALL_SEATS),
)


def _lacks(players: int, options: VriAtterOptions) -> str | None:
    return "stacked twos" if options.stack_twos else None


OLDER_SPACES = (OlderSpaces(blocks=RELEASED_BLOCKS, moves=ACCEPT, lacks=_lacks),)
