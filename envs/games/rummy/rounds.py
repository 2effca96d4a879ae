"""Dealing a round, passing the turn, and scoring."""

from kortspill.envs import rulekit
from kortspill.envs.games.rummy import events
from kortspill.envs.games.rummy.cards import JOKER, KINDS_OF_CARD, hand_of
from kortspill.envs.games.rummy.fitting import openings
from kortspill.envs.games.rummy.melds import MOST_ON_TABLE, count_melded, count_melds
from kortspill.envs.games.rummy.options import AT_ONCE, DEALT, MOST_ROUNDS, RUN_LENGTH, RUNS, SETS
from kortspill.envs.games.rummy.piles import draw, drawable, put_on_pile
from kortspill.envs.games.rummy.state import CUT_BONUS, Phase, RummyState, RummyTable
from kortspill.envs.rulekit import RANK_COUNT, count_rank, emit, fill, rule, seat_after, total, whole
from kortspill.envs.spec import NO_NUMBER, NONE, Ints

# So many points better than the others in a deal are worth 1 to training.
POINTS_PER_REWARD = 100


@rule
def points_of(t: RummyTable, cards: Ints) -> int:
    points = whole(cards[JOKER]) * whole(t.points[RANK_COUNT])
    for rank in range(RANK_COUNT):
        points += whole(count_rank(cards, rank)) * whole(t.points[rank])
    return points


@rule
def set_contract(s: RummyState) -> None:
    terms = s.schedule[s.round_number]
    s.sets, s.runs, s.run_length, s.at_once = terms[SETS], terms[RUNS], terms[RUN_LENGTH], terms[AT_ONCE]


@rule
def deal(s: RummyState) -> None:
    """Deal the next round of the schedule, or end the game after the last."""
    number = whole(s.round_number) + 1
    while number <= MOST_ROUNDS and not s.schedule[number, DEALT]:
        number += 1
    if number > MOST_ROUNDS:
        rulekit.finish(s, s.scores, -1)
        return
    s.deals += s.round_number > 0
    s.round_number = number
    rulekit.begin_deal(s)
    emit(s, events.ROUND_BEGUN, detail=number)
    set_contract(s)
    s.stock_size = s.pile_size = s.made_up = 0
    for card in range(KINDS_OF_CARD):
        rulekit.put_in_stock(s, card, whole(s.pack[card]))
    rulekit.shuffle(s.rng, s.stock, s.stock_size)
    emit(s, events.SHUFFLED, count=s.stock_size)
    for meld in range(MOST_ON_TABLE):
        fill(s.melds[meld], 0)
    for seat in range(s.players):
        fill(s.hands[seat], 0)
        fill(s.known_cards[seat], 0)
        s.hand_sizes[seat] = s.down[seat] = s.buys[seat] = s.passed[seat] = 0
        draw(s, seat, whole(s.schedule[number, DEALT]), events.DEALT_TO, NONE)
    put_on_pile(s, rulekit.pop_stock(s))
    emit(s, events.TURNED_UP, card=s.pile_cards[0])
    if s.cut_chance[0] > 0 and rulekit.uniform(s.rng) < s.cut_chance[0]:
        cutter = seat_after(s, s.dealer, -1)
        s.scores[cutter] += CUT_BONUS
        emit(s, events.SCORED, cutter, count=CUT_BONUS, cause=events.BY_CUT)
    s.turn = s.actor = seat_after(s, s.dealer, 1)
    s.phase, s.target = Phase.DRAW.value, NONE


@rule
def end_turn(s: RummyState) -> None:
    s.turns += 1
    s.taken = NONE
    if s.hand_sizes[s.turn] == 0:
        emit(s, events.WENT_OUT, s.turn)
    elif drawable(s, 0) == 0:
        emit(s, events.STALLED, cause=events.BY_EMPTY_STOCK)
    elif _is_blocked(s):
        emit(s, events.STALLED, cause=events.BY_BLOCK)
    elif s.turns >= s.rules.max_turns:
        s.capped = True
        emit(s, events.CAPPED, cause=events.AT_MAX_TURNS)
    else:
        s.turn = s.actor = seat_after(s, s.turn, 1)
        s.phase = Phase.DRAW.value
        return
    _score(s)
    deal(s)


@rule
def _is_blocked(s: RummyState) -> bool:
    """All are down, and no card that is left can ever be laid. Anyone can tell that from the melds."""
    if total(s.down) < s.players:
        return False
    left = rulekit.scratch(1, KINDS_OF_CARD)[0]
    fill(left, 0)
    count_melded(s.melds, left)
    for card in range(KINDS_OF_CARD):
        left[card] = s.pack[card] - left[card]
    loose = hand_of(left, s.rules.wild_twos)
    fits, joker_fits, frees = openings(s, count_melds(s.melds))
    return (fits | frees) & loose.once == 0 and not (joker_fits and loose.jokers > 0)


@rule
def _score(s: RummyState) -> None:
    for seat in range(s.players):
        points = points_of(s, s.hands[seat])
        emit(s, events.SCORED, seat, count=points, cause=events.BY_CARDS_LEFT)
        if s.rules.out_bonus and s.hand_sizes[seat] == 0:
            points -= whole(s.rules.out_bonus)
            emit(s, events.TOOK_OFF, seat, count=whole(s.rules.out_bonus), cause=events.BY_GOING_OUT)
        s.scores[seat] += points
        line, earlier = 0, 0
        while s.sheet[seat, line] != NO_NUMBER:
            earlier += whole(s.sheet[seat, line])
            line += 1
        s.sheet[seat, line] = s.scores[seat] - earlier
        for other in range(s.players):
            share = -1 if other == seat else 1 / (s.players - 1)
            s.training_rewards[other] += share * points / POINTS_PER_REWARD
