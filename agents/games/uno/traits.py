"""The ways in which tables with Uno's deck differ, as the bits of one number, so that their bots can share code."""

from kortspill.envs.games.uno.state import UnoKnowledge
from kortspill.envs.rulekit import rule, whole

SEVERAL = 1  # cards of one number go together
JUMP_IN = 2
SPECIAL_LAST = 4  # the last card may be an action card or a wild
STACKS = 8
REVERSE_SKIPS = 16
HONEST_FOURS = 32  # a Draw Four is safe only from a hand without the colour in force
ZERO_ROTATES = 64
SEVEN_SWAPS = 128
LONG_DRAWS = 256  # one draw can bring several cards
WAITING_PAYS = 512  # a seat may hold back all its wilds, and draw in search of a card that stops the next


@rule
def traits_of(k: UnoKnowledge) -> int:
    rules = k.rules
    return whole(
        HONEST_FOURS
        + WAITING_PAYS
        + SEVERAL * rules.several_at_once
        + JUMP_IN * rules.jump_in
        + SPECIAL_LAST * rules.finish_on_special
        + STACKS * rules.stacking
        + REVERSE_SKIPS * rules.reverse_skips
        + (ZERO_ROTATES + SEVEN_SWAPS) * rules.seven_zero
        + LONG_DRAWS * (rules.draw_until_playable == 1 or rules.max_draws > 1)
    )


@rule
def has(traits: int, trait: int) -> bool:
    return traits & trait != 0
