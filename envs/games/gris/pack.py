"""The cards in play: all 52, or with hands of four the highest ranks, one for each player."""

from kortspill.envs.games.gris.state import GrisTable
from kortspill.envs.rulekit import RANK_COUNT, SUIT_COUNT, rank_of, rule, whole


@rule
def ranks_in_pack(t: GrisTable) -> int:
    return whole(t.players) if t.rules.hand_size == SUIT_COUNT else RANK_COUNT


@rule
def pack_size(t: GrisTable) -> int:
    return SUIT_COUNT * ranks_in_pack(t)


@rule
def is_in_pack(t: GrisTable, card: int) -> bool:
    return rank_of(card) >= RANK_COUNT - ranks_in_pack(t)
