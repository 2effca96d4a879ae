"""The moves of Idioten that a player would call absurd, and that a trained bot is therefore not offered."""

from kortspill.agents.games.idioten.endgame import goes_out, is_near_the_end, is_stranded, starts_sure_way_out
from kortspill.envs.games.idioten.cards import RANK_NAMES, RANKS, count_rank
from kortspill.envs.games.idioten.moves import BLIND, CHANCE, COUNT_OF, LAY_FACE_UP, PLAY, RANK_OF, TAKE
from kortspill.envs.games.idioten.options import Power
from kortspill.envs.games.idioten.state import IdiotenKnowledge, Phase
from kortspill.envs.games.idioten.table import burns, goes_on_anything
from kortspill.envs.rulekit import inlined, rule, whole
from kortspill.envs.spec import NONE, Mask

# In a deal: how often a seat may pick up the pile when it could have played.
MOST_CHOSEN_TAKES = 3
# The largest pile that such a seat may take, and the largest that it may stake on the stock.
SMALL_PILE, CHANCED_PILE = 5, 8
# A pile that is taken by choice may have one poor card in so many.
CARDS_PER_POOR_CARD = 3
LOWEST_GOOD, LOWEST_FAIR = RANK_NAMES.index("J"), RANK_NAMES.index("7")

# How a player would judge a play, from worst to best.
TAKEN_BACK, STRANDS, WASTES, SENSIBLE, SURE, GOES_OUT = range(6)


@inlined
def _is_good(k: IdiotenKnowledge, rank: int) -> bool:
    return rank >= LOWEST_GOOD or goes_on_anything(k, rank)


@rule
def _wastes(k: IdiotenKnowledge, rank: int, count: int) -> bool:
    """Whether the play throws away a card that goes on anything."""
    if k.powers[rank] == Power.BURN:
        return count > 1 or (k.top == NONE and k.stock_size > 0)
    is_spare = count > 1 or k.top == NONE
    return bool(is_spare and k.stock_size > 0 and goes_on_anything(k, rank) and not burns(k, rank, count))


@rule
def _judge(k: IdiotenKnowledge, rank: int, count: int, is_ending: bool) -> int:
    if is_ending:
        if goes_out(k, rank, count):
            return GOES_OUT
        if count == k.cards_left[k.seat]:
            return TAKEN_BACK
        if starts_sure_way_out(k, rank, count):
            return SURE
        if is_stranded(k, rank, count):
            return STRANDS
    return WASTES if _wastes(k, rank, count) else SENSIBLE


@rule
def _keep_best_plays(k: IdiotenKnowledge, mask: Mask) -> int:
    """Return how they were judged, or NONE if there is no play."""
    best, is_ending = NONE, is_near_the_end(k)
    for move in range(len(mask)):
        if mask[move] and COUNT_OF[move]:
            best = max(best, _judge(k, RANK_OF[move], COUNT_OF[move], is_ending))
    for move in range(len(mask)):
        if mask[move] and COUNT_OF[move]:
            mask[move] = _judge(k, RANK_OF[move], COUNT_OF[move], is_ending) == best
    return best


@rule
def _is_worth_taking(k: IdiotenKnowledge) -> bool:
    """A card of a rank at hand is not poor, since it leaves with its equals."""
    if k.pile_size > SMALL_PILE:
        return False
    poor = 0
    for rank in range(RANKS):
        poor += count_rank(k.pile, rank) * int(not _is_good(k, rank) and k.at_hand[rank] == 0)
    return bool(poor * CARDS_PER_POOR_CARD <= k.pile_size)


@rule
def _is_worth_chancing(k: IdiotenKnowledge, mask: Mask) -> bool:
    """Only to save a good card."""
    for rank in range(RANKS):
        if mask[PLAY[rank, 0]] and not _is_good(k, rank):
            return False
    return bool(k.pile_size <= CHANCED_PILE)


@rule
def _restrain_swap(k: IdiotenKnowledge, mask: Mask) -> None:
    """A lone low card is not laid face up while a good one could be."""
    has_good = False
    for rank in range(RANKS):
        has_good |= mask[LAY_FACE_UP[rank]] != 0 and _is_good(k, rank)
    for rank in range(LOWEST_FAIR if has_good else 0):
        if k.powers[rank] == NONE and k.at_hand[rank] + count_rank(k.face_up[k.seat], rank) == 1:
            mask[LAY_FACE_UP[rank]] = 0


@rule
def restrain(k: IdiotenKnowledge, mask: Mask) -> None:
    if k.phase == Phase.SWAP:
        _restrain_swap(k, mask)
        return
    best = _keep_best_plays(k, mask)
    if best >= SURE:
        for move in range(len(mask)):
            mask[move] *= COUNT_OF[move] > 0
    elif mask[BLIND]:
        mask[TAKE] = 0
    elif best == NONE:
        if mask[CHANCE] and k.pile_size > CHANCED_PILE and k.fit_chance > 0:
            mask[TAKE] = 0
    # A seat whose every play strands it has to pick up some pile, and may choose which.
    elif best > STRANDS:
        may_pick_up = whole(k.chosen_takes) < MOST_CHOSEN_TAKES
        mask[TAKE] *= may_pick_up and _is_worth_taking(k)
        mask[CHANCE] *= may_pick_up and _is_worth_chancing(k, mask)
