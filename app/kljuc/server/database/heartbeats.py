"""Which workers are alive."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import delete, select

from kljuc.errors import KljucError
from kljuc.server.database.connection import Database
from kljuc.server.database.tables import new_id, workers

log = logging.getLogger(__name__)


class Heartbeats:
    """Each worker counts up in its row. One whose count stands still is dead, so no two
    machines' clocks are ever compared."""

    def __init__(self, database: Database, takeover_seconds: float) -> None:
        self._database, self._patience = database, takeover_seconds
        self._changed: dict[str, tuple[int, float]] = {}

    @contextmanager
    def beating(self) -> Iterator[str]:
        """Be alive under a new id."""
        worker, stop = new_id(), threading.Event()

        def keep_beating() -> None:
            while not stop.wait(self._patience / 6):
                try:
                    self._beat(worker)
                except KljucError as error:
                    log.warning("no heartbeat: %s", error)

        self._beat(worker)
        thread = threading.Thread(target=keep_beating, daemon=True)
        thread.start()
        try:
            yield worker
        finally:
            stop.set()
            thread.join()
            with suppress(KljucError), self._database.transaction() as connection:
                connection.execute(delete(workers).filter_by(id=worker))

    def alive(self) -> set[str]:
        changed, self._changed = self._changed, {}  # after an outage, everyone gets time anew
        with self._database.transaction() as connection:
            now, alive = time.monotonic(), set()
            for worker, beats in connection.execute(select(workers)).all():
                seen, since = changed.get(worker, (beats, now))
                self._changed[worker] = (beats, since if seen == beats else now)
                if now - self._changed[worker][1] < self._patience:
                    alive.add(worker)
                else:
                    connection.execute(delete(workers).filter_by(id=worker, beats=beats))
        return alive

    def _beat(self, worker: str) -> None:
        statement = self._database.insert(workers).values(id=worker, beats=0)
        more = {"beats": workers.c.beats + 1}
        with self._database.transaction() as connection:
            connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_=more))
