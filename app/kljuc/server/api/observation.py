"""Request ids, one log line per request, and metrics. None of them holds a user's text."""

import logging
import re
import secrets
import time

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kljuc.server.api.problems import problem, respond

_USABLE_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE")
_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.1, 0.5, 2, 10)

log = logging.getLogger("kljuc.requests")


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "kljuc_requests", "Requests", ["method", "route", "status"], registry=registry
        )
        self.seconds = Histogram(
            "kljuc_request_seconds",
            "Time to answer",
            ["route"],
            registry=registry,
            buckets=_SECONDS,
        )
        self.fallbacks = Counter(
            "kljuc_tagger_fallbacks",
            "Texts given to builtin because Apertium was down",
            registry=registry,
        )


class Observe:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = Headers(scope=scope).get("x-request-id", "")
        request = given if _USABLE_ID.fullmatch(given) else secrets.token_hex(8)
        started, status = time.perf_counter(), 0

        async def stamped(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                added = [
                    (b"x-request-id", request.encode()),
                    (b"x-content-type-options", b"nosniff"),
                ]
                message["headers"] = [*message["headers"], *added]
            await send(message)

        try:
            await self._app(scope, receive, stamped)
        except Exception:
            log.exception("the request failed", extra={"fields": {"request": request}})
            if not status:
                detail = f"the service failed; its log has the cause under request {request}"
                await respond(problem(500, detail))(scope, receive, stamped)
        # The route's pattern, since a path or a method is whatever the client typed.
        route, seconds = getattr(scope.get("route"), "path", "other"), time.perf_counter() - started
        method = scope["method"] if scope["method"] in _METHODS else "other"
        self._metrics.requests.labels(method, route, status).inc()
        self._metrics.seconds.labels(route).observe(seconds)
        fields = {"request": request, "method": method, "route": route, "status": status}
        log.info("answered", extra={"fields": fields | {"ms": round(1000 * seconds, 1)}})
        return None
