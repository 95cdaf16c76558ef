"""Which workers are alive."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from sqlalchemy import delete, select

from kljuc.errors import KljucError
from kljuc.server.database.connection import Database
from kljuc.server.database.tables import new_id, workers
from kljuc.support.background import Background

_BEATS = 6  # that a worker must miss to be dead


class Heartbeats:
    """Each worker counts up in its row. One whose count stands still is dead, so no two
    machines' clocks are ever compared."""

    def __init__(self, database: Database, takeover_seconds: float, background: Background) -> None:
        self._database, self._patience, self._background = database, takeover_seconds, background
        self._changed: dict[str, tuple[int, float]] = {}

    @contextmanager
    def beating(self, cores: int = 0) -> Iterator[str]:
        """Be alive under a new id, with this many cores for anyone's jobs."""
        beat = partial(self._beat, worker := new_id(), cores)
        beat()
        try:
            with self._background.repeating("the heartbeat", beat, self._patience / _BEATS):
                yield worker
        finally:
            with suppress(KljucError), self._database.transaction() as connection:
                connection.execute(delete(workers).filter_by(id=worker))

    def alive(self) -> dict[str, int]:
        """The cores of each. The dead lose their rows."""
        with self._forgiving(), self._database.transaction() as connection:
            now, alive, changed = time.monotonic(), {}, {}
            for worker, beats, cores in connection.execute(select(workers)).all():
                seen, since = self._changed.get(worker, (beats, now))
                changed[worker] = (beats, since if seen == beats else now)
                if now - changed[worker][1] < self._patience:
                    alive[worker] = cores
                else:
                    connection.execute(delete(workers).filter_by(id=worker, beats=beats))
            self._changed = changed
        return alive

    def _beat(self, worker: str, cores: int) -> None:
        statement = self._database.insert(workers).values(id=worker, beats=0, cores=cores)
        more = {"beats": workers.c.beats + 1}
        with self._forgiving(), self._database.transaction() as connection:
            connection.execute(statement.on_conflict_do_update(index_elements=["id"], set_=more))

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """While the database fails nobody can beat, so everyone gets their time anew."""
        try:
            yield
        except KljucError:
            self._changed = {}
            raise
