"""The record of each job, which is what users see of it."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from kljuc.errors import BusyError, ConflictError
from kljuc.server.database.connection import Database, Page
from kljuc.server.database.tables import jobs, new_id

Status = Literal["queued", "running", "succeeded", "failed", "cancelled"]
OPEN = ("queued", "running")


class Job(BaseModel):
    id: str
    kind: str
    corpus: str
    created: datetime
    status: Status
    stage: str | None
    progress: float
    result: dict[str, Any] | None
    error: str | None


class JobRecord(Job):
    """A job with what a worker needs to know."""

    parameters: dict[str, Any]


class Jobs:
    def __init__(self, database: Database, most_queued: int) -> None:
        self._database, self._most_queued = database, most_queued

    def check_room(self) -> None:
        with self._database.transaction() as connection:
            queued = connection.scalar(select(func.count()).where(jobs.c.status == "queued"))
        if (queued or 0) >= self._most_queued:
            raise BusyError(f"{queued} jobs are queued, which is the limit")

    def create(self, kind: str, corpus: str, parameters: dict[str, Any], holder: str | None) -> Job:
        self.check_room()
        row = {"id": new_id(), "kind": kind, "corpus": corpus, "parameters": parameters}
        with self._database.transaction() as connection:
            connection.execute(insert(jobs).values(holder=holder, **row))
        return self.get(str(row["id"]))

    def get(self, job: str) -> Job:
        return self._database.one(Job, jobs, job)

    def record(self, job: str) -> JobRecord:
        return self._database.one(JobRecord, jobs, job)

    def page(self, after: int | None, limit: int, status: Status | None = None) -> Page[Job]:
        return self._database.page(
            Job, jobs, after, limit, *[jobs.c.status == status] * bool(status)
        )

    def change(self, job: str, **values: Any) -> None:
        """A job that has ended stays as it is."""
        with self._database.transaction() as connection:
            _change(connection, jobs.c.id == job, values)

    def report(self, job: str, stage: str, progress: float) -> None:
        self.change(job, status="running", stage=stage, progress=round(progress, 3))

    def fail(self, job: str, error: str) -> None:
        self.change(job, status="failed", error=error)

    def succeed(self, connection: Connection, job: str, result: dict[str, Any]) -> None:
        """In the transaction that stores the job's work, which a cancelled job thus undoes."""
        values = {"status": "succeeded", "stage": None, "progress": 1, "result": result}
        if not _change(connection, jobs.c.id == job, values):
            raise ConflictError(f"job {job} has already ended")

    def cancel(self, job: str) -> Job:
        self.change(job, status="cancelled")
        if (found := self.get(job)).status != "cancelled":
            raise ConflictError(f"job {job} has already {found.status}")
        return found

    def cancel_all(self, corpus: str) -> None:
        values = {"status": "cancelled", "error": "its corpus was deleted"}
        query = select(jobs.c.id, jobs.c.parameters).where(jobs.c.kind == "train")
        with self._database.transaction() as connection:
            trainings = connection.execute(query.where(jobs.c.status.in_(OPEN)))
            ids = [job for job, asked in trainings if corpus in asked.get("corpora", ())]
            _change(connection, (jobs.c.corpus == corpus) | jobs.c.id.in_(ids), values)


def _change(connection: Connection, which: ColumnElement[bool], values: dict[str, Any]) -> int:
    statement = update(jobs).where(which, jobs.c.status.in_(OPEN)).values(values)
    return connection.execute(statement).rowcount
