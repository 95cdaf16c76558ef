"""Stored corpora: immutable, in shards that workers can take one at a time."""

import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from hashlib import sha256

from pydantic import BaseModel
from sqlalchemy import Table, delete, exc, insert, select, update

from kljuc.documents.document import Document
from kljuc.documents.results import json_line, to_json
from kljuc.errors import InvalidInputError, NotFoundError
from kljuc.server.database import tables
from kljuc.server.database.connection import Database, Page
from kljuc.server.database.tables import corpora

_SHARD_DOCUMENTS = 250
_SHARD_CHARACTERS = 2_000_000
_PAGE_CHARACTERS = 20_000_000
_WHOLE = corpora.c.hash.is_not(None)


class Corpus(BaseModel):
    id: str
    name: str
    created: datetime
    documents: int
    labelled: int
    shards: int
    hash: str
    corrections: bool  # it is a copy of the editors' corrections


class Shards:
    """The shards in one table that belong to one corpus, and perhaps one tagger or job."""

    def __init__(self, database: Database, table: Table, **keys: str) -> None:
        self._database, self._table, self._keys = database, table, keys

    def get(self, number: int) -> bytes | None:
        query = select(self._table.c.data).filter_by(number=number, **self._keys)
        with self._database.transaction() as connection:
            data = connection.scalar(query)
        return data and zlib.decompress(data)

    def require(self, number: int) -> bytes:
        if (data := self.get(number)) is None:
            raise NotFoundError(f"corpus {self._keys['corpus']} has been deleted")
        return data

    def put(self, number: int, data: bytes) -> None:
        row = {"number": number, "data": zlib.compress(data, 1), **self._keys}
        try:
            with self._database.transaction() as connection:
                connection.execute(self._database.insert(self._table).on_conflict_do_nothing(), row)
        except exc.IntegrityError as error:
            raise NotFoundError(f"corpus {self._keys['corpus']} has been deleted") from error

    def numbers(self) -> set[int]:
        with self._database.transaction() as connection:
            return set(connection.scalars(select(self._table.c.number).filter_by(**self._keys)))


class Corpora:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(
        self, name: str, documents: Iterable[Document], *, corrections: bool = False
    ) -> Corpus:
        """Each shard is a transaction of its own, so that a long upload holds up no other writer.
        The corpus is invisible until the last, and is removed if any document is refused."""
        corpus = tables.new_id()
        with self._database.transaction() as connection:
            connection.execute(
                insert(corpora).values(id=corpus, name=name[:200], corrections=corrections)
            )
        try:
            self._fill(corpus, documents)
        except BaseException:
            self._remove(corpus)
            raise
        return self.get(corpus)

    def get(self, corpus: str) -> Corpus:
        return self._database.one(Corpus, corpora, corpus, _WHOLE)

    def page(self, after: int | None, limit: int) -> Page[Corpus]:
        return self._database.page(Corpus, corpora, after, limit, _WHOLE)

    def delete(self, corpus: str) -> None:
        self._remove(self.get(corpus).id)

    def shard(self, corpus: str, number: int) -> list[Document]:
        lines = self._documents(corpus).require(number).splitlines()
        return [Document.model_validate(json.loads(line)) for line in lines]

    def documents(self, corpus: Corpus) -> Iterator[Document]:
        for number in range(corpus.shards):
            yield from self.shard(corpus.id, number)

    def json_lines(self, corpus: Corpus) -> Iterator[bytes]:
        """All its documents, a shard at a time."""
        for number in range(corpus.shards):
            yield b"".join(json_line(found.model_dump()) for found in self.shard(corpus.id, number))

    def document_page(self, corpus: Corpus, after: int | None, limit: int) -> Page[Document]:
        """In the file's order. A cursor is a shard and a place in it, so no page reads earlier
        shards. A page of long documents ends early."""
        first, start = divmod(after or 0, _SHARD_DOCUMENTS)
        items: list[Document] = []
        size = 0
        for number in range(first, corpus.shards):
            for at, document in enumerate(self.shard(corpus.id, number)[start:], start):
                if len(items) == limit or size >= _PAGE_CHARACTERS:
                    return Page(items=items, next=str(number * _SHARD_DOCUMENTS + at))
                items.append(document)
                size += len(document.text)
            start = 0
        return Page(items=items, next=None)

    def tagged(self, corpus: str, tagger: str) -> Shards:
        return Shards(self._database, tables.tagged_shards, corpus=corpus, tagger=tagger)

    def results(self, corpus: str, job: str) -> Shards:
        return Shards(self._database, tables.result_shards, corpus=corpus, job=job)

    def _documents(self, corpus: str) -> Shards:
        return Shards(self._database, tables.document_shards, corpus=corpus)

    def _fill(self, corpus: str, documents: Iterable[Document]) -> None:
        digest, counts = sha256(), {"shards": 0, "documents": 0, "labelled": 0}
        for shard in _batches(documents):
            lines = (to_json(document.model_dump()) for document in shard)
            self._documents(corpus).put(counts["shards"], b"\n".join(lines))
            digest.update(b"".join(document.digest for document in shard))
            counts["shards"] += 1
            counts["documents"] += len(shard)
            counts["labelled"] += sum(any(document.panel) for document in shard)
        if not counts["documents"]:
            raise InvalidInputError("documents: there are none")
        with self._database.transaction() as connection:
            connection.execute(
                update(corpora).filter_by(id=corpus).values(hash=digest.hexdigest(), **counts)
            )

    def _remove(self, corpus: str) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(corpora).filter_by(id=corpus))
        self._database.scrub()


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if len(batch) == _SHARD_DOCUMENTS or size >= _SHARD_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
