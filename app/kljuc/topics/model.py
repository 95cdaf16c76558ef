"""A trained topic model, whichever engine trained it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from kljuc.arrays.hashing import MISSING, find_all, group, word_index
from kljuc.arrays.kernel import Floats, Ints, kernel
from kljuc.arrays.order import best_first
from kljuc.language.alphabet import plain
from kljuc.language.grammar import Pos
from kljuc.language.tagged import TaggedText
from kljuc.language.tokens import Shape

_PRIOR = 0.1  # of θ, per topic
_ITERATIONS = 15
_MOST_SHOWN, _SLIGHTEST_SHOWN = 3, 0.05


@kernel
def topical_tokens(pos: Ints, shape: Ints) -> Ints:
    """The nouns, proper nouns and adjectives: all that a topic model sees."""
    return np.flatnonzero((pos <= Pos.ADJ.value) & (shape < Shape.NUMBER.value))


@dataclass(frozen=True, eq=False)
class TopicModel:
    words: Sequence[str]  # lemmas
    phi: Floats  # word × topic; each column sums to 1

    @property
    def size(self) -> int:
        return int(self.phi.shape[1])

    def rows(self, text: TaggedText) -> Ints:
        """Each token's row of φ, or `MISSING`."""
        return _rows(self._index, text.words.lemma, text.words.pos, text.tokens.shape)

    def infer(self, rows: Ints) -> Floats:
        """θ, the document's share of each topic."""
        return _infer(self.phi, rows)

    def prepare(self) -> None:
        _ = self._index, self.ranked

    def top_words(self, topic: int, count: int = 10) -> list[str]:
        return list(map(self.words.__getitem__, self.ranked[topic, :count].tolist()))

    @cached_property
    def ranked(self) -> Ints:
        """Topic × rank: rows of φ, the most probable first."""
        # Positive floats order as their bits do, and a plain sort is far quicker than `argsort`.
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
    def _index(self) -> Ints:
        return word_index([plain(word.lower()) for word in self.words])


def _reduce(ranked: Ints, size: int) -> tuple[Ints, Ints]:
    top = ranked[:, :size]
    topic, rank = np.nonzero(np.bincount(top.ravel())[top] == 1)
    topics, ranks = np.full((2, ranked.shape[1] + 1), MISSING)
    topics[top[topic, rank]], ranks[top[topic, rank]] = topic, rank
    return topics, ranks


@kernel
def main_topics(rows: Ints, theta: Floats) -> Ints:
    """The few that have a real share, the greatest first. A text with no known word has none."""
    main = best_first(theta)[: _MOST_SHOWN * (rows != MISSING).any()]
    return main[theta[main] >= _SLIGHTEST_SHOWN]


@kernel
def _rows(index: Ints, lemmas: Ints, pos: Ints, shape: Ints) -> Ints:
    rows, topical = np.full(len(lemmas), MISSING), topical_tokens(pos, shape)
    for at, row in enumerate(find_all(index, lemmas[topical])):
        rows[topical[at]] = row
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
