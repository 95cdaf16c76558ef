"""Editors' corrections: the only place where a text that was sent for extraction is kept."""

import json
from collections.abc import Iterator
from datetime import datetime
from hashlib import sha256

from pydantic import BaseModel, Field
from sqlalchemy import Connection, delete, func, insert, select, update

from kljuc.documents.document import Document
from kljuc.errors import StorageError
from kljuc.server.database.connection import Database, Page
from kljuc.server.database.tables import earlier_feedback, feedback, new_id

_CONTENT = ("title", "text", "keyphrases", "rejected")
_VERSIONS_SHOWN = 20


class _Tags(BaseModel):
    author: str | None = Field(description="The id of the key that it was sent with")
    title: str
    keyphrases: list[str]
    rejected: list[str]


class Correction(_Tags):
    id: str
    created: datetime
    article_id: str | int | None


class EarlierVersion(_Tags):
    replaced: datetime
    text: str


class WholeCorrection(Correction):
    text: str
    earlier: list[EarlierVersion] = Field(
        [], description=f"The last {_VERSIONS_SHOWN}, newest first"
    )


class Feedback:
    def __init__(self, database: Database, most_bytes: int) -> None:
        """`most_bytes` is what one author may store."""
        self._database, self._most_bytes = database, most_bytes

    def add(self, document: Document, author: str | None) -> Correction:
        """A second correction of one article replaces the first, which is kept as a version. The
        document's `id` is the desk's own for the article."""
        content, fingerprint = (
            document.model_dump(mode="json", include={*_CONTENT}),
            _fingerprint(document),
        )
        row = content | {
            "article_id": document.id,
            "author": author,
            "size": len(json.dumps(content)),
        }
        new = self._database.insert(feedback).values(id=new_id(), fingerprint=fingerprint, **row)
        stored = select(feedback).filter_by(fingerprint=fingerprint).with_for_update()
        with self._database.transaction() as connection:
            connection.execute(new.on_conflict_do_nothing())
            old = connection.execute(stored).mappings().one()
            if any(old[name] != content[name] for name in _CONTENT):
                version = {name: old[name] for name in (*_CONTENT, "author", "size")}
                connection.execute(insert(earlier_feedback).values(correction=old["id"], **version))
                connection.execute(update(feedback).filter_by(id=old["id"]).values(row))
            self._check_room(connection, author)
        return self._database.one(Correction, feedback, old["id"])

    def get(self, correction: str) -> WholeCorrection:
        found = self._database.one(WholeCorrection, feedback, correction)
        own = earlier_feedback.c.correction == found.id
        earlier = self._database.page(EarlierVersion, earlier_feedback, None, _VERSIONS_SHOWN, own)
        return found.model_copy(update={"earlier": earlier.items})

    def page(self, after: int | None, limit: int) -> Page[Correction]:
        return self._database.page(Correction, feedback, after, limit)

    def delete(self, correction: str) -> None:
        """With its earlier versions."""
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

    def _check_room(self, connection: Connection, author: str | None) -> None:
        sizes = (
            connection.scalar(select(func.sum(table.c.size)).where(table.c.author == author)) or 0
            for table in (feedback, earlier_feedback)
        )
        if sum(sizes) > self._most_bytes:
            raise StorageError(
                f"this key's corrections would pass the limit of {self._most_bytes:,} bytes; "
                "train on them and delete them, or raise KLJUC_MAX_FEEDBACK_BYTES"
            )


def _fingerprint(document: Document) -> str:
    """An article is known by its id, or else by its title and text."""
    words = [document.title.split(), document.text.split()]
    known_by = words if document.id is None else str(document.id)
    return sha256(json.dumps(known_by).encode()).hexdigest()
