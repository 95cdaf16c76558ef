"""Documents as a topic engine sees them: bags of numbered lemmas, and what it makes of them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from kljuc.croatian.grammar import Pos
from kljuc.croatian.stems import ADJECTIVE_ENDINGS, stems
from kljuc.croatian.tagged import TaggedText
from kljuc.croatian.word_index import NO_STEMS
from kljuc.errors import InvalidInputError
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Floats, Ints
from kljuc.topics.model import topical_tokens

_MOST_WORDS = 50_000
_SPELLING_VOTES = 9  # documents that have a say in how a word is spelled
_ENDING = re.compile(f"({'|'.join(ADJECTIVE_ENDINGS)}|[aeiou])$")


@dataclass(frozen=True)
class BowCorpus:
    words: Sequence[str]
    documents: Sequence[Ints]  # each token's row of `words`, in the text's order
    stems: Ints = field(default_factory=NO_STEMS.copy)  # each word's key, as phrases have it

    def texts(self) -> Iterator[list[str]]:
        """Each document as its words' rows, in digits: two words may be spelled alike."""
        for document in self.documents:
            yield list(map(str, document.tolist()))

    def spread(self) -> Ints:
        """How many documents have each word."""
        return np.bincount(np.concatenate([np.unique(bag) for bag in self.documents]))

    def only(self, kept: Ints) -> BowCorpus:
        """With these rows of `words` alone, and the documents that have any of them."""
        row = np.full(len(self.words), MISSING, np.int32)
        row[kept] = np.arange(len(kept))
        bags = (row[bag][row[bag] != MISSING] for bag in self.documents)
        words = [self.words[word] for word in kept.tolist()]
        return BowCorpus(words, [bag for bag in bags if len(bag)], self.stems[kept])

    def counted(self) -> Iterator[list[tuple[int, int]]]:
        """Each document as pairs of a word's row and its count, which is gensim's form."""
        for document in self.documents:
            rows, counts = np.unique(document, return_counts=True)
            yield list(zip(rows.tolist(), counts.tolist(), strict=True))


class BowBuilder:
    """Gathers a `BowCorpus` from one tagged text after another."""

    def __init__(self) -> None:
        self._rows: dict[int, int] = {}  # by stem
        self._spellings: list[Counter[str]] = []
        self._documents: list[Ints] = []

    def add(self, text: TaggedText) -> None:
        tokens = topical_tokens(text.morphology.pos, text.tokens.shape)
        stem = stems(text.tokens, text.spelling, text.morphology)[tokens]
        keys, firsts, places = np.unique(stem, return_index=True, return_inverse=True)
        rows = [self._rows.setdefault(key, len(self._rows)) for key in keys.tolist()]
        self._spellings += [Counter() for _ in range(len(self._rows) - len(self._spellings))]
        for row, token in zip(rows, tokens[firsts].tolist(), strict=True):
            if self._spellings[row].total() < _SPELLING_VOTES:
                self._spellings[row][_spelling(text, token)] += 1
        self._documents.append(np.array(rows, np.int32)[places])

    def corpus(self) -> BowCorpus:
        """With only the words that are in the most documents."""
        if not self._rows:
            raise InvalidInputError("the corpus has no nouns or adjectives to learn from")
        whole = self.whole()
        return whole.only(np.sort(np.argsort(-whole.spread(), kind="stable")[:_MOST_WORDS]))

    def whole(self) -> BowCorpus:
        """With every word, and every document in its place."""
        words = [spellings.most_common(1)[0][0] for spellings in self._spellings]
        return BowCorpus(words, self._documents, np.array(list(self._rows), np.int64))


def _spelling(text: TaggedText, token: int) -> str:
    """Its lemma, unless that is the verb of an adjective: `oružani` (armed), not `oružati`."""
    lemma = text.lemma(token)
    if text.morphology.pos[token] != Pos.ADJ or not lemma.endswith(("ti", "ći")):
        return lemma
    return _ENDING.sub("", text.word(token).lower()) + "i"


class Fit(NamedTuple):
    """What an engine returns."""

    phi: Floats  # word × topic, in any scale
    diagnostics: dict[str, Any]
