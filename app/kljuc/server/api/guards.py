"""Checks that a request passes before its body is read."""

import asyncio
import time
from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kljuc.server.api.problems import problem, respond

_SLOWEST = 5_000  # bytes a second, over a whole body
_READING = 3  # times the patience, for which a client may pause in reading its reply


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


class _RefusedError(BaseException):
    """It passes through the framework, which would make a 400 of any `Exception` in reading."""


class BodyLimit:
    """Refuses a body by its stated length, as soon as that much of it has come, or when it stalls.
    A client that stops reading its reply is cut off too, since either holds a place."""

    def __init__(self, app: ASGIApp, limit_of: Callable[[str], int], stall_seconds: float) -> None:
        self._app, self._limit_of, self._patience = app, limit_of, stall_seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        limit, received, complete = self._limit_of(scope["path"]), 0, False
        too_large = problem(413, f"body: it has more than the limit of {limit:,} bytes")
        if int(Headers(scope=scope).get("content-length", 0)) > limit:
            return await respond(too_large)(scope, receive, send)
        started = time.monotonic()

        async def counted() -> Message:
            nonlocal received, complete
            allowed = started + self._patience + received / _SLOWEST - time.monotonic()
            try:
                async with asyncio.timeout(None if complete else min(allowed, self._patience)):
                    message = await receive()
            except TimeoutError:
                raise _RefusedError(
                    problem(408, "body: it stopped coming, or comes too slowly")
                ) from None
            received, complete = (
                received + len(message.get("body", b"")),
                not message.get("more_body"),
            )
            if received > limit:
                raise _RefusedError(too_large)
            return message

        async def timed(message: Message) -> None:
            async with asyncio.timeout(_READING * self._patience):
                await send(message)

        try:
            return await self._app(scope, counted, timed)
        except _RefusedError as refusal:
            return await respond(refusal.args[0], {"connection": "close"})(scope, receive, send)
