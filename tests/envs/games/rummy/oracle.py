"""Contract rummy by brute force, on card names. It shares nothing with the solver."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
ORDER = ["A", *RANKS]
NATURALS = [rank + suit for suit in "CDHS" for rank in RANKS]


@dataclass(frozen=True)
class Terms:
    sets: int
    runs: int
    run_length: int = 4
    half: bool = True
    wild_twos: bool = False
    at_once: bool = False
    one: bool = False  # one joker in a meld, whatever `half` says
    last_discard: bool = False
    exchange: str = "none"

    @property
    def rules(self):
        contract = self.kinds + str(self.run_length) * bool(self.runs) + "!" * self.at_once
        limit = "one" if self.one else "half" if self.half else "any"
        rules = {"contracts": [contract], "joker_limit": limit, "wild_twos": self.wild_twos, "exchange": self.exchange}
        return rules | {"last_discard": self.last_discard, "jokers": 12, "hand_size": 5}

    @property
    def kinds(self):
        return "R" * self.runs + "S" * self.sets

    def is_wild(self, card):
        return card == "joker" or (self.wild_twos and card[0] == "2")

    def least(self, kind):
        return 3 if kind == "S" else self.run_length

    def allows(self, kind, length, naturals):
        if length < self.least(kind):
            return False
        if self.one:
            return length - naturals <= 1
        return naturals >= (length - naturals if self.half else 2 if self.least(kind) == 3 else 3)

    def split(self, hand):
        return tuple(sorted(card for card in hand if not self.is_wild(card))), sum(map(self.is_wild, hand))


def stretches(lengths):
    return [
        tuple(rank + suit for rank in ORDER[start : start + length])
        for length in lengths
        for suit in "CDHS"
        for start in range(15 - length)
    ]


def less(naturals, cards):
    return tuple(sorted((Counter(naturals) - Counter(cards)).elements()))


def is_meld(terms, kind, cards):
    naturals = [card for card in cards if not terms.is_wild(card)]
    if kind == "S":
        is_in_order = len({card[:-1] for card in naturals}) == 1
    else:
        fitting = (zip(cards, places, strict=True) for places in stretches([len(cards)]))
        is_in_order = len(cards) < 14 and any(all(terms.is_wild(a) or a == b for a, b in pairs) for pairs in fitting)
    return is_in_order and terms.allows(kind, len(cards), len(naturals))


def _choices(terms, kind, naturals, most_gaps):
    """Each (rank or places, length, natural cards from the hand) for one meld."""
    if kind == "S":
        for rank in (rank for rank in RANKS if not terms.is_wild(rank)):
            held = [card for card in naturals if card[:-1] == rank]
            for cards in {cards for size in range(len(held) + 1) for cards in combinations(held, size)}:
                yield from ((rank, size, cards) for size in range(max(3, len(cards)), len(cards) + most_gaps + 1))
    else:
        for places in stretches(range(terms.run_length, 14)):
            held = [card for card in places if card in naturals]
            for size in range(max(0, len(places) - most_gaps), len(held) + 1):
                yield from ((places, len(places), cards) for cards in combinations(held, size))


def ways_to_lay(terms, hand):
    """Each way as its melds, and the natural cards and jokers that are left."""

    def ways(kinds, naturals, jokers, earlier):
        if not kinds:
            is_empty = not (naturals or jokers)
            if is_empty if terms.at_once else not (is_empty and terms.last_discard):
                yield earlier, naturals, jokers
            return
        for meld in _choices(terms, kinds[0], naturals, jokers):
            name, length, cards = meld
            is_repeat = kinds[0] == "S" and any(name == other[0] for other in earlier)
            if terms.allows(kinds[0], length, len(cards)) and not is_repeat:
                yield from ways(kinds[1:], less(naturals, cards), jokers - length + len(cards), (*earlier, meld))

    return ways(terms.kinds, *terms.split(hand), ())


def cards_short(terms, hand):
    @cache
    def short(kinds, naturals, jokers, ranks):
        if not kinds:
            return 0
        kind, costs, tried = kinds[0], [], set()
        for name, length, cards in _choices(terms, kind, naturals, jokers + terms.least(kind)):
            if name not in ranks and (kind == "S" or (length, cards) not in tried):
                tried.add((length, cards))
                for spent in range(min(jokers, length - len(cards)) + 1):
                    if terms.allows(kind, length, length - spent) and length - len(cards) - spent <= terms.least(kind):
                        taken = ranks | {name} if kind == "S" else ranks
                        costs.append(
                            length - len(cards) - spent + short(kinds[1:], less(naturals, cards), jokers - spent, taken)
                        )
        return min(costs)

    return short(terms.kinds, *terms.split(hand), frozenset())


def gaps(terms, naturals):
    """The fewest places of the shortest melds that these cards leave open."""
    fewest = 99
    for runs in combinations_with_replacement(stretches([terms.run_length]), terms.runs):
        left = less(naturals, [card for run in runs for card in run])
        in_sets = sum(min(3, count) for _, count in Counter(card[:-1] for card in left).most_common(terms.sets))
        fewest = min(fewest, terms.runs * terms.run_length + 3 * terms.sets - (len(naturals) - len(left)) - in_sets)
    return fewest


def left_after_growing(melds, naturals):
    naturals = [card for card in naturals if card[:-1] not in [name for name, _, _ in melds]]
    for places in (name for name, _, _ in melds if isinstance(name, tuple)):
        for step in (1, -1):
            while longer := [
                run
                for run in stretches([len(places) + 1])
                if len(run) < 14 and run[::step][:-1] == places[::step] and run[::step][-1] in naturals
            ]:
                places = longer[0]
                naturals.remove(places[::step][-1])
    return naturals


def _placings(terms, meld, card):
    """What a meld can become with this card. A meld is its rank or places, and its cards with `*` for a joker."""
    name, cards = meld
    if isinstance(name, str):
        grown = [(name, ("*", *cards))] if card == "*" else [(name, (*cards, name))] * (card[:-1] == name)
    else:
        longer = _longer(name)
        grown = [(run, (*cards, card)) for run in longer if run[:-1] == name and card in ("*", run[-1])]
        grown += [(run, (card, *cards)) for run in longer if run[1:] == name and card in ("*", run[0])]
    kind = "S" if isinstance(name, str) else "R"
    return [(name, cards) for name, cards in grown if terms.allows(kind, len(cards), len(cards) - cards.count("*"))]


@cache
def _longer(places):
    runs = stretches([len(places) + 1]) if len(places) < 13 else []
    return [run for run in runs if places in (run[1:], run[:-1])]


@cache
def goes_out(terms, table, hand, owed=False):
    """Whether a player who is down can, by trying each move in each order. The hand is sorted, with `*` for a joker."""
    if len(hand) <= 1 and not owed:
        return bool(hand) or not terms.last_discard
    for card in {"*"} if owed else set(hand):
        rest = less(hand, [card])
        for index, (name, cards) in enumerate(table):
            moves = [(meld, rest, False) for meld in _placings(terms, table[index], card)]
            if terms.exchange != "none" and isinstance(name, tuple) and card in name and cards[name.index(card)] == "*":
                filled = tuple(card if place == card else one for place, one in zip(name, cards, strict=True))
                moves.append(((name, filled), tuple(sorted((*rest, "*"))), terms.exchange == "lay-again"))
            if any(goes_out(terms, (*table[:index], meld, *table[index + 1 :]), *after) for meld, *after in moves):
                return True
    return False


def goes_down_and_out(terms, table, hand, owed=0):
    jokers = terms.split(hand)[1]
    for melds, naturals, left in ways_to_lay(terms, hand):
        laid = [
            (name, tuple(place if place in cards else "*" for place in name))
            if isinstance(name, tuple)
            else (name, ("*",) * (length - len(cards)) + (name,) * len(cards))
            for name, length, cards in melds
        ]
        if jokers - left >= owed and goes_out(terms, (*table, *sorted(laid, key=str)), ("*",) * left + naturals):
            return True
    return False
