"""Games that a bot plays against itself, for others to check an engine or a port against."""

import json
from collections.abc import Callable
from functools import partial
from typing import NotRequired, TypedDict

import numpy as np

from kortspill.agents.export.kit import Kit
from kortspill.agents.heuristic.bot import RuleBot
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.restraint import restrained_masks
from kortspill.envs.engine.tables import Tables
from kortspill.envs.spec import Floats, Mask
from kortspill.envs.views.view import View, write_view

FORMAT, VERSION = "kortspill-recorded-games", 1
# Whole games are recorded up to the first number of decisions. A game that passes the second is cut off.
FEWEST_DECISIONS, MOST_DECISIONS = 1000, 2000
# The share of moves that are random, so that the games also hold what the bot would avoid.
EXPLORATION = 0.1
DIGITS = 7

# From a batch of observations and masks to the probabilities of all the game's moves.
Policy = Callable[[Floats, Mask], Floats]
# Takes the share of an export that is done, and what comes next.
Report = Callable[[float, str], None]


class Decision(TypedDict):
    view: View
    allowed: NotRequired[list[str]]  # of a restrained bot: the legal moves that its mask has
    probabilities: NotRequired[dict[str, float]]  # of a trained bot
    move: str


class RecordedGame(TypedDict):
    seed: int
    places: list[int] | None  # None for a game that was cut off
    decisions: list[Decision]


def record_games(kit: Kit, policy: Policy | None) -> list[RecordedGame]:
    """The same kit gives the same games. `policy` is its network's."""
    tables, random = Tables(kit.variant, 1), np.random.default_rng(0)
    if kit.checkpoint and policy:
        decide = partial(_explore, kit.checkpoint.metadata, policy, tables, random)
    else:
        decide = partial(_follow, RuleBot(kit.bot, kit.game, 0), tables)
    games: list[RecordedGame] = []
    count = 0
    while count < FEWEST_DECISIONS:
        tables.reset(len(games))
        s, decisions = tables.states[0], list[Decision]()
        while not s.over and count < MOST_DECISIONS:
            decisions.append(decide(write_view(tables, 0, tables.actor(0))))
            tables.step(tables.rows, np.array([kit.game.moves.index[decisions[-1]["move"]]]))
            count += 1
        places = s.places[: kit.variant.players].tolist() if s.over else None
        games.append({"seed": len(games), "places": places, "decisions": decisions})
    return games


def _follow(bot: RuleBot, tables: Tables, view: View) -> Decision:
    return {"view": view, "move": tables.game.moves.names[bot.choose(tables, tables.rows)[0]]}


def _explore(bot: BotMetadata, policy: Policy, tables: Tables, random: np.random.Generator, view: View) -> Decision:
    legal, names = np.flatnonzero(tables.masks[0]), tables.game.moves.names
    masks = restrained_masks(tables, tables.rows) if bot.restrained else tables.masks
    observations = tables.observe(tables.rows, tables.actors(tables.rows), bot.layout)
    probabilities = policy(observations, masks)[0, legal].astype(np.float64)
    odds = (1 - EXPLORATION) * probabilities + EXPLORATION / len(legal)
    move = random.choice(legal, p=odds / odds.sum())
    by_name = dict(zip(view["legal"], probabilities.round(DIGITS).tolist(), strict=True))
    decision: Decision = {"view": view, "probabilities": by_name, "move": names[move]}
    if bot.restrained:
        decision["allowed"] = [names[one] for one in np.flatnonzero(masks[0])]
    return decision


def write_games(games: list[RecordedGame]) -> str:
    """JSON with a line for each decision."""
    document = {"format": FORMAT, "format_version": VERSION, "games": games}
    return json.dumps(document, separators=(",", ":")).replace('{"view":', '\n{"view":') + "\n"
