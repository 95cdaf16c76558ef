"""Which documents cannot judge a model, since it learnt from their tags."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from kljuc.documents.document import Document
from kljuc.evaluation.folds import five_grams
from kljuc.models.manifest import Manifest

# MinHash in bands. Two texts share a band nearly always if 95% of their 5-grams are the same, and
# one time in 250 if half are.
_BANDS, _ROWS = 4, 10
_MULTIPLIERS = np.array(
    [int.from_bytes(sha256(bytes([row])).digest()[:8]) | 1 for row in range(_BANDS * _ROWS)],
    np.uint64,
)


class Trace(NamedTuple):
    """What a labelled document is recognised by."""

    marks: list[str]  # see `marks_of`
    has_tag_in_text: bool


def marks_of(document: Document) -> list[str]:
    """Its fingerprint, and hashes that a slightly edited copy of it shares."""
    grams = np.fromiter(five_grams(document.text), np.uint64)
    if not len(grams):
        return [document.fingerprint]
    least = np.array([(grams * multiplier).min() for multiplier in _MULTIPLIERS], "<u8")
    bands = (sha256(band.tobytes()).hexdigest()[:16] for band in least.reshape(_BANDS, _ROWS))
    return [document.fingerprint, *bands]


def seen_by(model: Manifest, corpus_hash: str, documents: Sequence[Trace]) -> list[bool]:
    """A model of format 1 lists only the documents whose text had one of their tags. Where it
    lists most of a corpus's, it is taken to have seen the rest too."""
    known, is_its_corpus = set(model.labelled), model.corpus_hash == corpus_hash
    seen = [is_its_corpus or not known.isdisjoint(one.marks) for one in documents]
    if model.format == 1 and 2 * sum(seen) > sum(one.has_tag_in_text for one in documents):
        return [was or not one.has_tag_in_text for was, one in zip(seen, documents, strict=True)]
    return seen
