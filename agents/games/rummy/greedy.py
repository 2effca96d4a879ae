"""The beginner: it takes a card that fills a gap, buys only when the contract needs more cards, lays all that it
can, and discards its dearest card that no best plan uses."""

from kortspill.envs.games.rummy.cards import RANK_OF, is_wild
from kortspill.envs.games.rummy.moves import BUY, DISCARD, EXCHANGE, LAY_DOWN, LAY_OFF, OPEN_SET, REFUSE, TAKE
from kortspill.envs.games.rummy.state import Phase, RummyKnowledge
from kortspill.envs.rulekit import best_scoring, rule

YES, NO = 10.0, -10.0


@rule
def _score(k: RummyKnowledge, move: int) -> float:
    if move >= OPEN_SET:
        return 2 * NO
    if move >= DISCARD:
        card = move - DISCARD
        kept = 3 if is_wild(card, k.rules.wild_twos) else k.used[card] + k.needed[card]
        return float(k.points[RANK_OF[card]] / 100 - kept)
    if move == LAY_DOWN or move >= LAY_OFF:
        return YES + (move < EXCHANGE)
    if move == TAKE:
        return YES if k.gains[0] > 0 or (k.down[k.seat] and k.fits[k.top]) else NO
    if move == BUY + (k.phase == Phase.DRAW):
        return YES if k.to_buy > 0 else NO
    return NO if move >= BUY or move == REFUSE else 0.0


greedy = best_scoring(_score)
