"""Setting a table as a request asks."""

from kortspill.agents.loading import variant_for
from kortspill.common.errors import KortspillError
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.hosting.session import Session
from kortspill.envs.spec.game import Game
from kortspill.server.lobby import HostedTable
from kortspill.server.messages import NewTable
from kortspill.server.roster import Roster


def seat_bots(game: Game, asked: NewTable, roster: Roster) -> HostedTable:
    names, players = asked.given("opponents"), asked.players
    if isinstance(names, list):
        if players not in (None, len(names) + 1):
            raise KortspillError(f"There are {len(names)} opponents, so 'players' is {len(names) + 1}, not {players}.")
        players = len(names) + 1
    opponents = [roster.find(game, name) for name in (names if isinstance(names, list) else [names])]
    watched = None if asked.watch is None else roster.find(game, asked.watch)
    variant, _ = variant_for(game.name, [watched, *opponents] if watched else [*opponents], players, asked.rules)
    bots = [watched, *opponents * ((variant.players - 1) // len(opponents))]
    tables = LoggedTables(variant, 1)
    tables.reset(asked.seed)
    session = Session(tables, 0, bots, manners=asked.manners)
    warnings = dict.fromkeys(warning for bot in bots if bot and (warning := bot.untrained(variant)))
    return HostedTable(session, [bot.name if bot else None for bot in bots], list(warnings))
