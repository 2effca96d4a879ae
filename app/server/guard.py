"""The checks that every request passes before it reaches a route."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kortspill.common.errors import KortspillError, quote
from kortspill.common.json_files import parse_json
from kortspill.server import limits
from kortspill.server.messages import to_json

POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"
# Swagger UI starts from an inline script.
DOCS_POLICY = f"{POLICY}; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'"


def refusal(status: int, reason: str) -> Response:
    return Response(to_json({"detail": reason}), status, media_type="application/json")


def _host_name(header: str) -> str | None:
    try:
        parts = urlsplit(f"//{header}")
    except ValueError:
        return None
    return parts.hostname if parts.netloc == header and "@" not in header else None


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback if _is_address(host) else host == "localhost"


def _read_origin(text: str) -> str:
    origin = text.strip().lower().removesuffix("/")
    scheme, _, host = origin.partition("://")
    if origin != "*" and not (scheme and _host_name(host)):
        raise KortspillError(f"An origin is written like http://localhost:5173, or * for all, not {quote(text)}.")
    return origin.removesuffix({"http": ":80", "https": ":443"}.get(scheme, ""))


def _read_host(text: str) -> str:
    if name := text if _is_address(text) else _host_name(text.strip()):
        return name
    raise KortspillError(f"A host is a name such as cards.example.org, not {quote(text)}.")


@dataclass(frozen=True)
class Access:
    """Who may use the server. Checking the host keeps a web page from reaching it under a name of the page's own."""

    hosts: frozenset[str] = frozenset()
    origins: frozenset[str] = frozenset()
    any_address: bool = False

    @classmethod
    def of(cls, bound_to: str, hosts: Iterable[str] = (), origins: Iterable[str] = ()) -> "Access":
        names = frozenset(map(_read_host, (bound_to, *hosts)))
        return cls(names, frozenset(map(_read_origin, origins)), not is_loopback(bound_to))

    def objection(self, headers: Headers) -> Response | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = _host_name(host) or ""
        if not (name in self.hosts or is_loopback(name) or (self.any_address and _is_address(name))):
            reason = f"The host {quote(host)} is not allowed. Start the server with --allow-host to add it."
            return refusal(HTTPStatus.BAD_REQUEST, reason)
        if origin is not None and origin.partition("://")[2] != host and not {origin, "*"} & self.origins:
            reason = f"The origin {quote(origin)} is not allowed. Start the server with --allow-origin to add it."
            return refusal(HTTPStatus.FORBIDDEN, reason)
        return None


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["content-security-policy"] = DOCS_POLICY if scope["path"] == "/docs" else POLICY
                headers["x-content-type-options"] = "nosniff"
                headers["cache-control"] = "no-store" if scope["path"].startswith("/v1/") else "no-cache"
            await send(message)

        objection = self._access.objection(Headers(scope=scope)) if scope["type"] == "http" else None
        await (objection or self._app)(scope, receive, send_with_headers)


def _holds_a_record(request: Request) -> bool:
    return bool(request.scope["path"].endswith("/v1/replay"))


def subject(request: Request) -> str:
    """What a refusal calls the body. To a person who has opened a file, it is no request."""
    return "The saved game" if _holds_a_record(request) else "The request"


class _BoundedRequest(Request):
    @property
    def _limit(self) -> int:
        return limits.RECORD_BYTES if _holds_a_record(self) else limits.BODY_BYTES

    async def body(self) -> bytes:
        if not hasattr(self, "_body"):
            try:
                async with asyncio.timeout(limits.BODY_SECONDS):
                    self._body = await self._read()
            except (TimeoutError, ClientDisconnect):
                reason = f"{subject(self)} did not arrive whole within {limits.BODY_SECONDS} seconds."
                raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, reason) from None
        return self._body

    async def _read(self) -> bytes:
        body = bytearray()
        async for chunk in self.stream():
            body += chunk
            if len(body) > self._limit:
                reason = f"{subject(self)} is larger than the limit of {self._limit // 2**20} MiB."
                raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        return bytes(body)

    async def json(self) -> Any:
        try:
            return parse_json(await self.body(), subject(self), self._limit)
        except KortspillError as error:
            raise HTTPException(HTTPStatus.UNPROCESSABLE_ENTITY, str(error)) from None


class BoundedRoute(APIRoute):
    """Reads a body within the limits, and as JSON whatever its label, since `curl -d` calls it a form."""

    def get_route_handler(self) -> Callable[[Request], Any]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def handle_bounded(request: Request) -> Response:
            MutableHeaders(scope=request.scope)["content-type"] = "application/json"
            return await handle(_BoundedRequest(request.scope, request.receive))

        return handle_bounded
