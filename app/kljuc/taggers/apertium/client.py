"""A client for APy that trusts no reply."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator

import httpx

from kljuc.errors import UnavailableError
from kljuc.taggers.apertium.stream import Unit, escape, parse

ALL_READINGS, ONE_READING = "hbs|all", "hbs|tag"  # the modes in deploy/apertium

# Bytes in a request. APy cuts one of 4,096 short, and still answers 200. With more than two users
# it splits one at 1,000 characters, which changes the readings that depend on their context.
CHUNKS = {ALL_READINGS: 3_500, ONE_READING: 990}
_AT_ONCE = 2  # requests; more would only wait in APy, and use up their time there
_ATTEMPTS = 3
_PROBE_EVERY = 1.0  # seconds

log = logging.getLogger(__name__)


class Apy:
    """After a failure, calls are refused at once until a probe in the background succeeds."""

    def __init__(self, url: str, timeout: float) -> None:
        self._http = httpx.Client(base_url=url, timeout=timeout, trust_env=False)
        self._down = threading.Lock()  # held for as long as it is down
        self._turns = threading.BoundedSemaphore(_AT_ONCE)

    def analyse(self, pieces: Iterable[str], mode: str) -> list[Unit]:
        """No piece is split between two requests."""
        if self._down.locked():
            raise UnavailableError("tagger: Apertium is down")
        try:
            return [
                unit
                for chunk in chunks(pieces, CHUNKS[mode])
                for unit in self._request(chunk, mode)
            ]
        except UnavailableError as error:
            if self._down.acquire(blocking=False):
                log.warning("%s", error)
                threading.Thread(target=self._probe, args=[mode], daemon=True).start()
            raise

    def close(self) -> None:
        self._http.close()

    def _request(self, chunk: str, mode: str) -> list[Unit]:
        # Without the final newline, the last words can vanish.
        form = {"langpair": mode, "deformat": "False", "q": escape(chunk) + "\n"}
        for _ in range(_ATTEMPTS):
            try:
                reply = self._post(form)
            except httpx.TimeoutException:
                raise UnavailableError("tagger: Apertium does not answer in time") from None
            except httpx.HTTPError as error:
                cause = f"cannot be reached ({type(error).__name__})"
                continue
            units, spelt = parse(reply.content.decode(errors="replace"))
            if reply.is_success and "".join(spelt.split()) == "".join(chunk.split()):
                return units
            cause = f"gave a reply that does not spell its input (status {reply.status_code})"
        raise UnavailableError(f"tagger: Apertium {cause}")

    def _post(self, form: dict[str, str]) -> httpx.Response:
        is_probe = self._down.locked()
        with self._turns:
            if self._down.locked() and not is_probe:  # it failed while this one waited
                raise UnavailableError("tagger: Apertium is down")
            return self._http.post("/translateRaw", data=form)

    def _probe(self, mode: str) -> None:
        while not self._http.is_closed:
            time.sleep(_PROBE_EVERY)
            try:
                self._request("zakon", mode)
            except UnavailableError, RuntimeError:  # the latter, if closed meanwhile
                continue
            log.warning("tagger: Apertium answers again")
            self._down.release()
            return


def chunks(pieces: Iterable[str], most_bytes: int) -> Iterator[str]:
    """The pieces, joined by spaces for as long as they fit."""
    chunk: list[str] = []
    size = 0
    for piece in pieces:
        length = len(escape(piece).encode()) + 1
        if chunk and size + length > most_bytes:
            yield " ".join(chunk)
            chunk, size = [], 0
        chunk.append(piece)
        size += length
    if chunk:
        yield " ".join(chunk)
