"""The documents that a model learns from, with their tagged texts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from kljuc.croatian.tagged import TaggedText
from kljuc.documents.document import Document
from kljuc.taggers.protocol import Tagger


class Archive(Protocol):
    """Training reads it more than once, and never holds all of it."""

    @property
    def tagger(self) -> Tagger: ...

    @property
    def documents(self) -> Iterable[Document]: ...

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[tuple[Document, TaggedText]]: ...


@dataclass(frozen=True)
class TaggedOnDemand:
    documents: Sequence[Document]
    tagger: Tagger

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[tuple[Document, TaggedText]]:
        for document in self.documents:
            yield document, self.tagger.tag(document.text, document.title)
