"""Several archives read as one, in which each article counts once."""

from collections.abc import Iterable, Iterator, Sequence

from kljuc.croatian.tagged import TaggedText
from kljuc.documents.archive import Archive
from kljuc.documents.document import Document


class JoinedArchive:
    """A document gives way to one in a later archive that has the same text, and to a correction
    of the same article."""

    def __init__(self, archives: Sequence[Archive], corrections: Sequence[Archive] = ()) -> None:
        self._parts = [*archives, *corrections]
        self.tagger = self._parts[0].tagger
        self._replaced = _replaced(self._parts, len(archives)) if self._parts[1:] else set()

    def __len__(self) -> int:
        return sum(map(len, self._parts)) - len(self._replaced)

    def __iter__(self) -> Iterator[tuple[Document, TaggedText]]:
        return self._kept(self._parts)

    @property
    def documents(self) -> Iterator[Document]:
        return self._kept(part.documents for part in self._parts)

    def _kept[Item](self, parts: Iterable[Iterable[Item]]) -> Iterator[Item]:
        for number, part in enumerate(parts):
            yield from (one for row, one in enumerate(part) if (number, row) not in self._replaced)


def _replaced(parts: Sequence[Archive], first_of_corrections: int) -> set[tuple[int, int]]:
    """Each such document's archive and row."""
    replaced, later_texts, corrected = set(), set[str](), dict[str, set[str]]()
    for number, part in reversed(list(enumerate(parts))):
        texts, articles = set(), {}
        for row, document in enumerate(part.documents):
            words = corrected.get(str(document.id))
            if document.fingerprint in later_texts or (words and _shares_most(document, words)):
                replaced.add((number, row))
            texts.add(document.fingerprint)
            if number >= first_of_corrections:
                articles[str(document.id)] = _words(document)
        later_texts, corrected = later_texts | texts, articles | corrected
    return replaced


def _shares_most(document: Document, words: set[str]) -> bool:
    """An id alone is no proof, since a file with no ids gets its rows' numbers."""
    own = _words(document)
    return 2 * len(own & words) > min(len(own), len(words))


def _words(document: Document) -> set[str]:
    return set(f"{document.title} {document.text}".casefold().split())
