"""The bots that a request may name: those that we ship, and those that the server was started with."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kortspill.agents.bot import Bot
from kortspill.agents.loading import best_shipped, load_bot, shipped_names
from kortspill.common.errors import KortspillError, quote, unknown
from kortspill.envs.engine.registry import find_listing, working_games
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.game import Game
from kortspill.server import limits

NAME = re.compile(r"\w[\w .-]{0,39}")
# The one search that a request can name. It cannot choose the budget.
SEARCHER = "expert"
SEARCH = {f"search:{SEARCHER}": f"search@{limits.SEARCH_MILLISECONDS}ms:{SEARCHER}"}


class Roster:
    def __init__(self, entries: Iterable[str] = ()) -> None:
        """Each entry is NAME=BOT, or a BOT that is then named after its folder."""
        self.games = working_games()
        self._own: dict[Game, dict[str, Bot]] = {game: {} for game in self.games}
        self._shipped: dict[tuple[Game, str], Bot] = {}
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
            if name.casefold() in map(str.casefold, self.names(self.game(bot.game.name))):
                raise KortspillError(f"The name {name!r} is taken. Give another, as in --bot mine={source}")
            # Replies then show no path.
            bot.name = name
            self._own[bot.game][name] = bot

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
        shipped = shipped_names(game)
        return [*self._own[game], *shipped, *(SEARCH if game.has_choices and SEARCHER in shipped else ())]

    def home(self, game: Game, name: str) -> Variant | None:
        """The variant that a bot of the user's learned at."""
        return self._own[game][name].home if name in self._own[game] else None

    def find(self, game: Game, name: str | None) -> Bot:
        name = best_shipped(game) if name is None else name
        listed = {one.casefold(): one for one in self.names(game)}.get(name.casefold())
        if listed is None:
            more = "Add others with: kortspill serve --bot NAME=BOT"
            raise KortspillError(f"{unknown(f'{game.name} bot', name, self.names(game))} {more}")
        if listed in self._own[game]:
            return self._own[game][listed]
        if (game, listed) not in self._shipped:
            self._shipped[game, listed] = load_bot(SEARCH.get(listed, listed), game)
            self._shipped[game, listed].name = listed
        return self._shipped[game, listed]
