"""Rummy positions, set up as a person would type them."""

import numpy as np

import kortspill
from kortspill.envs.games.rummy.state import most_bought
from kortspill.envs.views.view import read_view
from tests.support.scripted import Script


def meld(text):
    """ "1: 5H joker 7H 8H" is seat 1's."""
    seat, cards = text.split(":")
    return {"seat": int(seat), "cards": cards.split()}


def typed(game, hand, rules=None, melds=(), players=4, **fields):
    view = {"game": game, "players": players, "rules": rules or {}, "seat": 0, "round_number": 1, "phase": "play"}
    view |= {"hand": hand.split(), "hand_sizes": [len(hand.split())] + [3] * (players - 1), "pile": []}
    return view | {"melds": [meld(one) for one in melds]} | fields


class RummyScript(Script):
    """Seat 0 is in turn. `pile` and `stock` name the uppermost card first."""

    def __init__(self, game, hands, rules=None, melds=(), pile="", stock="", **fields):
        super().__init__(game, len(hands), rules)
        hands = [hand.split() for hand in hands]
        shown = most_bought(self.s) + 1
        fields = {"hand_sizes": list(map(len, hands)), "known_cards": hands, "dealer": len(hands) - 1, **fields}
        fields |= {"pile": pile.split()[:shown], "discards": pile.split()[shown:]}
        self.tables.states[:] = read_view(
            typed(game, " ".join(hands[0]), rules, melds, len(hands), **fields)
        ).tables.states
        s, drawn = self.s, self.numbers(stock)
        s.known_cards[:] = 0
        s.pile_cards[: s.pile_size] = self.numbers(pile)[::-1]
        rest = np.bincount(s.stock[: s.stock_size], minlength=53) - np.bincount(np.array(drawn, int), minlength=53)
        s.stock[: s.stock_size] = [*np.repeat(np.arange(53), rest), *reversed(drawn)]
        self.sync()

    def leave_in_stock(self, count):
        """The other cards leave the game."""
        self.s.stock[:count] = self.s.stock[self.s.stock_size - count : self.s.stock_size].copy()
        self.s.stock_size = count
        return self.sync()

    def held(self, seat):
        return sorted(self.view(seat)["hand"])

    @property
    def melds(self):
        return [" ".join(one["cards"]) for one in self["melds"]]

    def legal_like(self, word):
        return {move for move in self.legal if move.split()[0] == word}

    def refusal(self, move):
        try:
            self.play(move)
        except kortspill.IllegalMoveError as error:
            return str(error)
        raise AssertionError(f"{move} is legal")
