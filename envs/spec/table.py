"""The records that each game extends.

A game declares three: its `Table`, which everyone sees, and on top of that its `State`, which holds
everything, and its `Knowledge`, which holds what one seat knows. Views, features and bots are given
only a `Knowledge`.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar

import numpy as np

from kortspill.envs.spec.fields import MAX_CARDS, MAX_SEATS, Cards, Flag, Number, Seat, Shown, Vocabulary
from kortspill.envs.spec.options import Options
from kortspill.envs.spec.records import Floats, Ints, Record, Stored

SLIP_KINDS = 4


class Table(Record):
    """The part of a game that every seat sees. Both its `State` and its `Knowledge` extend it."""

    vocabularies: ClassVar[Mapping[str, Vocabulary]] = {"cards": Vocabulary(())}

    rules: Options
    players: int
    hand_sizes: Annotated[Ints, Shown(Number(MAX_CARDS), "How many cards each seat holds.", by_seat=True)]
    turn: Annotated[int, Shown(Seat(), "Whose turn it is. Left out: the viewer's.", default=None)]
    dealer: Annotated[int, Shown(Seat(), "Who dealt.", default=0)]
    turns: Annotated[int, Shown(Number(), "Turns played in this deal.", default=0)]
    deals: Annotated[int, Shown(Number(), "Deals finished before this one.", default=0)]
    over: Annotated[bool, Shown(Flag(), "Whether the game has ended.", default=False)]
    capped: Annotated[bool, Shown(Flag(), "Whether a cap has stopped a deal or the match.", default=False)]
    places: Annotated[Ints, Shown(Number(MAX_SEATS), "At the end: how many seats did better.", by_seat=True, default=0)]


class State(Table):
    """All of a game, hidden cards included. The rules change it, and no bot is given it."""

    # Where `emit` writes, or 0 while events are off. Only the engine sets it.
    event_log: Annotated[int, Stored((), np.int64, bookkeeping=True)]
    # Who moves now. It is `turn`, unless another seat has a private offer.
    actor: int
    # See `Game.shapes_rewards`.
    training_rewards: Annotated[Floats, Stored((MAX_SEATS,), np.float32, bookkeeping=True)]
    earlier_turns: int  # in the deals before this one
    # Two words of the seed, the table's number and the game's number at that table.
    origin: Annotated[Ints, Stored((4,), np.int64, bookkeeping=True)]
    rng: Annotated[Ints, Stored((4,), np.int64, alias="dice", bookkeeping=True)]
    # Bots have a generator of their own, so that a change of bot leaves the cards as they were.
    bot_rng: Annotated[Ints, Stored((4,), np.int64, alias="bot_dice", bookkeeping=True)]
    if TYPE_CHECKING:
        dice: Ints
        bot_dice: Ints

    # From here on: table manners, which rules reach through `slips`, `slowest` and the like.
    slip: Annotated[Floats, Stored((MAX_SEATS,), np.float64, bookkeeping=True)]
    reaction: Annotated[Floats, Stored((MAX_SEATS,), np.float64, bookkeeping=True)]
    people: int  # a bit for each seat whose manners a frontend reports
    reported: Annotated[Ints, Stored((MAX_SEATS, SLIP_KINDS), np.int16, bookkeeping=True)]
    unnoticed: Annotated[Ints, Stored((MAX_SEATS, SLIP_KINDS), np.int16)]


class Knowledge(Table):
    """What one seat knows. Views, features and bots are made from it alone."""

    seat: Annotated[int, Shown(Seat(), "The viewer, counted from 0. Play to the left goes up.")]
    hand: Annotated[Ints, Shown(Cards(), "The viewer's cards.", of="cards")]
    to_move: Annotated[bool, Shown(Flag(), "Whether the viewer moves now. Left out: in its own turn.", default=None)]
    forgotten: int  # a bit for each memory that a view left out
