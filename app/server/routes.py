"""The routes of the API."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from kortspill.agents.advice import Advice, advise
from kortspill.agents.bot import Bot
from kortspill.agents.loading import best_shipped
from kortspill.common.errors import KortspillError
from kortspill.envs.hosting.story import retell, seat_name, tell_move
from kortspill.envs.spec.game import Game
from kortspill.envs.views.events import ONLOOKER
from kortspill.envs.views.spelling import Speller
from kortspill.envs.views.view import as_view, read_view
from kortspill.reference import game_details, game_entry
from kortspill.server import messages
from kortspill.server.guard import BoundedRoute
from kortspill.server.hint import hint
from kortspill.server.lobby import Lobby
from kortspill.server.messages import to_json
from kortspill.server.replay import replay
from kortspill.server.review import review
from kortspill.server.roster import Roster
from kortspill.server.seating import seat_bots

T = TypeVar("T")


class TableToken(HTTPBearer):
    async def __call__(self, request: HTTPConnection) -> Any:
        if bearer := await super().__call__(request):
            return bearer.credentials
        reason = "Send the table's token as the header 'Authorization: Bearer TOKEN'."
        raise HTTPException(HTTPStatus.UNAUTHORIZED, reason, {"www-authenticate": "Bearer"})


Token = Annotated[str, Depends(TableToken(auto_error=False))]


def _reply(body: bytes, status: int = HTTPStatus.OK) -> Response:
    return Response(body, status, media_type="application/json")


class Routes:
    """Each game's work runs on a thread of its own. So a table or a bot serves one request at a time, and a game
    that is being compiled holds up no other."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._lobby = Lobby()
        self._threads = {game: ThreadPoolExecutor(1, game.name) for game in roster.games}
        self._spellers = {game: Speller(game.moves.names) for game in roster.games}

    def router(self) -> APIRouter:
        refused: dict[int | str, Any] = {"4XX": {"model": messages.Refusal, "description": "Refused"}}
        router = APIRouter(prefix="/v1", route_class=BoundedRoute, responses=refused)
        router.get("/games")(self.list_games)
        router.get("/games/{game}")(self.describe_game)
        router.post("/advice", response_model=Advice)(self.advise)
        router.post("/tables", response_model=messages.OpenedTable, status_code=HTTPStatus.CREATED)(self.open_table)
        router.get("/table", response_model=messages.Update)(self.show_table)
        router.post("/table/moves", response_model=messages.Update)(self.move)
        router.post("/table/reaction", response_model=messages.Update)(self.react)
        router.post("/table/catch", response_model=messages.Update)(self.catch)
        router.get("/table/log", response_model=messages.Log)(self.show_log)
        router.get("/table/hint", response_model=Advice)(self.hint)
        router.get("/table/review", response_model=messages.Review)(self.review)
        router.delete("/table", status_code=HTTPStatus.NO_CONTENT)(self.leave_table)
        router.post("/replay", response_model=messages.Replay)(self.replay)
        return router

    async def list_games(self) -> list[messages.GameEntry]:
        """The games, with their house rules and the bots that a request may name."""
        return [
            messages.GameEntry(
                **game_entry(game),
                default_bot=best_shipped(game),
                bots=[self._roster.entry(game, name) for name in self._roster.names(game)],
            )
            for game in self._roster.games
        ]

    async def describe_game(self, game: str) -> messages.GameDetails:
        """How a game is played, the JSON Schema of its view, and its moves and events."""
        return messages.GameDetails(**game_details(self._roster.game(game)))

    async def advise(self, question: messages.Question) -> Response:
        """A bot's move for a view, for an app with rules of its own. The server keeps nothing."""
        view = as_view(question.view)
        if "game" not in view:
            raise KortspillError("The view has no 'game'.")
        game = self._roster.game(view["game"])
        return await self._answer(game, lambda: advise(self._adviser(game, question.given("bot")), read_view(view)))

    async def open_table(self, asked: messages.NewTable) -> Response:
        """Deal a game against bots. The first use of a game compiles it, which can take a minute."""
        game = self._roster.game(asked.game)
        table = await self._run(game, seat_bots, game, asked, self._roster)
        update = await self._run(game, lambda: table.update(table.session.begin(most=asked.steps)))
        opened = {"token": self._lobby.add(table), "warnings": table.warnings, **update}
        return _reply(to_json(opened), HTTPStatus.CREATED)

    async def show_table(self, token: Token) -> Response:
        """How the table stands, with no steps."""
        table = self._lobby.find(token)
        return await self._answer(table.game, lambda: table.update([]))

    async def move(self, asked: messages.Moves, token: Token) -> Response:
        """Make your move, and let the bots play on. An illegal move changes nothing."""
        table = self._lobby.find(token)
        moves = list(map(self._spellers[table.game].name, asked.moves))
        return _reply(await self._run(table.game, table.once, asked, table.play, moves, asked.slips))

    async def react(self, asked: messages.Reaction, token: Token) -> Response:
        """Answer the table's `prompt`."""
        table = self._lobby.find(token)
        return _reply(await self._run(table.game, table.once, asked, table.session.react, asked.seconds))

    async def catch(self, asked: messages.Catch, token: Token) -> Response:
        """Point out a slip that the table's `unnoticed` lists, so that the seat pays for it."""
        table = self._lobby.find(token)
        return _reply(await self._run(table.game, table.once, asked, table.session.catch, asked.seat))

    async def show_log(self, token: Token) -> Response:
        """Every step of the game so far, without the views."""
        table = self._lobby.find(token)
        return await self._answer(table.game, lambda: {"steps": table.session.log()})

    async def hint(self, token: Token, bot: str | None = None) -> Response:
        """What a bot would do with your view. Left out, `bot` is the game's `default_bot`."""
        table = self._lobby.find(token)
        return await self._answer(table.game, lambda: hint(self._adviser(table.game, bot), table.session))

    async def review(self, token: Token) -> Response:
        """Your moves in the last finished deal where `master` would have gained most. It takes a few seconds."""
        table = self._lobby.find(token)
        return await self._answer(table.game, lambda: review(table))

    async def leave_table(self, token: Token) -> None:
        """End the table."""
        self._lobby.remove(token)

    async def replay(self, record: dict[str, Any], seat: int = 0) -> Response:
        """A game record as the steps that one seat saw. The server keeps nothing."""
        return _reply(await asyncio.to_thread(self._replay, record, seat))

    async def _run(self, game: Game, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads[game], work, *arguments)

    async def _answer(self, game: Game, work: Callable[[], Any]) -> Response:
        return _reply(await self._run(game, lambda: to_json(work())))

    def _adviser(self, game: Game, name: str | None) -> Bot:
        bot = self._roster.find(game, name)
        bot.reset()
        return bot

    def _replay(self, record: dict[str, Any], seat: int) -> bytes:
        seen = replay(record, seat)
        game = self._roster.game(record["game"])
        # An older record has no events.
        has_events = game.events.are_declared and seen["steps"][0].events
        for step in seen["steps"]:
            step.told.extend([] if has_events else tell_move(step.seat, step.move, ONLOOKER, seat_name))
            for kind, told in (retell(game, event) for event in step.events):
                step.kinds.append(kind)
                step.told.extend(told)
        return to_json(seen)
