"""The pieces of the open jobs, and which worker has each.

A job has a last task, which finishes it, and may have parts that come before that. Any of them may
be run twice, so a worker's claim only saves work, and need not be proof against every race.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, exists, insert, select, update

from kljuc.server.database.connection import Database
from kljuc.server.database.jobs import OPEN
from kljuc.server.database.tables import jobs, tasks, workers

_LAST = 0  # a task's number


class Task(NamedTuple):
    job: str
    number: int
    shards: list[int] | None  # of a part
    worker: str | None
    takeovers: int

    @property
    def is_part(self) -> bool:
        return self.number != _LAST


class Tasks:
    """A task's row is deleted when it is done."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def unplanned(self) -> list[str]:
        """The open jobs that have no tasks, and that no living command line runs by itself."""
        query = select(jobs.c.id).where(
            jobs.c.status.in_(OPEN),
            ~exists().where(tasks.c.job == jobs.c.id),
            ~exists().where(workers.c.id == jobs.c.holder),
        )
        with self._database.transaction() as connection:
            return list(connection.scalars(query.order_by(jobs.c.seq)))

    def plan(self, job: str, parts: Sequence[list[int]]) -> None:
        """A second plan for one job is ignored."""
        last = self._database.insert(tasks).values(job=job, number=_LAST, shards=None)
        with self._database.transaction() as connection:
            if connection.scalar(last.on_conflict_do_nothing().returning(tasks.c.job)):
                for number, shards in enumerate(parts, _LAST + 1):
                    connection.execute(insert(tasks).values(job=job, number=number, shards=shards))

    def open(self) -> list[Task]:
        """Those of the open jobs, the oldest job's first."""
        query = select(*(tasks.c[name] for name in Task._fields)).join(jobs)
        query = query.where(jobs.c.status.in_(OPEN)).order_by(jobs.c.seq, tasks.c.number)
        with self._database.transaction() as connection:
            return list(map(Task._make, connection.execute(query)))

    def claim(self, task: Task, worker: str) -> bool:
        return self._change(_row_of(task) & tasks.c.worker.is_(None), worker=worker)

    def release(self, worker: str) -> None:
        """A worker that stops hands its tasks back, which does not count against them."""
        self._change(tasks.c.worker == worker, worker=None)

    def take_from_the_dead(self) -> None:
        lost = tasks.c.worker.is_not(None) & ~exists().where(workers.c.id == tasks.c.worker)
        self._change(lost, worker=None, takeovers=tasks.c.takeovers + 1)

    def done(self, task: Task) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(tasks).where(_row_of(task)))

    def _change(self, which: ColumnElement[bool], **values: Any) -> bool:
        with self._database.transaction() as connection:
            return bool(connection.execute(update(tasks).where(which).values(values)).rowcount)


def _row_of(task: Task) -> ColumnElement[bool]:
    return (tasks.c.job == task.job) & (tasks.c.number == task.number)
