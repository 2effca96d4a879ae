"""The beginner: it takes a card that fills a gap, buys only when the contract needs more cards, lays all that it
can, and discards its dearest card that no best plan uses."""

from kortspill.agents.games.rummy.jokers import has_too_many_jokers
from kortspill.envs.games.rummy.cards import RANK_OF, is_wild
from kortspill.envs.games.rummy.contract import ONE
from kortspill.envs.games.rummy.moves import BUY, DISCARD, EXCHANGE, LAY_DOWN, LAY_OFF, OPEN_SET, REFUSE, TAKE
from kortspill.envs.games.rummy.state import Phase, RummyKnowledge
from kortspill.envs.rulekit import best_scoring, rule

YES, NO = 10.0, -10.0


@rule
def _is_one_joker_too_many(k: RummyKnowledge, card: int, more: int) -> bool:
    return k.joker_limit == ONE and is_wild(card, k.rules.wild_twos) and has_too_many_jokers(k, more)


@rule
def _score(k: RummyKnowledge, move: int) -> float:
    if move >= OPEN_SET:
        return 2 * NO
    if move >= DISCARD:
        card = move - DISCARD
        kept = 3 if is_wild(card, k.rules.wild_twos) else k.used[card] + k.needed[card]
        return float(k.points[RANK_OF[card]] / 100 - (0 if _is_one_joker_too_many(k, card, 0) else kept))
    if move == LAY_DOWN or move >= LAY_OFF:
        return YES + (move < EXCHANGE)
    if move == TAKE:
        helps = k.gains[0] > 0 or (k.down[k.seat] and k.fits[k.top])
        return YES if helps and not _is_one_joker_too_many(k, k.top, 1) else NO
    if move == BUY + (k.phase == Phase.DRAW):
        return YES if k.to_buy > 0 else NO
    return NO if move >= BUY or move == REFUSE else 0.0


greedy = best_scoring(_score)
