"""`expert-v1`, with a habit of the trained bot: early in a deal it draws or passes to keep an eight."""

from kortspill.agents.games.vri_atter.expert_v1 import _score as first_score
from kortspill.envs.games.vri_atter.cards import CARD_PLAYED, DRAW, is_eight
from kortspill.envs.games.vri_atter.rules import next_in_play
from kortspill.envs.games.vri_atter.state import VriAtterKnowledge
from kortspill.envs.rulekit import best_scoring, rule

# It is early while the bot and the next player hold at least so many cards.
OWN_CARDS, NEXT_CARDS = 5, 3
EARLY_EIGHT = -20.0
FEW_DRAWS = 3


@rule
def _score(k: VriAtterKnowledge, move: int) -> float:
    is_early = k.hand_sizes[k.seat] >= OWN_CARDS and k.hand_sizes[next_in_play(k, k.seat)] >= NEXT_CARDS
    # Under other rules, keeping an eight can cost half the stock or leave the bot with no way out.
    is_cheap = k.rules.max_draws <= FEW_DRAWS and k.rules.finish_on_eight
    if is_early and is_cheap and move < DRAW and is_eight(CARD_PLAYED[move]):
        return first_score(k, move) + EARLY_EIGHT
    return first_score(k, move)


expert = best_scoring(_score)
