"""`expert-v1`, with a habit of the trained bots: it buys on a prospect, before the solver sees a gain."""

from kortspill.agents.games.rummy.expert_v1 import _neighbours, _noise
from kortspill.agents.games.rummy.expert_v1 import _score as first_score
from kortspill.envs.games.rummy.cards import is_wild
from kortspill.envs.games.rummy.moves import BUY, TAKE
from kortspill.envs.games.rummy.state import RummyKnowledge, most_bought
from kortspill.envs.rulekit import best_scoring, rule

# No gain shows at a smaller table, nor where several discards can be bought at once.
FROM_PLAYERS = 4
# What the top discard is worth besides. It saves points over a match, though it wins fewer of the rounds.
FAR_OFF = 2  # cards short of the contract
PER_SET = 2.2  # for each set in a contract that is far off: any two more cards may pair up
NEIGHBOUR = 4.5  # for each card next to it in suit
PROSPECT = -1.0
WANTED = 5.0  # taken in turn, when it fills a gap in a best plan


@rule
def _prospect(k: RummyKnowledge) -> float:
    if k.players < FROM_PLAYERS or most_bought(k) > 1:
        return 0.0
    in_runs = _neighbours(k.hand, k.top) if k.runs and not k.hand[k.top] else 0.0
    return float(PROSPECT + PER_SET * k.sets * (k.short >= FAR_OFF) + NEIGHBOUR * in_runs)


@rule
def _score(k: RummyKnowledge, move: int) -> float:
    score = first_score(k, move)
    if move not in (TAKE, BUY) or k.down[k.seat] or is_wild(k.top, k.rules.wild_twos):
        return score
    return float(score + (WANTED * k.wanted[k.top] if move == TAKE else _prospect(k)))


expert = best_scoring(_score, _noise)
