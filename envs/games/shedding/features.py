"""The feature blocks that the shedding games share."""

from kortspill.envs.spec import Block, Form

# The viewer, the next two seats and the one before, which a change of direction makes the next.
NEAR_SEATS = (0, 1, 2, -1)

SHEDDING_BLOCKS = (
    Block("players.v1", "players", Form.ONE_HOT, cap=6),
    Block("turn.v1", "turn", Form.PLACE, cap=3),
    Block("phase.v1", "phase", Form.ONE_HOT),
    Block("top.v1", "top", Form.ONE_HOT),
    Block("hand-sizes.v1", "hand_sizes", Form.INVERSE, cap=40, seats=(*range(10), -1)),
    Block("near-hand-sizes.v1", "hand_sizes", Form.ONE_HOT, cap=6, seats=NEAR_SEATS),
    Block("stock-size.v1", "stock_size", Form.SCALED, cap=40),
    Block("has-stock-size.v1", "stock_size", Form.REMEMBERED),
    Block("has-discards.v1", "discards", Form.REMEMBERED),
    Block("drew-on.v1", "drew_on", Form.INVERSE, cap=40, seats=NEAR_SEATS),
    Block("has-drew-on.v1", "drew_on", Form.REMEMBERED),
    Block("changed-from.v1", "changed_from", Form.ONE_HOT, seats=NEAR_SEATS),
    Block("changed-to.v1", "changed_to", Form.ONE_HOT, seats=NEAR_SEATS),
)

MATCH_BLOCKS = (
    Block("target.v1", "rules.target", Form.SCALED, cap=1000),
    Block("scores.v1", "scores", Form.SCALED, cap=1000, seats=NEAR_SEATS),
)
