"""The house rules of contract rummy. Each of the three games is a set of defaults for them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field, ValidationInfo, field_validator

from kortspill.envs.games.rummy.moves import LARGEST_CAP
from kortspill.envs.spec import Chance, Options

MOST_ROUNDS = 16
MOST_JOKERS = 12
MOST_DEALT = 20
MOST_HELD = 40
MOST_POINTS = 1000
# "S S R" is one contract, and in a list so is "SS R". "SS SR" never is.
TWO_CONTRACTS = re.compile(r"[SR]{2} [SR]|[SR] [SR]{2}")
TWO_CONTRACTS_IN_A_LIST = re.compile(r"(SR|RS)[SR]{0,2} [SR]|[SR] [SR]{0,2}(SR|RS)")

Rank = Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "joker"]
MaskName = Literal["assisted", "full"]
JokerLimit = Literal["any", "half", "one"]
Exchange = Literal["none", "to-hand", "lay-again", "to-hand-any-time"]
Priority = Literal["left", "right", "fewest-buys", "fastest"]
Dealt = Annotated[int, Field(ge=5, le=MOST_DEALT)]
Jokers = Annotated[int, Field(ge=0, le=MOST_JOKERS)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Depth = Annotated[int, Field(ge=1, le=LARGEST_CAP)]


class Round(NamedTuple):
    """A row of the state's `schedule`."""

    sets: int
    runs: int
    run_length: int
    at_once: int
    dealt: int


SETS, RUNS, RUN_LENGTH, AT_ONCE, DEALT = range(len(Round._fields))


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
    """With `half`, a meld never holds more jokers than natural cards, and with `one` never two jokers. With `any`,
    a set needs two natural cards and a run three, or two where runs of three are allowed."""
    exchange: Exchange = "none"
    """Whether a joker in a run can be had for the card that it stands for. `to-hand` is for a player who is down.
    `lay-again` also serves to go down, but the joker must be laid at once. With `to-hand-any-time`, a player
    may exchange before going down too, and keep the joker."""
    max_buy: Depth | Literal["any"] = Field(1, examples=[3, "any", LARGEST_CAP, 1])
    """The most discards in one buy. Above 1, the player in turn may buy too. `any` is as many as the hand has room
    for."""
    buy_when_down: bool = False
    """A player who is down may still buy."""
    consent: bool = False
    """Each player between the discarder and a buyer must consent, or else buy those cards."""
    buy_limit: int = Field(20, ge=0, le=20, examples=[3, 1, 0])
    """Buys for each player in a round. A hand has no room for 20."""
    buying_priority: Priority = "left"
    """Who is asked first: the nearest to the left or right of the player in turn, or who has bought least often.
    With `fastest` all are asked, and the first to shout gets the cards, by `reaction`."""
    points: dict[Rank, Points] = Field(point_table(ace=15, joker=20), examples=[{"2": 300, "A": 1, "joker": 0}])
    """What a card left in the hand costs. Ranks that you leave out keep their value."""
    last_discard: bool = False
    """Going out needs a discard, except in a round where the whole hand is laid at once."""
    out_bonus: int = Field(0, ge=0, le=MOST_POINTS, examples=[25, MOST_POINTS])
    """Points off for going out."""
    liverpool_call: bool = False
    """Whoever discards a card that fits a meld on the table takes it back, with a penalty card."""
    cut_chance: Chance = 0.0
    """The chance that the player who cuts, on the dealer's right, cuts exactly and gets -50."""

    @field_validator("points", mode="before")
    @classmethod
    def _fill_in_points(cls, value: Any) -> Any:
        return cls.model_fields["points"].default | dict(value) if isinstance(value, Mapping) else value

    @field_validator("contracts", mode="before")
    @classmethod
    def _tidy_contracts(cls, value: Any) -> Any:
        """Spaces that may part two contracts are left in, for `Contracts` to refuse."""
        if isinstance(value, str):
            value, two_contracts = value.strip("[] ").split(","), TWO_CONTRACTS
        else:
            two_contracts = TWO_CONTRACTS_IN_A_LIST
        if not isinstance(value, list | tuple) or not all(isinstance(one, str) for one in value):
            return value
        texts = (re.sub(r"(?<![0-9])0(?=[0-9])", "", " ".join(one.upper().split())) for one in value)
        return [text if two_contracts.search(text) else text.replace(" ", "") for text in texts]

    @field_validator("rounds", "hand_size", mode="before")
    @classmethod
    def _read_numbers(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, str) and re.fullmatch(r"[0-9]+((, ?| )[0-9]+)+", value):
            return value.replace(",", " ").split()
        return [value] if info.field_name == "rounds" and type(value) is int else value

    prepared: ClassVar[tuple[str, ...]] = (*Options.prepared, "pack", "schedule")
    neutral: ClassVar[tuple[str, ...]] = (*Options.neutral, "mask", "rounds", "cut_chance")

    @property
    def offers_by_hand_moves(self) -> bool:
        return self.mask == "full"
