"""Large requests take turns, away from the event loop.

A client chooses how much there is to parse, check and send. So a large request's body first goes to
a file, at any pace. In its turn it is answered in a thread, into another file, and the client
reads that at its own pace. Memory is thus bounded by the turns, and not by the clients.
"""

import re
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

import anyio
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kljuc.documents.json_shape import check_json_shape
from kljuc.errors import TooLargeError
from kljuc.server.api.problems import problem_of, respond

IN_TURN = "kljuc.in_turn"  # in the scope of a request that has a thread and a loop of its own

_SMALL = 20_000  # bytes, for which a hop to another thread would cost more than the work
_CHUNK, _IN_MEMORY = 1 << 18, 1 << 20  # bytes
# How many at once. An upload can take minutes, and should keep no other kind waiting.
_LANES = {"uploads": 1, "bodies": 2, "replies": 1}
_LONG_REPLY = re.compile(r"/(?:corpora/[^/]+/documents|(?:vocabularies|evaluations|feedback)/.+)")


class InTurns:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._lanes = {name: anyio.CapacityLimiter(turns) for name, turns in _LANES.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not (lane := _lane(scope)):
            return await self._app(scope, receive, send)
        with SpooledTemporaryFile(_IN_MEMORY) as body, SpooledTemporaryFile(_IN_MEMORY) as reply:
            more = True
            while more:
                if (message := await receive())["type"] != "http.request":
                    return None  # the client has gone
                body.write(message.get("body", b""))
                more = message.get("more_body", False)
            scope[IN_TURN] = True
            answer = partial(anyio.run, self._answer, scope, body, reply)
            await send(await anyio.to_thread.run_sync(answer, limiter=self._lanes[lane]))
            reply.seek(0)
            while chunk := reply.read(_CHUNK):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            return await send({"type": "http.response.body"})

    async def _answer(self, scope: Scope, body: IO[bytes], reply: IO[bytes]) -> Message:
        """Returns the start of the response, whose body it writes to `reply`."""
        app, start, size = self._app, dict[str, object](), body.tell()
        sent = False

        async def receive() -> Message:
            nonlocal sent
            if sent:
                await anyio.sleep_forever()  # a streamed reply listens for the client's leaving
            chunk = body.read(_CHUNK)
            sent = body.tell() == size
            return {"type": "http.request", "body": chunk, "more_body": not sent}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
            reply.write(message.get("body", b""))

        if "json" in Headers(scope=scope).get("content-type", "json").partition(";")[0].lower():
            body.seek(0)
            try:
                check_json_shape(body.read(), "body")
            except TooLargeError as error:
                app = respond(problem_of(error))
        body.seek(0)
        await app(scope, receive, send)
        return start


def _lane(scope: Scope) -> str | None:
    headers, path = Headers(scope=scope), scope["path"]
    if scope["method"] == "GET":
        is_streamed = b"format=jsonl" in scope["query_string"] and path.startswith("/corpora")
        return "replies" if _LONG_REPLY.fullmatch(path) and not is_streamed else None
    if path in ("/corpora", "/feedback/corpus"):
        return "uploads"
    is_large = "transfer-encoding" in headers or int(headers.get("content-length", 0)) > _SMALL
    # A small file may unpack to a large text.
    return "bodies" if is_large or "multipart" in headers.get("content-type", "").lower() else None
