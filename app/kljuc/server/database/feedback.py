"""Editors' corrections: the only place where a text that was sent for extraction is kept."""

from collections.abc import Iterator
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import delete, select

from kljuc.documents.document import Document
from kljuc.server.database.connection import Database, Page
from kljuc.server.database.tables import feedback, new_id


class Correction(BaseModel):
    id: str
    created: datetime
    title: str
    keyphrases: list[str]


class WholeCorrection(Correction):
    text: str


class Feedback:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, document: Document) -> Correction:
        """A second correction of one text replaces the first."""
        row = document.model_dump(include={"title", "text", "keyphrases"})
        statement = self._database.insert(feedback).values(
            id=new_id(), fingerprint=document.fingerprint, **row
        )
        replacing = statement.on_conflict_do_update(index_elements=["fingerprint"], set_=row)
        with self._database.transaction() as connection:
            connection.execute(replacing)
            name = connection.scalars(
                select(feedback.c.id).filter_by(fingerprint=document.fingerprint)
            ).one()
        return self._database.one(Correction, feedback, name)

    def page(self, after: int | None, limit: int) -> Page[Correction]:
        return self._database.page(Correction, feedback, after, limit)

    def delete(self, correction: str) -> None:
        statement = delete(feedback).filter_by(
            id=self._database.one(Correction, feedback, correction).id
        )
        with self._database.transaction() as connection:
            connection.execute(statement)
        self._database.scrub()

    def documents(self) -> Iterator[Document]:
        after = None
        while True:
            page = self._database.page(WholeCorrection, feedback, after, 100)
            yield from (Document.model_validate(dict(correction)) for correction in page.items)
            if page.next is None:
                return
            after = int(page.next)
