"""Checks that a request passes before its body is read."""

from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kljuc.api.problems import problem, respond

_READS = ("GET", "HEAD", "OPTIONS")


class OwnSiteOnly:
    """Keeps web pages from driving a service that has no key: by DNS rebinding, which shows in
    `Host`, or by a form or script on another site, which shows in `Origin`."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, {host.strip("[]") for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = scope["type"] == "http" and self._refusal(scope["method"], Headers(scope=scope))
        await (respond(problem(403, refusal)) if refusal else self._app)(scope, receive, send)

    def _refusal(self, method: str, headers: Headers) -> str:
        host = headers.get("host", "").lower()
        try:
            name, origin = urlsplit(f"//{host}").hostname, urlsplit(headers.get("origin", ""))
        except ValueError:
            return "Host or Origin: it is not an address"
        if name not in self._hosts or "@" in host:
            return "Host: it is not one of this service's names; see KLJUC_ALLOWED_HOSTS"
        other_site = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if method not in _READS and (other_site or ("origin" in headers and origin.netloc != host)):
            return "Origin: a page on another site may not write to this service"
        return ""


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
