"""Checking a view from outside, and making a state that fits it."""

import numpy as np

from kortspill.envs.games.rummy import buying, melds
from kortspill.envs.games.rummy.by_hand import END_COUNT
from kortspill.envs.games.rummy.cards import CARDS
from kortspill.envs.games.rummy.hidden import fill_hands
from kortspill.envs.games.rummy.lay_down import hand_in_turn
from kortspill.envs.games.rummy.melds import OWNER, SET, SHAPE, START, SUIT, UNSAID
from kortspill.envs.games.rummy.options import DEALT, MOST_HELD
from kortspill.envs.games.rummy.piles import drawable
from kortspill.envs.games.rummy.refusals import cards_of, meld_fault, own_contract
from kortspill.envs.games.rummy.rounds import set_contract
from kortspill.envs.games.rummy.state import FASTEST, FULL, LAY_AGAIN, Phase, RummyKnowledge, RummyState, most_bought
from kortspill.envs.rulekit import check_hand, fills_stock, missing_cards, remembers, unseen_cards
from kortspill.envs.spec import NO_NUMBER, NONE, KortspillError


def restore(k: RummyKnowledge, s: RummyState) -> None:
    check_hand(k)
    if not s.schedule[k.round_number, DEALT]:
        played = ", ".join(map(str, np.flatnonzero(s.schedule[:, DEALT])))
        raise KortspillError(f"The view's 'round_number' is {k.round_number}, but the rounds played are {played}.")
    if (k.sheet != NO_NUMBER).sum(axis=1).max() >= k.round_number + k.over:
        raise KortspillError("The view's 'sheet' has more rounds than are finished.")
    set_contract(s)
    _restore_melds(s)
    k.melds[:] = s.melds
    _restore_cards(k, s)
    if not k.over:
        _check_turn(k, s)
        _restore_actor(k, s)


def _restore_melds(s: RummyState) -> None:
    laid = s.melds[: melds.count_melds(s.melds)]
    is_laying = s.phase in (Phase.OPEN, Phase.MELD)
    if is_laying and not (len(laid) and laid[-1, OWNER] == s.turn):
        raise KortspillError("In the phases 'open' and 'meld', the last of the view's 'melds' is the seat in turn's.")
    for index, meld in enumerate(laid):
        cards, is_open = cards_of(meld), s.phase == Phase.MELD and index == len(laid) - 1
        if meld[SHAPE] == UNSAID and is_open:
            raise KortspillError("In the view's 'melds', the unfinished one needs its 'set' or 'run'.")
        melds.complete(meld, s.rules.wild_twos)
        fault = meld_fault(s, meld[SHAPE] == SET, int(meld[SUIT]), int(meld[START]), cards, finished=not is_open)
        if meld[OWNER] >= s.players:
            fault = f"Seats run from 0 to {s.players - 1}."
        if fault:
            names = " ".join(CARDS.names[card] for card in cards)
            raise KortspillError(f"In the view's 'melds', [{names}] is no meld. {fault}")
    for seat in set(laid[:, OWNER].tolist()):
        own = laid[laid[:, OWNER] == seat]
        ranks = own[own[:, SHAPE] == SET, START]
        left = s.sets - len(ranks), s.runs - (len(own) - len(ranks))
        s.down[seat] = not (is_laying and seat == s.turn)
        if min(left) < 0 or (any(left) if s.down[seat] else s.phase == Phase.OPEN and not any(left)):
            raise KortspillError(f"In the view's 'melds', seat {seat}'s are not the contract: {own_contract(s)}.")
        if len(set(ranks.tolist())) < len(ranks):
            raise KortspillError(f"In the view's 'melds', seat {seat} has two sets of one rank.")


def _restore_cards(k: RummyKnowledge, s: RummyState) -> None:
    held = k.known_cards.astype(np.int64)
    held[k.seat] = k.hand
    top_cards = k.pile[k.pile != NONE][::-1]
    seen = held.sum(axis=0) + k.discards + np.bincount(top_cards, minlength=len(CARDS))
    melds.count_melded(s.melds, seen)
    unseen = unseen_cards(CARDS, seen, s.pack.astype(np.int64))
    missing = missing_cards(k, held, k.known_cards)
    if len(top_cards) > most_bought(k) + 1:
        raise KortspillError(
            f"The view's 'pile' has the top {most_bought(k) + 1} discards at most. The rest go in 'discards'."
        )
    spare = len(unseen) - int(missing.sum())
    if not fills_stock(k, RummyKnowledge, k.stock_size, spare):
        raise KortspillError(
            f"The view's cards add up to {seen.sum() + missing.sum() + k.stock_size}, but the pack has {s.pack.sum()}."
        )
    s.made_up = spare - k.stock_size if remembers(k, RummyKnowledge, "stock_size") else 0
    pile = [*unseen[: s.made_up], *np.repeat(np.arange(len(CARDS)), k.discards), *top_cards]
    if len(top_cards) < min(len(pile), most_bought(k)) and (k.phase < Phase.PLAY or k.discards.any()):
        raise KortspillError(f"The view's 'pile' must show the top {min(len(pile), most_bought(k))} of the discards.")
    s.pile_cards[: len(pile)], s.pile_size = pile, len(pile)
    s.stock_size = len(unseen) - s.made_up
    s.stock[: s.stock_size] = unseen[s.made_up :]
    s.hands[:] = held
    fill_hands(s)


def _check_turn(k: RummyKnowledge, s: RummyState) -> None:
    sizes, has_drawn = k.hand_sizes[: k.players], (np.arange(k.players) == k.turn) & (k.phase >= Phase.PLAY)
    if (sizes + ~has_drawn).max() > MOST_HELD:
        raise KortspillError(f"The view's 'hand_sizes' are too large: a hand holds {MOST_HELD} cards with its draw.")
    if (sizes[~(has_drawn & (k.phase == Phase.MELD))] == 0).any():
        raise KortspillError("The view's 'hand_sizes' have a seat with no cards, so the round is over.")
    if s.at_once and s.down.any():
        raise KortspillError("The view's 'melds' hold a contract, so this round, which is laid at once, is over.")
    if k.phase > Phase.PLAY and k.mask != FULL:
        raise KortspillError("The view's 'phase' needs the house rule mask = 'full'.")
    if k.phase < Phase.PLAY and not drawable(s, 0):
        raise KortspillError("The view leaves nothing to draw, so the round is over.")
    if (k.phase == Phase.PLACE) != (0 <= k.target < END_COUNT * melds.count_melds(k.melds)):
        raise KortspillError("The view's 'target' must name a meld in the phase 'place', and be null otherwise.")
    if k.owed and (k.exchange != LAY_AGAIN or k.phase < Phase.PLAY):
        raise KortspillError("The view's 'owed' needs the house rule exchange = 'lay-again', and a draw before it.")
    if k.seat == k.turn and k.owed > hand_in_turn(s).jokers:
        raise KortspillError("The view's 'owed' is more than the jokers in the hand.")
    is_shouting = k.phase == Phase.BUY and k.buying_priority == FASTEST
    if (not is_shouting and np.count_nonzero(k.request) != (k.phase == Phase.CONSENT)) or k.request[k.turn]:
        raise KortspillError("The view's 'request' is for one seat out of turn, and only in the phase 'consent'.")


def _restore_actor(k: RummyKnowledge, s: RummyState) -> None:
    if k.phase < Phase.PLAY and k.turns:
        s.passed[(k.turn - 1) % k.players] = True
    if k.phase not in (Phase.BUY, Phase.CONSENT):
        if k.to_move != (k.seat == k.turn):
            raise KortspillError("In this 'phase' the seat in 'turn' moves, and the view's 'to_move' says otherwise.")
        return
    for buyer in np.flatnonzero(k.request).tolist():
        if not (k.request[buyer] <= most_bought(k) and buying.can_buy(s, buyer, k.request[buyer])):
            raise KortspillError(f"Seat {buyer} could not buy the cards of the view's 'request'.")
    # A view by hand need not list the answers of those who were asked before the viewer.
    while (seat := buying.next_offer(s) if k.phase == Phase.BUY else buying.next_to_consent(s)) not in (NONE, k.seat):
        if not k.to_move:
            break
        (s.passed if k.phase == Phase.BUY else s.consented)[seat] = True
    if seat == NONE:
        who = "the viewer would not be asked" if k.to_move else "nobody is left to ask"
        raise KortspillError(f"The view's 'phase' is {Phase(k.phase).name.lower()!r}, but {who}. Is 'turn' right?")
    if seat == k.seat and not k.to_move:
        raise KortspillError("The viewer is the one to be asked, so the view needs 'to_move': true.")
    s.actor = seat
