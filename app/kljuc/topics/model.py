"""A trained topic model, whichever engine trained it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from kljuc.croatian.grammar import NOMINALS
from kljuc.croatian.stems import stems
from kljuc.croatian.tagged import TaggedText
from kljuc.croatian.word_index import NO_STEMS, WordIndex, index_words, row_of
from kljuc.kernels.hashing import MISSING, group
from kljuc.kernels.jit import Floats, Ints, kernel
from kljuc.kernels.sorting import best_first
from kljuc.text.tokenizer import WORD_SHAPES

_PRIOR = 0.1  # of θ, per topic
_ITERATIONS = 15
_MOST_SHOWN, _SLIGHTEST_SHOWN = 3, 0.05


@kernel
def topical_tokens(pos: Ints, shape: Ints) -> Ints:
    """The nouns, proper nouns and adjectives: all that a topic model sees."""
    tokens, count = np.empty(len(pos), np.int64), 0
    for token in range(len(pos)):
        tokens[count] = token
        count += (pos[token] in NOMINALS) & (shape[token] in WORD_SHAPES)
    return tokens[:count]


class Mixture(NamedTuple):
    """A text as a topic model sees it."""

    rows: Ints  # each token's row of φ, or `MISSING`
    theta: Floats  # the text's share of each topic


@dataclass(frozen=True, eq=False)
class TopicModel:
    words: Sequence[str]  # lemmas
    phi: Floats  # word × topic; each column sums to 1
    stems: Ints = field(default_factory=NO_STEMS.copy)  # see `index_words`

    @property
    def size(self) -> int:
        return int(self.phi.shape[1])

    def mixture(self, text: TaggedText) -> Mixture:
        morphology = text.morphology
        stem = stems(text.tokens, text.spelling, morphology)
        rows = _rows(self._index, stem, morphology.lemma, morphology.pos, text.tokens.shape)
        return Mixture(rows, self.infer(rows))

    def infer(self, rows: Ints) -> Floats:
        """θ of a document, whose tokens are given as rows of φ."""
        return _infer(self.phi, rows)

    def prepare(self) -> None:
        _ = self._index, self.labels

    def top_words(self, topic: int, count: int = 10) -> list[str]:
        """The most probable words. One that has two keys, or two capitalisations, comes once."""
        shown: dict[str, str] = {}
        for row in self.ranked[topic, : 2 * count].tolist():
            shown.setdefault(self.words[row].casefold(), self.words[row])
        return list(shown.values())[:count]

    @cached_property
    def labels(self) -> list[tuple[str, ...]]:
        """The words that each topic is shown by."""
        return [tuple(self.top_words(topic)) for topic in range(self.size)]

    @cached_property
    def ranked(self) -> Ints:
        """Topic × rank: rows of φ, the most probable first."""
        # Positive floats order as their bits do, and sorting those takes a quarter of the time of
        # a stable `argsort`: 0.03 s less at each start, and 0.4 s less for a large model.
        keys = np.ascontiguousarray(self.phi.T, np.float32).view(np.int32).astype(np.int64)
        keys <<= 32
        keys = np.arange(len(self.words)) - keys
        keys.sort()
        return keys.astype(np.int32)

    def reduced(self, size: int) -> tuple[Ints, Ints]:
        """Each word's reduced topic, or `MISSING`, and its rank there. A reduced topic is a
        topic's `size` most probable words, less those that are as probable in another.

        Both arrays end with an entry for the `MISSING` row.
        """
        return self._reduced(size)

    @cached_property
    def _reduced(self) -> Callable[[int], tuple[Ints, Ints]]:
        return lru_cache(maxsize=32)(partial(_reduce, self.ranked))

    @cached_property
    def _index(self) -> WordIndex:
        return index_words(self.words, self.stems)


def _reduce(ranked: Ints, size: int) -> tuple[Ints, Ints]:
    top = ranked[:, :size]
    topic, rank = np.nonzero(np.bincount(top.ravel())[top] == 1)
    topics, ranks = np.full((2, ranked.shape[1] + 1), MISSING)
    topics[top[topic, rank]], ranks[top[topic, rank]] = topic, rank
    return topics, ranks


@kernel
def main_topics(rows: Ints, theta: Floats) -> Ints:
    """The topics to show, by falling share. A text with no known word has none."""
    main = best_first(theta)[: _MOST_SHOWN * (rows != MISSING).any()]
    return main[theta[main] >= _SLIGHTEST_SHOWN]


@kernel
def _rows(index: WordIndex, stem: Ints, lemma: Ints, pos: Ints, shape: Ints) -> Ints:
    rows = np.full(len(stem), MISSING)
    for token in topical_tokens(pos, shape):
        rows[token] = row_of(index, stem[token], lemma[token])
    return rows


@kernel
def _infer(phi: Floats, rows: Ints) -> Floats:
    """EM from a uniform start: θₖ ← prior + Σ_w n_w · φₖ(w)θₖ / Σⱼ φⱼ(w)θⱼ, normalised."""
    rows = rows[rows != MISSING]
    numbers, firsts = group(rows)
    counts = np.zeros(len(firsts), np.float32)
    for number in numbers:
        counts[number] += 1
    by_word = phi[rows[firsts]]
    by_topic = np.ascontiguousarray(by_word.T)  # so that every inner loop is over whole vectors
    theta = np.full(phi.shape[1], 1 / phi.shape[1], np.float32)
    likelihood, pull = np.empty_like(counts), np.empty_like(theta)
    for _ in range(_ITERATIONS if len(rows) else 0):
        likelihood[:] = pull[:] = 0
        for topic, share in enumerate(theta):
            for word in range(len(counts)):
                likelihood[word] += by_topic[topic, word] * share
        for word, count in enumerate(counts):
            weight = count / likelihood[word]
            for topic in range(len(theta)):
                pull[topic] += by_word[word, topic] * weight
        for topic, share in enumerate(theta):
            theta[topic] = (_PRIOR + share * pull[topic]) / (_PRIOR * len(theta) + len(rows))
    return theta
