"""Stored evaluation runs. They name their model and corpus, and outlive both."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, delete, insert, select

from kljuc.server.database.connection import Database, Page
from kljuc.server.database.tables import evaluated_documents, evaluations


class Evaluation(BaseModel):
    id: str
    created: datetime
    corpus: str
    corpus_hash: str
    model: str | None
    method: str
    tagger: str
    parameters: dict[str, Any]
    summary: dict[str, Any]


class WholeEvaluation(Evaluation):
    details: dict[str, Any]


class Evaluations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self, connection: Connection, run: WholeEvaluation, documents: Sequence[object]
    ) -> None:
        connection.execute(insert(evaluations), dict(run))
        rows = [
            {"evaluation": run.id, "place": at, "result": scored}
            for at, scored in enumerate(documents)
        ]
        connection.execute(insert(evaluated_documents), rows)

    def get(self, run: str) -> WholeEvaluation:
        return self._database.one(WholeEvaluation, evaluations, run)

    def page(self, after: int | None, limit: int, **equal: str | None) -> Page[Evaluation]:
        where = [evaluations.c[name] == value for name, value in equal.items() if value]
        return self._database.page(Evaluation, evaluations, after, limit, *where)

    def documents(self, run: str, start: int = 0, limit: int | None = None) -> list[dict[str, Any]]:
        columns = evaluated_documents.c
        query = select(columns.result).where(columns.evaluation == run, columns.place >= start)
        with self._database.transaction() as connection:
            return list(connection.scalars(query.order_by(columns.place).limit(limit)))

    def delete(self, run: str) -> None:
        statement = delete(evaluations).filter_by(id=self.get(run).id)
        with self._database.transaction() as connection:
            connection.execute(statement)
