"""An archive whose tags are a vocabulary's ids or synonyms, read as if it had the terms."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kljuc.croatian.tagged import TaggedText
from kljuc.documents.archive import Archive
from kljuc.documents.document import Document
from kljuc.keyphrases.options import Concept, TermList
from kljuc.taggers.protocol import Tagger

_ID = re.compile(r"<?\w+://\S+|[A-Za-z_:-]{0,12}\d[\w.:/-]*")


def looks_like_id(tag: str) -> bool:
    """`383`, `Q458` or a URI."""
    return bool(_ID.fullmatch(tag))


class PreferredTerms:
    """Each term of a vocabulary, by its id and by its synonyms."""

    def __init__(self, terms: TermList) -> None:
        concepts = [Concept.of(term) for term in reversed(terms)]  # so that the first one stays
        self.by_id = {str(one.id): one.term for one in concepts if one.id is not None}
        self._by_wording = {
            wording.casefold(): one.term for one in concepts for wording in one.synonyms
        } | {one.term.casefold(): one.term for one in concepts}

    def relabelled(self, document: Document) -> Document:
        """A tag that the vocabulary lacks stays as it is."""
        return document.model_copy(
            update={
                "keyphrases": self._terms(document.keyphrases),
                "annotations": tuple(map(self._terms, document.annotations)),
                "rejected": self._terms(document.rejected),
            }
        )

    def _terms(self, tags: Iterable[str]) -> tuple[str, ...]:
        terms = (
            self.by_id.get(tag) or self._by_wording.get(tag.casefold(), tag)
            for tag in separated(tags)
        )
        return tuple(dict.fromkeys(terms))


@dataclass(frozen=True)
class Relabelled:
    """An archive with a vocabulary's terms for its tags."""

    archive: Archive
    terms: PreferredTerms

    @property
    def tagger(self) -> Tagger:
        return self.archive.tagger

    @property
    def documents(self) -> Iterator[Document]:
        return map(self.terms.relabelled, self.archive.documents)

    def __len__(self) -> int:
        return len(self.archive)

    def __iter__(self) -> Iterator[tuple[Document, TaggedText]]:
        return ((self.terms.relabelled(document), text) for document, text in self.archive)


def separated(tags: Iterable[str]) -> Iterator[str]:
    """Annif's corpora have a document's URIs in one cell, each in angle brackets."""
    for tag in tags:
        yield from re.findall(r"<(\w+:[^<>\s]+)>", tag) or [tag]
