"""Scripted games: set the cards, name the moves, read the views."""

import numpy as np

import kortspill
from kortspill.envs.games.shedding.piles import shuffle_pack
from kortspill.envs.views.events import sentences
from kortspill.envs.views.view import read_view


def cards_that_can_turn_up(view, seat):
    """The cards that redeals of a view put in a seat's hand."""
    env = kortspill.batch_env(view["game"], 500, view["players"], view["rules"])
    env.set_state(read_view(view).tables.states)
    env.redeal(view["seat"], seed=0)
    return {card for row in range(500) for card in env.view(row, seat)["hand"]}


def _joined(value):
    return ",".join(value) if isinstance(value, list) else value


class Script:
    """The dealer is the last seat, so seat 0 starts."""

    def __init__(self, game, players, rules):
        self.env = kortspill.env(game, players, rules)
        self.env.reset(seed=0)
        self.tables = self.env._tables
        self.s = self.tables.states[0]
        self.s.dealer = players - 1
        self._first_event = len(self.tables.log(0))
        self.players = players
        self.cards = self.tables.game.state.vocabularies["cards"]

    def numbers(self, names):
        return [self.cards.index[name] for name in names.split()]

    def sync(self):
        self.tables.refresh(self.tables.rows)
        self.env._follow_table()
        return self

    def deal(self, rule):
        """Deal the stacked cards with this rule, and keep its events."""
        self.tables.run(0, rule, self.s)
        return self.sync()

    def play(self, *moves):
        for move in moves:
            self.env.step(self.env.action_names.index(move))
        return self

    def view(self, seat=None):
        return self.env.view(self.env.agent_selection if seat is None else f"player_{seat}")

    def events(self, seat):
        """What the seat has seen since the cards were set."""
        return self.env.events(f"player_{seat}", self._first_event)

    def seen(self, seat):
        """The same with each event as a line, such as "draw seat=1 count=2 cause=choice cards=7H,2C"."""
        return [
            " ".join([event.pop("kind"), *(f"{key}={_joined(value)}" for key, value in event.items())])
            for event in self.events(seat)
        ]

    def told(self, seat):
        log = self.tables.log(0)[self._first_event :]
        return list(sentences(self.tables.game, log, seat, "Bot {}".format))

    def hand(self, seat):
        return set(self.view(seat)["hand"])

    def __getitem__(self, field):
        return self.view()[field]

    @property
    def legal(self):
        return set(self["legal"])

    @property
    def payoffs(self):
        assert self["over"]
        return list(self.env.rewards.values())


class SheddingScript(Script):
    def stack(self, cards):
        """Gather the pack into the stock, with these cards on top, the first uppermost."""
        pack = self.tables.game.count_cards(self.s)
        shuffle_pack(self.s, pack)
        rest = pack - np.bincount(cards, minlength=len(pack))
        self.s.stock[: pack.sum()] = [*np.repeat(np.arange(len(pack)), rest), *reversed(cards)]

    def arrange(self, hands, top, stock, rest):
        """Hands of any size. The cards that are not named go to "stock", "pile" or a seat's number."""
        s, held = self.s, [self.numbers(hand) for hand in hands]
        self.stack([*(card for hand in held for card in hand), *self.numbers(top), *self.numbers(stock)])
        for seat, hand in enumerate(held):
            np.add.at(s.hands[seat], hand, 1)
        s.top = self.cards.index[top]
        s.stock_size -= 1 + sum(map(len, held))
        if rest != "stock":
            unnamed = s.stock_size - len(stock.split())
            np.add.at(s.discards if rest == "pile" else s.hands[rest], s.stock[:unnamed], 1)
            s.stock_size -= unnamed
            s.stock[: s.stock_size] = s.stock[unnamed : unnamed + s.stock_size].copy()
        s.hand_sizes[:] = s.hands.sum(axis=1)
        s.turn = s.actor = 0
