"""The names that a game of your own is written with. See docs/own-games.md."""

from kortspill.agents.rule_bot import best_scoring
from kortspill.envs.compiler import rule
from kortspill.envs.dice import below, shuffle, uniform
from kortspill.envs.features import Block, Form
from kortspill.envs.fields import NONE, Cards, Flag, Name, Names, Number, Seat, Shown, Vocabulary
from kortspill.envs.flow import begin_deal, copy, fill, finish, seat_after
from kortspill.envs.game import Game, Mask
from kortspill.envs.options import Options
from kortspill.envs.records import Floats, Ints, Stored
from kortspill.envs.table import Knowledge, State, Table

__all__ = [
    "NONE",
    "Block",
    "Cards",
    "Flag",
    "Floats",
    "Form",
    "Game",
    "Ints",
    "Knowledge",
    "Mask",
    "Name",
    "Names",
    "Number",
    "Options",
    "Seat",
    "Shown",
    "State",
    "Stored",
    "Table",
    "Vocabulary",
    "begin_deal",
    "below",
    "best_scoring",
    "copy",
    "fill",
    "finish",
    "rule",
    "seat_after",
    "shuffle",
    "uniform",
]
