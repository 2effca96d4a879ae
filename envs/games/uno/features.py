"""Uno's observation, in each `env_version`."""

from dataclasses import replace

from kortspill.envs.games.shedding.features import MATCH_BLOCKS, SHEDDING_BLOCKS
from kortspill.envs.games.uno.cards import MOVES
from kortspill.envs.games.uno.state import Phase, UnoOptions
from kortspill.envs.spec import Block, Form, OlderSpaces

LARGE_HAND_SIZES = Block("large-hand-sizes.v1", "hand_sizes", Form.SCALED, cap=16, seats=(0, 1, -1, -2))
LAID = Block("laid.v1", "laid", Form.ONE_HOT, cap=3)
ALL_PHASES = Block("phase.v2", "phase", Form.ONE_HOT)


def colour_blocks(phases: int) -> tuple[Block, ...]:
    """For a game with Uno's deck that has so many phases in `env_version` 0."""
    return (
        *(replace(block, names=range(phases)) if block.name == "phase.v1" else block for block in SHEDDING_BLOCKS),
        Block("hand.v1", "hand", Form.SCALED, cap=2),
        Block("colour.v1", "colour", Form.ONE_HOT),
        Block("pending.v1", "pending", Form.SCALED, cap=12),
        Block("discards.v1", "discards", Form.SCALED, cap=4),
        Block("next-known-cards.v1", "known_cards", Form.SCALED, seats=(1,)),
    )


def _flags(*names: str) -> tuple[Block, ...]:
    return tuple(Block(f"{name.replace('_', '-')}.v1", f"rules.{name}", Form.SCALED) for name in names)


RELEASED_BLOCKS = (
    *colour_blocks(Phase.MORE),
    *MATCH_BLOCKS,
    Block("colour-before.v1", "colour_before", Form.ONE_HOT),
    Block("deck.v1", "rules.deck", Form.SCALED, cap=112),
    *_flags("swap_hands", "challenge", "reverse_skips", "stacking", "draw_until_playable", "jump_in", "seven_zero"),
)

BLOCKS = (
    *RELEASED_BLOCKS,
    ALL_PHASES,
    LAID,
    LARGE_HAND_SIZES,
    Block("hand-size.v1", "rules.hand_size", Form.SCALED, cap=15),
    Block("max-draws.v1", "rules.max_draws", Form.SCALED, cap=5),
    *_flags("draw_when_able", "several_at_once", "finish_on_special", "four_on_two"),
)


def _lacks(players: int, options: UnoOptions) -> str | None:
    return "the phase 'more' of several_at_once" if options.several_at_once else None


OLDER_SPACES = (OlderSpaces(blocks=RELEASED_BLOCKS, moves=len(MOVES), lacks=_lacks),)
