"""The bots that a request may name: those that we ship, and those that the server was started with."""

import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from kortspill.agents.bot import Bot
from kortspill.agents.lineup import LISTED_SKILLS, line_about, weakest_first
from kortspill.agents.loading import best_shipped, has_dial, load_bot, load_shipped, shipped_names
from kortspill.agents.naming import NEWER_NAME
from kortspill.agents.neural.levels import DIAL
from kortspill.common.errors import KortspillError, quote, unknown
from kortspill.envs.engine.registry import find_listing, working_games
from kortspill.envs.spec.game import Game
from kortspill.server import limits
from kortspill.server.messages import BotEntry

NAME = re.compile(r"\w[\w .-]{0,39}")
# The one search that a request can name. It cannot choose the budget.
SEARCHER = "expert"
SEARCH = {f"search:{SEARCHER}": f"search@{limits.SEARCH_MILLISECONDS}ms:{SEARCHER}"}
OWN_LINE = "Your own bot."
MOST_KEPT_BOTS = 256

log = logging.getLogger("kortspill")


class Roster:
    def __init__(self, entries: Iterable[str] = ()) -> None:
        """Each entry is NAME=BOT, or a BOT that is then named after its folder."""
        self.games = working_games()
        self._own: dict[Game, dict[str, Bot]] = {game: {} for game in self.games}
        self._shipped = lru_cache(MOST_KEPT_BOTS)(_load_shipped)
        for entry in entries:
            name, is_named, source = (part.strip() for part in entry.partition("="))
            if not is_named or Path(entry).exists():
                name, source = Path(entry.rpartition(":")[2]).resolve().name[:40], entry
            self._add(name, source)

    def _add(self, name: str, source: str) -> None:
        if not NAME.fullmatch(name):
            raise KortspillError(
                f"{quote(name)} cannot name a bot. Write --bot NAME=BOT, with up to 40 letters and digits as the name."
            )
        for bot in self._load_for_its_games(source):
            game = self.game(bot.game.name)
            taken = [*self._own[game], *(one for one in _offered(game) if not NEWER_NAME.fullmatch(one))]
            if name.casefold() in map(str.casefold, taken):
                raise KortspillError(f"The name {name!r} is taken. Give another, as in --bot mine={source}")
            # Replies then show no path.
            bot.name = name
            self._own[bot.game][name] = bot
        if NEWER_NAME.fullmatch(name):
            log.warning(f"{name} means your own bot here, and not kortspill's. To get both, give yours another name.")

    def _load_for_its_games(self, source: str) -> list[Bot]:
        """A trained bot knows its game. Any other is offered in each game that it loads for."""
        with suppress(KortspillError):
            return [load_bot(source, None)]
        bots, errors = [], []
        for game in self.games:
            try:
                bots.append(load_bot(source, game))
            except KortspillError as error:
                errors.append(error)
        if not bots:
            raise errors[0]
        return bots

    def game(self, name: str) -> Game:
        """One that loaded at the start, so that no request imports anything."""
        name = find_listing(name).name
        for game in self.games:
            if game.name == name:
                return game
        raise KortspillError(f"The game {name} did not load when the server started. The server's log has the cause.")

    def names(self, game: Game) -> list[str]:
        own = {name.casefold() for name in self._own[game]}
        return [*self._own[game], *(name for name in _offered(game) if name not in own)]

    def entry(self, game: Game, name: str) -> BotEntry:
        own = self._own[game].get(name)
        home = own.home if own else None
        return BotEntry(
            name=name,
            description=OWN_LINE if own else line_about(name, game.has_choices),
            is_own=own is not None,
            players=home.players if home else None,
            rules=home.rules if home else None,
        )

    def find(self, game: Game, name: str | None) -> Bot:
        name = best_shipped(game) if name is None else name
        listed = {one.casefold(): one for one in self.names(game)}.get(name.casefold())
        if listed is None and name.casefold().startswith(DIAL) and has_dial(game):
            listed = name.casefold()
        if listed is None:
            more = "Add others with: kortspill serve --bot NAME=BOT"
            raise KortspillError(f"{unknown(f'{game.name} bot', name, self.names(game))} {more}")
        return self._own[game].get(listed) or self._shipped(game, listed)


def _offered(game: Game) -> list[str]:
    names = shipped_names(game)
    if game.has_choices:
        names += [*(LISTED_SKILLS if has_dial(game) else ()), *(SEARCH if SEARCHER in names else ())]
    return weakest_first(names)


def _load_shipped(game: Game, name: str) -> Bot:
    bot = load_bot(SEARCH[name], game) if name in SEARCH else load_shipped(name, game)
    bot.name = name
    return bot
