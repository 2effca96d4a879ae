"""What a game declares: records, fields, moves, events, options and feature blocks."""

from kortspill.common.errors import KortspillError, amount, quote
from kortspill.envs.spec.events import HAND, OTHER_HAND, EventKind, Events
from kortspill.envs.spec.features import Block, Form
from kortspill.envs.spec.fields import (
    MAX_SEATS,
    NO_NUMBER,
    NONE,
    Cards,
    Direction,
    Flag,
    Kind,
    Name,
    NameByName,
    Names,
    Number,
    NumberByName,
    Numbers,
    Seat,
    Shown,
    Vocabulary,
    house_rule,
    members,
    one_of,
)
from kortspill.envs.spec.game import Game, Hints, Mask
from kortspill.envs.spec.javascript import JavaScript
from kortspill.envs.spec.moves import Move, Moves
from kortspill.envs.spec.network import Builder, Layer, Sizes
from kortspill.envs.spec.options import Chance, DealCap, Options, TurnCap
from kortspill.envs.spec.records import Floats, Ints, Stored
from kortspill.envs.spec.table import Knowledge, State, Table
from kortspill.envs.spec.wording import Scene, Wording

__all__ = [
    "HAND",
    "MAX_SEATS",
    "NONE",
    "NO_NUMBER",
    "OTHER_HAND",
    "Block",
    "Builder",
    "Cards",
    "Chance",
    "DealCap",
    "Direction",
    "EventKind",
    "Events",
    "Flag",
    "Floats",
    "Form",
    "Game",
    "Hints",
    "Ints",
    "JavaScript",
    "Kind",
    "Knowledge",
    "KortspillError",
    "Layer",
    "Mask",
    "Move",
    "Moves",
    "Name",
    "NameByName",
    "Names",
    "Number",
    "NumberByName",
    "Numbers",
    "Options",
    "Scene",
    "Seat",
    "Shown",
    "Sizes",
    "State",
    "Stored",
    "Table",
    "TurnCap",
    "Vocabulary",
    "Wording",
    "amount",
    "house_rule",
    "members",
    "one_of",
    "quote",
]
