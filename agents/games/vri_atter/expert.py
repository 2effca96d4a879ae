"""`expert-v1`, which here also knows the powers of the cards and what they cost in a match.

It takes every sure win, and has a habit of the trained bot: early in a deal it draws or passes to keep an eight.
"""

from kortspill.agents.games.vri_atter.expert_v1 import _score as first_score
from kortspill.agents.games.vri_atter.restraint import FULL_HAND, names_badly
from kortspill.agents.games.vri_atter.stalls import cards_outside_hands
from kortspill.agents.games.vri_atter.sure_wins import goes_out, wins_by_passing
from kortspill.envs.games.vri_atter import powers
from kortspill.envs.games.vri_atter.cards import CARD_PLAYED, DRAW, PASS, POINTS, SUIT_PLAYED, count_suit, is_eight
from kortspill.envs.games.vri_atter.seats import count_in_play, next_holder, next_in_play
from kortspill.envs.games.vri_atter.state import Phase, VriAtterKnowledge
from kortspill.envs.rulekit import best_scoring, count_rank, rank_of, rule

GOES_OUT, WINS_BY_PASSING, ABSURD = 2000.0, 1000.0, -1000.0
FEW_LEFT = 20  # cards outside the hands
CIRCLES = -1.0  # below other plain cards, and above a pass

# It is early while the bot and the next player hold at least so many cards.
OWN_CARDS, NEXT_CARDS = 5, 3
EARLY_EIGHT = -20.0
FEW_DRAWS = 3

# A seat's threat is how near it is to going out: 1 with one card.
HITS = 2.0  # for a two or an ace, times the threat of those who draw
TURNS_AWAY = 3.0  # for a skip or a reverse, times the threat of who loses the turn, less that of who gets it
EXTRA_TURN = 2.0  # for a skip that gives the bot another turn, in which it can play
POINT = 0.18  # in a match, for each point that the card would cost, times the greatest threat


@rule
def _threat(k: VriAtterKnowledge, seat: int) -> float:
    return 0.0 if seat == k.seat or k.hand_sizes[seat] == 0 else float(1 / k.hand_sizes[seat])


@rule
def _greatest_threat(k: VriAtterKnowledge) -> float:
    greatest = 0.0
    for seat in range(k.players):
        greatest = max(greatest, _threat(k, seat))
    return greatest


@rule
def _power_score(k: VriAtterKnowledge, move: int) -> float:
    card = CARD_PLAYED[move]
    rank, usual = rank_of(card), next_in_play(k, k.seat)
    hit = next_holder(k, k.seat, -k.direction) if powers.reverses(k, rank) else usual
    score = TURNS_AWAY * (_threat(k, usual) - _threat(k, hit))
    if powers.is_skip_rank(k, rank):
        if count_in_play(k) > 2:
            after = next_holder(k, hit, -k.direction if powers.reverses(k, rank) else k.direction)
            score += TURNS_AWAY * (_threat(k, hit) - _threat(k, after))
        elif count_suit(k.hand, SUIT_PLAYED[move]) > int(not is_eight(card)) or count_rank(k.hand, rank) > 1:
            score += EXTRA_TURN
    if powers.costs_two(k, rank) and k.rules.stack_twos:
        score += HITS * _threat(k, hit)
    if powers.costs_all_one(k, rank):
        score += HITS * _greatest_threat(k)
    return score


@rule
def _comes_round_again(k: VriAtterKnowledge, rank: int) -> bool:
    """With few cards to draw, a two or an ace is soon drawn and played again, and then no hand ever shrinks."""
    costs_cards = powers.costs_two(k, rank) or powers.costs_all_one(k, rank)
    return costs_cards and k.phase == Phase.PLAY and cards_outside_hands(k) <= FEW_LEFT


@rule
def _is_match(k: VriAtterKnowledge) -> bool:
    return bool(k.rules.target or k.rules.eliminate_at)


@rule
def _keeps_eight(k: VriAtterKnowledge) -> bool:
    size = k.hand_sizes[k.seat]
    is_early = size >= OWN_CARDS and k.hand_sizes[next_in_play(k, k.seat)] >= NEXT_CARDS
    # Under other rules, keeping an eight can cost half the stock, the only way out, or many points.
    return is_early and k.rules.max_draws <= FEW_DRAWS and bool(k.rules.finish_on_eight) and not _is_match(k)


@rule
def _score(k: VriAtterKnowledge, move: int) -> float:
    score = first_score(k, move)
    if move == PASS and wins_by_passing(k):
        return WINS_BY_PASSING
    if move >= DRAW:
        # Drawing or passing comes first only to keep an eight.
        is_last_resort = k.hand_sizes[k.seat] >= FULL_HAND and k.phase == Phase.PLAY
        return score + ABSURD / 2 * is_last_resort
    card = CARD_PLAYED[move]
    if goes_out(k, move):
        return GOES_OUT + score
    if is_eight(card) and names_badly(k, move):
        return ABSURD
    if _comes_round_again(k, rank_of(card)):
        return CIRCLES
    if is_eight(card) and _keeps_eight(k):
        score += EARLY_EIGHT
    if k.phase != Phase.PLAY:
        return score
    if _is_match(k):
        score += POINT * POINTS[card] * _greatest_threat(k)
    return score + _power_score(k, move)


expert = best_scoring(_score)
