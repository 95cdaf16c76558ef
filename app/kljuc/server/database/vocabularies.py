"""Stored term lists, which a request can name in place of sending one."""

import re
from datetime import datetime
from functools import lru_cache

from pydantic import BaseModel
from sqlalchemy import delete

from kljuc.errors import InvalidInputError
from kljuc.keyphrases.options import CheckedTerms, TermList
from kljuc.server.database.catalog import NAME_PATTERN
from kljuc.server.database.connection import Database, Page
from kljuc.server.database.tables import new_id, vocabularies


class Vocabulary(BaseModel):
    name: str
    created: datetime
    revision: str
    size: int


class WholeVocabulary(Vocabulary):
    terms: TermList


class Vocabularies:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cached = lru_cache(maxsize=8)(
            lambda name, revision: CheckedTerms(self.get(name).terms)
        )

    def put(self, name: str, terms: TermList) -> Vocabulary:
        if not re.fullmatch(NAME_PATTERN, name):
            raise InvalidInputError("name: use up to 64 letters, digits and . _ -")
        listed = [term if isinstance(term, str) else term.model_dump() for term in terms]
        row = {"revision": new_id(), "size": len(terms), "terms": listed}
        statement = self._database.insert(vocabularies).values(name=name, **row)
        with self._database.transaction() as connection:
            connection.execute(statement.on_conflict_do_update(index_elements=["name"], set_=row))
        return self._summary(name)

    def get(self, name: str) -> WholeVocabulary:
        return self._database.one(WholeVocabulary, vocabularies, self._summary(name).name)

    def terms(self, name: str) -> TermList:
        return self._cached(name, self._summary(name).revision)

    def page(self, after: int | None, limit: int) -> Page[Vocabulary]:
        return self._database.page(Vocabulary, vocabularies, after, limit)

    def delete(self, name: str) -> None:
        statement = delete(vocabularies).filter_by(name=self._summary(name).name)
        with self._database.transaction() as connection:
            connection.execute(statement)

    def _summary(self, name: str) -> Vocabulary:
        return self._database.one(Vocabulary, vocabularies, name)
