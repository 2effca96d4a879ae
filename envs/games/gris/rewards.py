"""What training learns from. A letter is mostly the luck of the race, which would drown the effect of a pass."""

from kortspill.envs.games.gris.goal import cards_short
from kortspill.envs.games.gris.state import GrisState
from kortspill.envs.rulekit import rule

# Each card that a hand is short cuts its odds of being first to about this share.
ODDS_PER_CARD = 0.4


@rule
def reward_deal(s: GrisState, safe: int) -> None:
    """The seats with a bit in `safe` share +1, and the rest -1."""
    count = 0
    for seat in range(s.players):
        count += (safe >> seat) & 1
    for seat in range(s.players):
        if 0 < count < s.players:
            s.training_rewards[seat] += 1 / count if (safe >> seat) & 1 else -1 / (s.players - count)


@rule
def reward_prospects(s: GrisState, sign: int) -> None:
    """Add or take away what each seat can expect of the deal, so that a pass is rewarded by the change.

    Over a deal these cancel but for the first, which no move affects, so the best play stays the same.
    """
    all_odds = 0.0
    for seat in range(s.players):
        all_odds += ODDS_PER_CARD ** cards_short(s, s.hands[seat])
    for seat in range(s.players):
        chance = ODDS_PER_CARD ** cards_short(s, s.hands[seat]) / all_odds
        s.training_rewards[seat] += sign * (chance - (1 - chance) / (s.players - 1))
