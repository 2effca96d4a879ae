"""Uno's observation."""

from kortspill.envs.games.shedding.features import MATCH_BLOCKS, SHEDDING_BLOCKS
from kortspill.envs.spec import Block, Form

COLOUR_BLOCKS = (
    *SHEDDING_BLOCKS,
    Block("hand.v1", "hand", Form.SCALED, cap=2),
    Block("colour.v1", "colour", Form.ONE_HOT),
    Block("pending.v1", "pending", Form.SCALED, cap=12),
    Block("discards.v1", "discards", Form.SCALED, cap=4),
    Block("next-known-cards.v1", "known_cards", Form.SCALED, seats=(1,)),
)

_FLAGS = ("swap_hands", "challenge", "reverse_skips", "stacking", "draw_until_playable", "jump_in", "seven_zero")

BLOCKS = (
    *COLOUR_BLOCKS,
    *MATCH_BLOCKS,
    Block("colour-before.v1", "colour_before", Form.ONE_HOT),
    Block("deck.v1", "rules.deck", Form.SCALED, cap=112),
    *(Block(f"{flag.replace('_', '-')}.v1", f"rules.{flag}", Form.SCALED) for flag in _FLAGS),
)
