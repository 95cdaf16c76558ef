"""Documents as a topic engine sees them: bags of numbered lemmas, and what it makes of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kljuc.croatian.tagged import TaggedText
from kljuc.errors import InvalidInputError
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Floats, Ints
from kljuc.topics.model import topical_tokens

_MOST_WORDS = 50_000
_SPELLING_VOTES = 9  # documents that have a say in how a word is spelled


@dataclass(frozen=True)
class BowCorpus:
    words: Sequence[str]
    documents: Sequence[Ints]  # each token's row of `words`, in the text's order

    def texts(self) -> Iterator[list[str]]:
        for document in self.documents:
            yield [self.words[row] for row in document.tolist()]

    def counted(self) -> Iterator[list[tuple[int, int]]]:
        """Each document as pairs of a word's row and its count, which is gensim's form."""
        for document in self.documents:
            rows, counts = np.unique(document, return_counts=True)
            yield list(zip(rows.tolist(), counts.tolist(), strict=True))


class BowBuilder:
    """Gathers a `BowCorpus` from one tagged text after another."""

    def __init__(self) -> None:
        self._rows: dict[int, int] = {}  # by lemma key
        self._spellings: list[Counter[str]] = []
        self._documents: list[Ints] = []

    def add(self, text: TaggedText) -> None:
        tokens = topical_tokens(text.morphology.pos, text.tokens.shape)
        keys, firsts, places = np.unique(
            text.morphology.lemma[tokens], return_index=True, return_inverse=True
        )
        rows = [self._rows.setdefault(key, len(self._rows)) for key in keys.tolist()]
        self._spellings += [Counter() for _ in range(len(self._rows) - len(self._spellings))]
        for row, token in zip(rows, tokens[firsts].tolist(), strict=True):
            if self._spellings[row].total() < _SPELLING_VOTES:
                self._spellings[row][text.lemma(token)] += 1
        self._documents.append(np.array(rows, np.int32)[places])

    def corpus(self) -> BowCorpus:
        """With only the words that are in the most documents."""
        if not self._rows:
            raise InvalidInputError("the corpus has no nouns or adjectives to learn from")
        spread = np.bincount(np.concatenate([np.unique(bag) for bag in self._documents]))
        kept = np.sort(np.argsort(-spread, kind="stable")[:_MOST_WORDS])
        row = np.full(len(spread), MISSING, np.int32)
        row[kept] = np.arange(len(kept))
        bags = (row[bag][row[bag] != MISSING] for bag in self._documents)
        words = [self._spellings[word].most_common(1)[0][0] for word in kept]
        return BowCorpus(words, [bag for bag in bags if len(bag)])


class Fit(NamedTuple):
    """What an engine returns."""

    phi: Floats  # word × topic, in any scale
    diagnostics: dict[str, Any]
