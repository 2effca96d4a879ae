"""Checking the house rules, and dealing."""

from kortspill.envs import rulekit
from kortspill.envs.games.shedding import events as shedding
from kortspill.envs.games.shedding import piles
from kortspill.envs.games.vri_atter.cards import is_eight
from kortspill.envs.games.vri_atter.seats import count_in_match, next_in_play
from kortspill.envs.games.vri_atter.state import Phase, VriAtterState
from kortspill.envs.rulekit import PACK, RANK_COUNT, emit, emit_cards, fill, rule, seat_after
from kortspill.envs.spec import NONE, Ints

REFUSALS = ("The house rules 'target' and 'eliminate_at' are two ways to score a match. Set one of them to 0.",)
TWO_WAYS_TO_SCORE = 0


@rule
def check(s: VriAtterState, numbers: Ints) -> int:
    return TWO_WAYS_TO_SCORE if s.rules.target and s.rules.eliminate_at else NONE


@rule
def prepare(s: VriAtterState) -> None:
    """A saved game that has no direction keeps this one."""
    s.direction = 1


@rule
def deal(s: VriAtterState) -> None:
    # The deal moves one seat on from here, and must land on a player who is still in the match.
    while s.eliminated[seat_after(s, s.dealer, 1)]:
        s.dealer = seat_after(s, s.dealer, 1)
    rulekit.begin_deal(s)
    piles.shuffle_pack(s, PACK)
    while not deal_from_stock(s):
        piles.shuffle_pack(s, PACK)


@rule
def deal_from_stock(s: VriAtterState) -> bool:
    """Return False if only eights would be left to start the pile with."""
    starters = 0
    for index in range(s.stock_size - s.rules.hand_size * count_in_match(s)):
        starters += int(not is_eight(s.stock[index]))
    if starters == 0:
        return False
    emit(s, shedding.SHUFFLE, count=s.stock_size)
    deal_hands(s)
    piles.turn_up(s)
    while is_eight(s.top):
        piles.turn_up_another(s)
    s.suit = s.top // RANK_COUNT
    s.phase, s.direction = Phase.PLAY, 1
    s.draws = s.pending = s.passes = s.skips = 0
    fill(s.gone_out, 0)
    s.turn = s.actor = next_in_play(s, s.dealer)
    return True


@rule
def deal_hands(s: VriAtterState) -> None:
    """One card at a time, from the dealer's left, to those who are still in the match."""
    for index in range(s.rules.hand_size * s.players):
        seat = seat_after(s, s.dealer, index + 1)
        if not s.eliminated[seat]:
            s.hands[seat, rulekit.pop_stock(s)] += 1
            s.hand_sizes[seat] += 1
    for index in range(s.players):
        seat = seat_after(s, s.dealer, index + 1)
        emit_cards(s, shedding.DEAL, seat, NONE, s.hands[seat], NONE)
