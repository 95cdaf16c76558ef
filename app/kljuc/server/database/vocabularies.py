"""Stored term lists, which a request can name in place of sending one."""

import re
import threading
from datetime import datetime
from typing import NamedTuple

from cachetools import LRUCache
from pydantic import BaseModel
from sqlalchemy import delete

from kljuc.errors import InvalidInputError, NotFoundError, UnavailableError
from kljuc.keyphrases.options import LARGEST_LIST, CheckedTerms, Concept, TermList, size_of
from kljuc.server.database.catalog import NAME_PATTERN
from kljuc.server.database.connection import Database, Page
from kljuc.server.database.tables import new_id, vocabularies


class Vocabulary(BaseModel):
    name: str
    created: datetime
    revision: str
    size: int


class WholeVocabulary(Vocabulary):
    terms: tuple[str | Concept, ...]  # an earlier release may have stored more than fits today


class _Loaded(NamedTuple):
    revision: str
    terms: CheckedTerms
    size: int


class Vocabularies:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent = LRUCache[str, _Loaded](LARGEST_LIST, getsizeof=lambda loaded: loaded.size)
        self._lookup, self._loading = threading.Lock(), threading.Lock()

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
        """While the database is down, one that was used lately still serves."""
        try:
            revision = self._summary(name).revision
        except UnavailableError:
            if loaded := self._loaded(name):
                return loaded.terms
            raise
        except NotFoundError:
            self._forget(name)
            raise
        if not (loaded := self._loaded(name)) or loaded.revision != revision:
            loaded = self._load(name, revision)
        return loaded.terms

    def page(self, after: int | None, limit: int) -> Page[Vocabulary]:
        return self._database.page(Vocabulary, vocabularies, after, limit)

    def delete(self, name: str) -> None:
        statement = delete(vocabularies).filter_by(name=self._summary(name).name)
        with self._database.transaction() as connection:
            connection.execute(statement)
        self._forget(name)

    def _load(self, name: str, revision: str) -> _Loaded:
        with self._loading:
            if not (loaded := self._loaded(name)) or loaded.revision != revision:
                whole = self.get(name)
                size = min(size_of(whole.terms) + len(name), LARGEST_LIST)
                loaded = _Loaded(whole.revision, CheckedTerms(whole.terms), size)
                with self._lookup:
                    self._recent[name] = loaded
        return loaded

    def _loaded(self, name: str) -> _Loaded | None:
        with self._lookup:
            return self._recent.get(name)

    def _forget(self, name: str) -> None:
        with self._lookup:
            self._recent.pop(name, None)

    def _summary(self, name: str) -> Vocabulary:
        return self._database.one(Vocabulary, vocabularies, name)
