"""What rules are written with: random numbers, packs, piles, turn order and manners."""

from kortspill.envs.jit.compiler import inlined, rule
from kortspill.envs.jit.primitives import Scratch, count_bits, lowest_bit, scratch, whole
from kortspill.envs.rulekit.flow import begin_deal, copy, fill, finish, seat_after, total
from kortspill.envs.rulekit.log import emit, emit_cards
from kortspill.envs.rulekit.manners import (
    Silence,
    Slip,
    is_person,
    penalty_for_call,
    penalty_for_words,
    play_goes_on,
    slips,
    slowest,
)
from kortspill.envs.rulekit.pack import (
    CARD_COUNT,
    CARD_NAMES,
    PACK,
    RANK_COUNT,
    RANKS,
    SUIT_COUNT,
    SUITS,
    count_rank,
    rank_of,
    shuffle_new_pack,
    suit_of,
)
from kortspill.envs.rulekit.rng import below, shuffle, uniform
from kortspill.envs.rulekit.stock import pop_stock, put_in_stock
from kortspill.envs.rulekit.strategies import any_move, best_scoring
from kortspill.envs.rulekit.unseen import (
    check_gone_out,
    check_hand,
    check_in_turn,
    fills_stock,
    missing_cards,
    remembers,
    sort_and_shuffle,
    unseen_cards,
)

__all__ = [
    "CARD_COUNT",
    "CARD_NAMES",
    "PACK",
    "RANKS",
    "RANK_COUNT",
    "SUITS",
    "SUIT_COUNT",
    "Scratch",
    "Silence",
    "Slip",
    "any_move",
    "begin_deal",
    "below",
    "best_scoring",
    "check_gone_out",
    "check_hand",
    "check_in_turn",
    "copy",
    "count_bits",
    "count_rank",
    "emit",
    "emit_cards",
    "fill",
    "fills_stock",
    "finish",
    "inlined",
    "is_person",
    "lowest_bit",
    "missing_cards",
    "penalty_for_call",
    "penalty_for_words",
    "play_goes_on",
    "pop_stock",
    "put_in_stock",
    "rank_of",
    "remembers",
    "rule",
    "scratch",
    "seat_after",
    "shuffle",
    "shuffle_new_pack",
    "slips",
    "slowest",
    "sort_and_shuffle",
    "suit_of",
    "total",
    "uniform",
    "unseen_cards",
    "whole",
]
