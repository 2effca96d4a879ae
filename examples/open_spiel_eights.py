"""A Vri åtter bot plays inside OpenSpiel's own Crazy Eights, through views that are built here by hand.

    pip install open_spiel
    python examples/open_spiel_eights.py --games 200

At each of the bot's moves, the legal moves that kortspill works out from the view are checked against OpenSpiel's.
"""

import argparse
import random
from typing import Any

import pyspiel

import kortspill

SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
# By OpenSpiel's action numbers.
CARDS = [rank + suit for rank in RANKS for suit in SUITS]
DRAW, PASS, NAME_SUIT = 52, 53, 54
MOST_DRAWS = 3


class Table:
    """One deal in OpenSpiel, and notes on it. `view` shows a seat only what it may know."""

    def __init__(self, players: int, chance: random.Random) -> None:
        settings = {"players": players, "max_draw_cards": MOST_DRAWS, "reshuffle": True, "max_turns": 1000}
        self.state = pyspiel.load_game("crazy_eights", settings).new_initial_state()
        self._players, self._chance = players, chance
        self._rules = {"hand_size": 7 if players == 2 else 5, "max_draws": MOST_DRAWS}
        self._top = CARDS[self._let_chance_move()]
        self._suit, self._draws = SUITS[self._top[-1]], 0

    def view(self) -> dict[str, Any]:
        """For the seat that moves. It has neither `legal` nor any memory, which are optional."""
        seat = self.state.current_player()
        return {
            "game": "vri-atter",
            "players": self._players,
            "rules": self._rules,
            "seat": seat,
            "hand": self.hand(seat),
            "hand_sizes": [len(self.hand(other)) for other in range(self._players)],
            "top": self._top,
            "suit": self._suit,
            "draws": self._draws,
        }

    def hand(self, seat: int) -> list[str]:
        # An observation starts with two cells for each card: not held, and held.
        held = self.state.observation_tensor(seat)[1 : 2 * len(CARDS) : 2]
        return [card for card, is_held in zip(CARDS, held, strict=True) if is_held]

    def legal(self) -> dict[str, list[int]]:
        """OpenSpiel's legal moves under our names. To us an eight and its suit are one move, and to it they are two."""
        moves: dict[str, list[int]] = {}
        for action in self.state.legal_actions():
            if action in (DRAW, PASS):
                moves["draw" if action == DRAW else "pass"] = [action]
            elif CARDS[action].startswith("8"):
                moves |= {
                    f"play {CARDS[action]} {suit}": [action, NAME_SUIT + n] for n, suit in enumerate(SUITS.values())
                }
            else:
                moves[f"play {CARDS[action]}"] = [action]
        return moves

    def make(self, move: str) -> None:
        for action in self.legal()[move]:
            if not self.state.is_terminal():
                self.state.apply_action(action)
        self._let_chance_move()
        verb, *words = move.split()
        self._draws = self._draws + 1 if verb == "draw" else 0
        if verb == "play":
            self._top, self._suit = words[0], words[1] if words[1:] else SUITS[words[0][-1]]

    def _let_chance_move(self) -> int:
        """Return its last action, which at the deal is the card that starts the pile."""
        action = 0
        while self.state.is_chance_node():
            action = self._chance.choice(self.state.legal_actions())
            self.state.apply_action(action)
        return action


def play(bot: str, opponent: str, players: int, games: int) -> dict[str, int]:
    """`bot` takes each seat in turn."""
    bots = [kortspill.load_bot(name, "vri-atter", seed=0) for name in (opponent, bot)]
    chance, counts = random.Random(0), {"wins": 0, "positions": 0, "disagreements": 0}
    for game in range(games):
        table, own_seat = Table(players, chance), game % players
        while not table.state.is_terminal():
            view, legal = table.view(), list(table.legal())
            if view["seat"] == own_seat:
                counts["positions"] += 1
                counts["disagreements"] += set(kortspill.advise(view, "random").probabilities) != set(legal)
            table.make(bots[view["seat"] == own_seat].act(view | {"legal": legal}))
        counts["wins"] += not table.hand(own_seat)
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bot", default="hard")
    parser.add_argument("--opponent", default="greedy")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    counts = play(options.bot, options.opponent, options.players, options.games)
    print(f"{options.bot} won {counts['wins']} of {options.games} games against {options.opponent}.")
    print(f"The legal moves differed in {counts['disagreements']} of its {counts['positions']} positions.")
