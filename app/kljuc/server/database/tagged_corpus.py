"""A stored corpus with its tagged texts, which are worked out once for each tagger and kept."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kljuc.croatian.lemmas import Edit
from kljuc.croatian.tagged import Morphology, TaggedText
from kljuc.croatian.tokenized import tokenize_text
from kljuc.documents.document import Document
from kljuc.server.database.corpora import Corpora, Corpus, Shards
from kljuc.taggers.protocol import Tagger


@dataclass(frozen=True)
class TaggedCorpus:
    corpora: Corpora
    corpus: Corpus
    tagger: Tagger

    def __len__(self) -> int:
        return self.corpus.documents

    def __iter__(self) -> Iterator[tuple[Document, TaggedText]]:
        for number in range(self.corpus.shards):
            yield from self.shard(number)

    @property
    def documents(self) -> Iterator[Document]:
        return self.corpora.documents(self.corpus)

    @property
    def kept(self) -> Shards:
        return self.corpora.tagged(self.corpus.id, self.tagger.fingerprint)

    def shard(self, number: int, *, keep: bool = True) -> Iterator[tuple[Document, TaggedText]]:
        """From the stored copy if there is one. Otherwise `keep` says whether to make one."""
        documents = self.corpora.shard(self.corpus.id, number)
        texts: Iterable[TaggedText]
        if data := self.kept.get(number):
            texts = _unpack(documents, data, self.tagger.name)
        else:
            texts = (self.tagger.tag(document.text, document.title) for document in documents)
            if keep:
                self.kept.put(number, _pack(texts := list(texts)))
        return zip(documents, texts, strict=True)


def _pack(texts: Sequence[TaggedText]) -> bytes:
    """Store only what the tagger decided, since tokens are quick to find again."""
    edits: dict[Edit, int] = {}
    rows = []
    for text in texts:
        used, places = np.unique(text.morphology.edit, return_inverse=True)
        shared = [edits.setdefault(text.edits[edit], len(edits)) for edit in used.tolist()]
        morphology = text.morphology._replace(
            edit=np.array(shared, text.morphology.edit.dtype)[places]
        )
        rows.append((text.tokens.shape, text.tokens.before, *morphology))
    data = io.BytesIO()
    listed = np.frombuffer(json.dumps(list(edits)).encode(), np.uint8)
    np.savez(data, listed, *(np.concatenate(column) for column in zip(*rows, strict=True)))
    return data.getvalue()


def _unpack(documents: Sequence[Document], data: bytes, tagger: str) -> Iterator[TaggedText]:
    listed, *columns = np.load(io.BytesIO(data)).values()
    edits = [Edit(*edit) for edit in json.loads(listed.tobytes())]
    end = 0
    for document in documents:
        text = tokenize_text(document.text, document.title)
        start, end = end, end + len(text.tokens.start)
        shape, before, *morphology = (column[start:end] for column in columns)
        text.tokens.shape[:], text.tokens.before[:] = shape, before
        yield TaggedText(
            **vars(text), morphology=Morphology(*morphology), edits=edits, tagger=tagger
        )
