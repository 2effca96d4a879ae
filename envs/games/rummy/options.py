"""The house rules of contract rummy. Each of the three games is a set of defaults for them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field, field_validator

from kortspill.envs.games.rummy.cards import JOKER, LONGEST_RUN
from kortspill.envs.games.rummy.contract import MOST_MELDS, SET_LENGTH
from kortspill.envs.games.rummy.moves import LARGEST_BUY
from kortspill.envs.rulekit import CARD_COUNT, SUIT_COUNT
from kortspill.envs.spec import Chance, KortspillError, Options, quote

MOST_ROUNDS = 16
MOST_JOKERS = 12
MOST_DEALT = 20
MOST_HELD = 40
MOST_MELDS_AT_ONCE = 3
CONTRACT = re.compile(r"(?P<melds>[SR]+)(?P<length>[0-9]{1,2})?(?P<at_once>!)?")

Rank = Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "joker"]
MaskName = Literal["assisted", "full"]
JokerLimit = Literal["any", "half"]
Exchange = Literal["none", "to-hand", "lay-again"]
Priority = Literal["left", "right", "fewest-buys"]
Dealt = Annotated[int, Field(ge=5, le=MOST_DEALT)]
Jokers = Annotated[int, Field(ge=0, le=MOST_JOKERS)]
Points = Annotated[int, Field(ge=0, le=1000)]


class Round(NamedTuple):
    """In the order of a row of the state's `schedule`."""

    sets: int
    runs: int
    run_length: int
    at_once: bool
    dealt: int

    @property
    def size(self) -> int:
        return self.sets * SET_LENGTH + self.runs * self.run_length


def point_table(ace: int, joker: int, number: int | None = None) -> dict[Any, int]:
    """Number cards count their face, unless `number` is given."""
    numbers = {str(face): number or face for face in range(2, 11)}
    return {**numbers, "J": 10, "Q": 10, "K": 10, "A": ace, "joker": joker}


class RummyOptions(Options):
    """With Liverpool's defaults."""

    mask: MaskName = Field("assisted", examples=["full"])
    """With `full`, a player may also build melds card by card, and choose where a card is laid off."""
    rounds: list[Annotated[int, Field(ge=1, le=MOST_ROUNDS)]] = Field([], examples=[[1, 2], [3], [2, 4]])
    """The rounds to play, by their number in `contracts`. With none listed, all are played."""
    contracts: list[str] = Field(
        ["SS", "SR", "RR", "SSS", "SRR", "SSR", "SSRR"],
        examples=[["SR", "S", "R7", "SR!"], ["RRS3", "SSSS", "R!", "RR5"]],
    )
    """One for each round, up to 16: an S for each set and an R for each run, up to four in all. A number after
    them is the least length of that round's runs, as in `R7`. A last `!` means that the whole hand must be laid
    at once, in up to three melds."""
    hand_size: Dealt | list[Dealt] = Field(10, examples=[12, [7, 20], 5])
    """Cards dealt. A list goes by round, and its last number also holds for later ones."""
    run_length: Literal[3, 4] = 4
    """The least length of a run."""
    jokers: Jokers | Literal["two-a-pack"] = Field("two-a-pack", examples=[12, 0, 5])
    """Jokers in all."""
    wild_twos: bool = False
    """Twos are jokers too, and never natural cards. They keep their own `points`."""
    joker_limit: JokerLimit = "any"
    """With `half`, a meld never holds more jokers than natural cards. With `any`, a set needs two natural cards
    and a run three, or two where runs of three are allowed."""
    exchange: Exchange = "none"
    """Whether a joker in a run can be had for the card that it stands for. `to-hand` is for a player who is down.
    `lay-again` also serves to go down, but the joker must be laid at once."""
    max_buy: int = Field(1, ge=1, le=LARGEST_BUY)
    """The most discards in one buy. Above 1, the player in turn may buy too."""
    consent: bool = False
    """Each player between the discarder and a buyer must consent, or else buy those cards."""
    buy_limit: int = Field(20, ge=0, le=20, examples=[3, 1, 0])
    """Buys for each player in a round. A hand has no room for 20."""
    buying_priority: Priority = "left"
    """Who is asked first: the nearest to the left or right of the player in turn, or who has bought least often."""
    points: dict[Rank, Points] = Field(point_table(ace=15, joker=20), examples=[{"2": 300, "A": 1, "joker": 0}])
    """What a card left in the hand costs. Ranks that you leave out keep their value."""
    liverpool_call: bool = False
    """Whoever discards a card that fits a meld on the table takes it back, with a penalty card."""
    cut_chance: Chance = 0.0
    """The chance that the player who cuts, on the dealer's right, cuts exactly and gets -50."""

    @field_validator("points", mode="before")
    @classmethod
    def _fill_in_points(cls, value: Any) -> Any:
        if not isinstance(value, Mapping):
            return value
        given = {str(rank).upper().replace("JOKER", "joker"): points for rank, points in value.items()}
        return cls.model_fields["points"].default | given

    @field_validator("contracts", mode="before")
    @classmethod
    def _tidy_contracts(cls, value: Any) -> Any:
        value = [value] if isinstance(value, str) else value
        if not isinstance(value, list | tuple):
            return value
        return ["".join(one.upper().split()) if isinstance(one, str) else one for one in value]

    @field_validator("rounds", mode="before")
    @classmethod
    def _read_one_round(cls, value: Any) -> Any:
        return [value] if type(value) is int else value

    def packs(self, players: int) -> int:
        return 2

    def joker_count(self, players: int) -> int:
        return 2 * self.packs(players) if isinstance(self.jokers, str) else self.jokers

    def schedule(self) -> dict[int, Round]:
        """The rounds that are played, by number."""
        dealt = self.hand_size if isinstance(self.hand_size, list) else [self.hand_size]
        rounds = {
            number: self._read_contract(text, dealt[min(number, len(dealt)) - 1])
            for number, text in enumerate(self.contracts, 1)
        }
        return {number: rounds[number] for number in self.rounds} or rounds

    prepared: ClassVar[tuple[str, ...]] = (*Options.prepared, "pack", "cut_chance", "schedule")
    neutral: ClassVar[tuple[str, ...]] = (*Options.neutral, "mask", "rounds", "cut_chance")

    @property
    def offers_by_hand_moves(self) -> bool:
        return self.mask == "full"

    def prepare(self, s: Any, players: int) -> None:
        super().prepare(s, players)
        s.pack[:], s.pack[JOKER] = self.packs(players), self.joker_count(players)
        s.cut_chance[0] = self.cut_chance
        for number, terms in self.schedule().items():
            s.schedule[number] = terms

    def check(self, players: int) -> None:
        super().check(players)
        count = len(self.contracts)
        if not 1 <= count <= MOST_ROUNDS:
            raise KortspillError(f"The house rule 'contracts' must list from 1 to {MOST_ROUNDS} rounds, not {count}.")
        if self.rounds != sorted(set(self.rounds)) or max(self.rounds, default=0) > count:
            raise KortspillError(
                f"The house rule 'rounds' must list numbers from 1 to {count} in rising order, not "
                f"{quote(self.rounds)}. To change the order, give 'contracts'."
            )
        is_own_list = isinstance(self.hand_size, list) and self.hand_size != type(self)().hand_size
        if is_own_list and isinstance(self.hand_size, list) and not 1 <= len(self.hand_size) <= count:
            raise KortspillError(
                f"The house rule 'hand_size' lists {len(self.hand_size)} rounds, but there are {count}."
            )
        for number, terms in self.schedule().items():
            if reason := self._obstacle(terms, players):
                raise KortspillError(
                    f"Under these house rules the contract of round {number}, {self.contracts[number - 1]}, "
                    f"cannot be met: {reason}."
                )

    def _read_contract(self, text: str, dealt: int) -> Round:
        parts = CONTRACT.fullmatch(text)
        if not parts or (parts["length"] and "R" not in text):
            reason = "is none. Write S for each set and R for each run, as in SSR, R7 or RRR!"
        elif len(parts["melds"]) > (MOST_MELDS_AT_ONCE if parts["at_once"] else MOST_MELDS):
            reason = f"has too many melds. The limit is {MOST_MELDS}, or {MOST_MELDS_AT_ONCE} with a '!'."
        elif not 3 <= (length := int(parts["length"] or self.run_length)) <= LONGEST_RUN:
            reason = f"cannot be met: a run has from 3 to {LONGEST_RUN} cards."
        else:
            return Round(text.count("S"), text.count("R"), length, bool(parts["at_once"]), dealt)
        raise KortspillError(f"In the house rule 'contracts', {quote(text)} {reason}")

    def _obstacle(self, terms: Round, players: int) -> str | None:
        packs, jokers = self.packs(players), self.joker_count(players)
        loose = packs * CARD_COUNT + jokers - players * terms.dealt
        # The most that one buy adds to a hand, which is always even.
        per_buy = 2 * self.max_buy if players > 2 else 2 * (self.max_buy - 1)
        to_buy = max(0, terms.size - terms.dealt - 1)
        to_buy += to_buy % 2
        held = terms.dealt + 1 + to_buy
        needs = f"it needs {terms.size} cards, and a player has {terms.dealt + 1} after drawing"
        if to_buy and not per_buy:
            return f"{needs}, and two players never get to buy each other's discards unless 'max_buy' is above 1"
        if to_buy > per_buy * self.buy_limit:
            return f"{needs}, and 'buy_limit' lets them buy only {per_buy * self.buy_limit} more"
        if held > MOST_HELD:
            return f"it takes a hand of {held} cards, and the limit is {MOST_HELD}"
        if loose < to_buy + 2:
            return f"{players} hands of {terms.dealt} leave too few cards to draw and buy"
        wilds = jokers + self.wild_twos * packs * SUIT_COUNT
        if self.joker_limit == "half":
            wilds = min(wilds, terms.sets * packs * SUIT_COUNT)
        room = terms.runs * LONGEST_RUN + terms.sets * packs * SUIT_COUNT + wilds * bool(terms.sets)
        if terms.at_once and held > room:
            return f"a hand of {held} cards must be laid at once, and its melds hold at most {room}"
        return None
