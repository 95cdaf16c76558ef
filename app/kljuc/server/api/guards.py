"""Checks that a request passes before its body is read."""

from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kljuc.server.api.problems import problem, respond


class OpenRequestLimit:
    """Refuses work that would only wait. Health checks and metrics are always answered."""

    def __init__(self, app: ASGIApp, limit: int) -> None:
        self._app, self._free = app, limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in ("/healthz", "/readyz", "/metrics"):
            return await self._app(scope, receive, send)
        if not self._free:
            return await respond(problem(429, "too many requests are waiting"))(
                scope, receive, send
            )
        self._free -= 1
        try:
            return await self._app(scope, receive, send)
        finally:
            self._free += 1


class BodyLimit:
    """Refuses a body by its stated length, or as soon as that much of it has come."""

    def __init__(self, app: ASGIApp, limit_of: Callable[[str], int]) -> None:
        self._app, self._limit_of = app, limit_of

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        limit, received = self._limit_of(scope["path"]), 0
        detail = f"body: it has more than the limit of {limit:,} bytes"
        if int(Headers(scope=scope).get("content-length", 0)) > limit:
            return await respond(problem(413, detail))(scope, receive, send)

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, detail)
            return message

        return await self._app(scope, counted, send)
