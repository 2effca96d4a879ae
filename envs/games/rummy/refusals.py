"""Why a meld or a move is not legal, in words."""

from collections.abc import Sequence

from kortspill.envs.games.rummy import by_hand, melds
from kortspill.envs.games.rummy.cards import CARDS, LONGEST_RUN, PLACES, RANK_OF, card_at, is_wild, rank_bits
from kortspill.envs.games.rummy.contract import HALF, ONE, least_length, naturals_needed
from kortspill.envs.games.rummy.fitting import openings
from kortspill.envs.games.rummy.lay_down import hand_in_turn, has_a_card_to_spare
from kortspill.envs.games.rummy.melds import FIRST_CARD, INSIDE, LENGTH, LOW, RUN, SET, SHAPE, START, SUIT
from kortspill.envs.games.rummy.moves import (
    ADD,
    BOUGHT_BY,
    CLOSE,
    DISCARD,
    EXCHANGE,
    LAY_DOWN,
    LAY_OFF,
    ONTO,
    OPEN_RUN,
    OPEN_SET,
)
from kortspill.envs.games.rummy.options import MOST_HELD
from kortspill.envs.games.rummy.solver import can_lay, cards_short
from kortspill.envs.games.rummy.state import (
    FULL,
    LAY_AGAIN,
    NO_EXCHANGE,
    Phase,
    RummyState,
    cards_kept,
    contract_of,
    most_bought,
)
from kortspill.envs.games.rummy.survey import survey
from kortspill.envs.rulekit import RANKS
from kortspill.envs.spec import NONE, Ints, amount

OWED = "A freed joker must be laid again at once."
KEEP_ONE = "Going out needs a discard, so one card must stay in the hand."
NOT_DOWN = "Only a player who has laid the contract may lay off."
DEAD_END = "The contract could not be finished after that."


def cards_of(meld: Ints) -> list[int]:
    cards: list[int] = meld[FIRST_CARD : FIRST_CARD + meld[LENGTH]].tolist()
    return cards


def contract_in_words(sets: int, runs: int, run_length: int) -> str:
    return " and ".join([amount(sets, "set")] * bool(sets) + [f"{amount(runs, 'run')} of {run_length}"] * bool(runs))


def own_contract(s: RummyState) -> str:
    return contract_in_words(s.sets, s.runs, s.run_length)


def meld_fault(s: RummyState, is_set: bool, suit: int, start: int, cards: Sequence[int], finished: bool) -> str | None:
    contract, shape = contract_of(s), "set" if is_set else "run"
    if not is_set and (start < 0 or start + len(cards) > PLACES):
        return "A run cannot go round the corner."
    if not is_set and len(cards) > LONGEST_RUN:
        return "A run cannot have an ace at both ends."
    naturals = [(place, card) for place, card in enumerate(cards) if not is_wild(card, s.rules.wild_twos)]
    for place, card in naturals:
        if is_set and RANK_OF[card] != start:
            return f"{CARDS.names[card]} does not belong in a set of {RANKS[start]}s."
        if not is_set and card != card_at(suit, start + place):
            return f"That place in the run is for {CARDS.names[card_at(suit, start + place)]}, not {CARDS.names[card]}."
    if finished and len(cards) < least_length(contract, is_set):
        return f"A {shape} needs at least {least_length(contract, is_set)} cards."
    if s.joker_limit == ONE and len(cards) - len(naturals) > 1:
        return "A meld holds one joker at most."
    if finished and len(naturals) < (need := naturals_needed(contract, is_set, len(cards))):
        return f"A {shape} of {len(cards)} needs {need} natural cards beside its jokers."
    return None


def explain(s: RummyState, move: int) -> str | None:
    """Why a move is illegal, where the list of legal ones does not make that plain."""
    if s.phase < Phase.PLAY:
        return _explain_buy(s, int(BOUGHT_BY[move])) if BOUGHT_BY[move] and s.phase != Phase.CONSENT else None
    if BOUGHT_BY[move]:
        return "Discards are bought before the draw."
    if move > CLOSE:
        return "Nothing is taken back while it can be finished."
    if move >= OPEN_SET and s.mask != FULL:
        return "That move needs the house rule mask = 'full'."
    for first, stop in ((LAY_OFF, EXCHANGE), (EXCHANGE, DISCARD), (DISCARD, OPEN_SET), (ADD, CLOSE)):
        if first <= move < stop and not s.hands[s.turn, move - first]:
            return f"The hand has no {CARDS.names[move - first]}."
    if s.phase == Phase.MELD:
        return _explain_in_meld(s, move)
    if s.phase == Phase.PLACE:
        return _explain_placing(s, move - ADD) if ADD <= move < CLOSE else "The meld that `onto` named needs its card."
    if OPEN_SET <= move < ONTO or (move == LAY_DOWN and s.phase == Phase.PLAY):
        return _explain_opening(s, move)
    if s.phase == Phase.OPEN:
        return f"The whole contract, {own_contract(s)}, must be laid at once."
    if EXCHANGE <= move < DISCARD:
        return _explain_exchange(s, move - EXCHANGE, s.melds)
    if LAY_OFF <= move < ADD and not (DISCARD <= move < OPEN_SET or s.down[s.turn]):
        return NOT_DOWN
    if s.owed:
        return OWED
    if (LAY_OFF <= move < EXCHANGE or ONTO <= move < ADD) and not has_a_card_to_spare(s):
        return KEEP_ONE
    if LAY_OFF <= move < EXCHANGE:
        if is_wild(move - LAY_OFF, s.rules.wild_twos):
            limit = "as many jokers as natural cards" if s.joker_limit == HALF else "all the jokers that it may"
            return f"Each meld is full, or has {limit}."
        return f"No meld takes {CARDS.names[move - LAY_OFF]}."
    if ONTO + by_hand.END_COUNT * melds.count_melds(s.melds) <= move < ADD:
        return f"The melds on the table are numbered from 0 to {melds.count_melds(s.melds) - 1}."
    return "No card in the hand goes there." if ONTO <= move < ADD else None


def _explain_buy(s: RummyState, count: int) -> str:
    if s.phase == Phase.DRAW and count == 1:
        return "In turn, one discard is had with 'take'."
    if s.down[s.actor] and not s.rules.buy_when_down:
        return "Nobody buys once down."
    if count > min(most_bought(s), s.pile_size):
        return f"At most {amount(min(most_bought(s), s.pile_size), 'discard')} can be had."
    if s.passed[s.actor]:
        return "A card that a call has uncovered is not bought."
    if s.buys[s.actor] >= s.rules.buy_limit:
        return f"The limit of {amount(s.rules.buy_limit, 'buy')} is reached."
    return f"The stock cannot cover that, or the hand would have over {MOST_HELD} cards."


def _explain_opening(s: RummyState, move: int) -> str:
    if s.down[s.turn]:
        return "No melds are laid beyond the contract."
    hand, rest = hand_in_turn(s), by_hand.still_to_open(s)
    if s.phase == Phase.PLAY and (short := cards_short(hand, rest, survey(hand, rest, MOST_HELD))):
        return f"The hand is {amount(short, 'card')} short of {own_contract(s)}."
    if s.phase == Phase.PLAY and cards_kept(s) and not s.owed and not can_lay(hand, rest, 0):
        return KEEP_ONE
    if move == LAY_DOWN:
        return OWED if s.owed else f"In this round the whole hand must go into {own_contract(s)}."
    if not (rest.sets if move < OPEN_RUN else rest.runs):
        return f"The contract is {own_contract(s)}, and no melds are laid beyond it."
    if move < OPEN_RUN and contract_of(s).set_ranks & ~rest.set_ranks & rank_bits(move - OPEN_SET):
        return "The sets of a contract must differ in rank."
    return "The hand cannot make that meld beside the rest of the contract."


def _explain_in_meld(s: RummyState, move: int) -> str:
    if move < ADD:
        return "The meld must first be finished and closed."
    meld = s.melds[melds.count_melds(s.melds) - 1]
    is_set, suit, start = meld[SHAPE] == SET, int(meld[SUIT]), int(meld[START])
    cards = cards_of(meld) + [move - ADD] * (move != CLOSE)
    if fault := meld_fault(s, is_set, suit, start, cards, finished=move == CLOSE):
        return fault
    if move != CLOSE and not has_a_card_to_spare(s):
        return KEEP_ONE
    if move != CLOSE and is_wild(move - ADD, s.rules.wild_twos):
        return "With that joker, this meld would have too few natural cards, or the rest of the contract too few cards."
    return OWED if s.owed else "In this round no card may be left over." if s.at_once else DEAD_END


def _explain_placing(s: RummyState, card: int) -> str | None:
    index, end = divmod(int(s.target), by_hand.END_COUNT)
    meld = s.melds[index]
    if end == INSIDE and meld[SHAPE] == RUN:
        return _explain_exchange(s, card, s.melds[index : index + 1])
    cards = [card, *cards_of(meld)] if end == LOW else [*cards_of(meld), card]
    start = int(meld[START]) - (end == LOW)
    return meld_fault(s, meld[SHAPE] == SET, int(meld[SUIT]), start, cards, finished=True) or OWED


def _explain_exchange(s: RummyState, card: int, among: Ints) -> str:
    if s.exchange == NO_EXCHANGE:
        return "Under these house rules jokers are not exchanged."
    freeing = {melds.stands_for(meld, place, s.rules.wild_twos) for meld in among for place in range(meld[LENGTH])}
    if card not in freeing - {NONE}:
        return f"No joker in a run stands for {CARDS.names[card]}."
    if not (s.owed or has_a_card_to_spare(s)) and s.exchange == LAY_AGAIN:
        return f"{OWED} {KEEP_ONE}"
    if s.down[s.turn]:
        return OWED if s.owed or openings(s, melds.count_melds(s.melds))[1] else f"{OWED} No meld would take it."
    if s.exchange == LAY_AGAIN:
        return f"{OWED} The contract could not be laid with it."
    return "Only a player who has laid the contract may exchange a joker."
