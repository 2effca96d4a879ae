"""The whole server as one ASGI application: the guard, the API, its docs and the page."""

import logging
import mimetypes
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

from kortspill.agents.external.faults import BotError
from kortspill.common.errors import KortspillError, quote
from kortspill.server.guard import Access, Guard, refusal, subject
from kortspill.server.roster import Roster
from kortspill.server.routes import Routes

PAGE = Path(__file__).with_name("page")


def make_app(roster: Roster, access: Access) -> ASGIApp:
    app = FastAPIOffline(
        title="kortspill",
        summary="Card-game opponents over HTTP: a move for a view of your own, or a hosted table.",
        version=version("kortspill"),
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.include_router(Routes(roster).router())
    app.exception_handler(KortspillError)(_refuse)
    app.exception_handler(BotError)(_blame_bot)
    app.exception_handler(RequestValidationError)(_refuse_fields)
    app.exception_handler(Exception)(_apologise)
    app.get("/", include_in_schema=False)(_index)
    # Windows may have .js down as plain text, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    # An editable install links each file.
    app.mount("/page", StaticFiles(directory=PAGE, follow_symlink=True))
    shared = CORSMiddleware(app, list(access.origins), ("GET", "POST", "DELETE"), ("authorization",))
    return Guard(shared if access.origins else app, access)


async def _index() -> Response:
    return FileResponse(PAGE / "index.html")


async def _refuse(request: Request, error: KortspillError) -> Response:
    return refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))


async def _refuse_fields(request: Request, error: RequestValidationError) -> Response:
    # A misspelt field also leaves one missing, and the misspelling is the cause.
    problem = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
    if len(problem["loc"]) == 1:
        reason = f"{subject(request)} must be a JSON object."
    elif problem["type"] == "extra_forbidden":
        reason = f"The request has an unknown field {quote(problem['loc'][1])}. /docs lists the fields."
    elif problem["type"] == "missing":
        reason = f"The request has no {problem['loc'][1]!r}."
    else:
        reason = f"In the request's {problem['loc'][1]!r}: {problem['msg']}, not {quote(problem['input'])}."
    return refusal(HTTPStatus.UNPROCESSABLE_ENTITY, reason)


async def _blame_bot(request: Request, error: BotError) -> Response:
    # The error shows the bot's cards.
    logging.getLogger("uvicorn.error").error(error)
    return refusal(HTTPStatus.BAD_GATEWAY, "A bot failed, and nothing was played. The server's log has the cause.")


async def _apologise(request: Request, error: Exception) -> Response:
    return refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "The server failed and played nothing. Its log has the cause.")
