"""Editors' corrections: the only place where a text that was sent for extraction is kept."""

import json
from collections.abc import Iterator
from datetime import datetime
from hashlib import sha256

from pydantic import BaseModel
from sqlalchemy import delete, select

from kljuc.documents.document import Document
from kljuc.server.database.connection import Database, Page
from kljuc.server.database.tables import feedback, new_id


class Correction(BaseModel):
    id: str
    created: datetime
    article_id: str | int | None
    title: str
    keyphrases: list[str]
    rejected: list[str]


class WholeCorrection(Correction):
    text: str


class Feedback:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, document: Document) -> Correction:
        """A second correction of one article replaces the first. The document's `id` is the desk's
        own for the article."""
        row = document.model_dump(include={"title", "text", "keyphrases", "rejected"})
        row, fingerprint = row | {"article_id": document.id}, _fingerprint(document)
        statement = self._database.insert(feedback).values(
            id=new_id(), fingerprint=fingerprint, **row
        )
        replacing = statement.on_conflict_do_update(index_elements=["fingerprint"], set_=row)
        with self._database.transaction() as connection:
            connection.execute(replacing)
            name = connection.scalars(
                select(feedback.c.id).filter_by(fingerprint=fingerprint)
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
            for correction in page.items:
                name = correction.id if correction.article_id is None else correction.article_id
                yield Document.model_validate(dict(correction) | {"id": name})
            if page.next is None:
                return
            after = int(page.next)


def _fingerprint(document: Document) -> str:
    """An article is known by its id, or else by its title and text."""
    known_by = (
        [document.title.split(), document.text.split()] if document.id is None else str(document.id)
    )
    return sha256(json.dumps(known_by).encode()).hexdigest()
