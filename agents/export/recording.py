"""Games that a bot plays against itself, for others to check an engine or a port against."""

import json
from collections.abc import Callable
from typing import TypedDict

import numpy as np

from kortspill.agents.neural.metadata import BotMetadata
from kortspill.envs.engine.tables import Tables
from kortspill.envs.spec.records import Floats
from kortspill.envs.views.view import View, write_view

FORMAT, VERSION = "kortspill-recorded-games", 1
# Whole games are recorded up to the first number of decisions. A game that passes the second is cut off.
FEWEST_DECISIONS, MOST_DECISIONS = 1000, 2000
# The share of moves that are random, so that the games also hold what the bot would avoid.
EXPLORATION = 0.1
DIGITS = 7

# From a batch of observations and masks, as floats, to probabilities.
Policy = Callable[[Floats, Floats], Floats]
# Takes the share of an export that is done, and what comes next.
Report = Callable[[float, str], None]


class Decision(TypedDict):
    view: View
    probabilities: dict[str, float]
    move: str


class RecordedGame(TypedDict):
    places: list[int] | None  # None for a game that was cut off
    decisions: list[Decision]


def record_games(metadata: BotMetadata, policy: Policy) -> list[RecordedGame]:
    """The same bot gives the same games."""
    tables, random = Tables(metadata.variant, 1), np.random.default_rng(0)
    games: list[RecordedGame] = []
    count = 0
    while count < FEWEST_DECISIONS:
        tables.reset(None if games else 0)
        s, decisions = tables.states[0], list[Decision]()
        while not s.over and count < MOST_DECISIONS:
            decisions.append(_decide(metadata, policy, tables, random))
            count += 1
        games.append({"places": s.places[: metadata.players].tolist() if s.over else None, "decisions": decisions})
    return games


def _decide(metadata: BotMetadata, policy: Policy, tables: Tables, random: np.random.Generator) -> Decision:
    seats, legal = tables.actors(tables.rows), np.flatnonzero(tables.masks[0])
    view = write_view(tables, 0, int(seats[0]))
    observations = tables.observe(tables.rows, seats, metadata.layout)
    probabilities = policy(observations, tables.masks.astype(np.float32))[0, legal].astype(np.float64)
    odds = (1 - EXPLORATION) * probabilities + EXPLORATION / len(legal)
    move = random.choice(legal, 1, p=odds / odds.sum())
    tables.step(tables.rows, move)
    by_name = dict(zip(view["legal"], probabilities.round(DIGITS).tolist(), strict=True))
    return {"view": view, "probabilities": by_name, "move": metadata.moves[move[0]]}


def write_games(games: list[RecordedGame]) -> str:
    """JSON with a line for each decision."""
    document = {"format": FORMAT, "format_version": VERSION, "games": games}
    return json.dumps(document, separators=(",", ":")).replace('{"view":', '\n{"view":') + "\n"
