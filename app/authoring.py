"""The names that a game of your own is written with. See docs/own-games.md."""

from kortspill.agents.heuristic.bot import best_scoring
from kortspill.envs.jit.compiler import rule
from kortspill.envs.rulekit.flow import begin_deal, copy, fill, finish, seat_after
from kortspill.envs.rulekit.rng import below, shuffle, uniform
from kortspill.envs.spec.features import Block, Form
from kortspill.envs.spec.fields import NONE, Cards, Flag, Name, Names, Number, Seat, Shown, Vocabulary
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.spec.options import Options
from kortspill.envs.spec.records import Floats, Ints, Stored
from kortspill.envs.spec.table import Knowledge, State, Table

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
