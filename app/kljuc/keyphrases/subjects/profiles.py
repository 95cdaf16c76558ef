"""An archive's documents as TF-IDF vectors, and the search for those nearest to a text.

A document's profile is the set of its most telling nouns and adjectives, in no order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kljuc.croatian.word_index import WordIndex, index_words, row_of
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Floats, Ints, kernel
from kljuc.keyphrases.analysis import Analysis
from kljuc.topics.model import topical_tokens

PROFILE = 80  # words
_LEAD, _LEAD_BONUS = 35, 2  # a first word counts threefold, which fades over this many
_UNSEEN_DOCUMENTS = 30  # or else the words that a few corrections share would count for nothing
_NEIGHBOURS, _VOTERS = 40, 15
_RIDGE, _ABSTAINING = 0.7, 0.1


class Neighbours(NamedTuple):
    """The nearest documents, and the weight of each one's tags in two estimates."""

    rows: Ints
    similarity: Floats  # cosines, falling
    vote: Floats  # the nearest few, by their similarity
    linear: Floats  # a ridge regression on all of them, in which near copies share one weight


@dataclass(frozen=True, eq=False)
class Profiles:
    words: Sequence[str]  # lemmas
    stems: Ints  # see `index_words`
    spread: Ints  # how many of `documents` have each word
    documents: int  # with those that have no profile
    rows: Ints  # profile × `PROFILE`: rows of `words`
    frequencies: Floats  # beside `rows`; see `term_frequencies`. Zeros fill a short profile

    def nearest(self, analysis: Analysis, but: Ints) -> Neighbours:
        """Of the profiles that share a word with the text, and are not among the rows `but`."""
        similarity = self._similarities(analysis)
        similarity[but] = 0
        rows = np.flatnonzero(similarity)
        if len(rows) > _NEIGHBOURS:
            rows = rows[np.argpartition(-similarity[rows], _NEIGHBOURS)[:_NEIGHBOURS]]
        rows = rows[np.argsort(-similarity[rows], kind="stable")]
        similarity = similarity[rows]
        vote = similarity * (np.arange(len(rows)) < _VOTERS)
        linear = np.linalg.solve(self._cosines(rows) + _RIDGE * np.eye(len(rows)), similarity)
        return Neighbours(rows, similarity, vote / (vote.sum() + _ABSTAINING), linear)

    def rows_of(self, stems: Ints, lemmas: Ints) -> Ints:
        """The row of `words` for each word with these keys, or `MISSING`."""
        return _rows(self._index, stems, lemmas)

    def prepare(self) -> None:
        _ = self._index, self._postings

    def _similarities(self, analysis: Analysis) -> Floats:
        morphology = analysis.text.morphology
        tokens = topical_tokens(morphology.pos, analysis.text.tokens.shape)
        firsts, frequencies = term_frequencies(analysis.features.stem[tokens])
        words = self.rows_of(
            analysis.features.stem[tokens[firsts]], morphology.lemma[tokens[firsts]]
        )
        weights = frequencies * self._idf[words]
        best = most_telling(weights)
        words, weights = words[best], weights[best] / (np.linalg.norm(weights[best]) or 1)
        bounds, profiles, values = self._postings
        known = words != MISSING
        found, sizes = slices(bounds, words[known])
        products = values[found] * np.repeat(weights[known], sizes)
        return np.bincount(profiles[found], products, len(self.rows)).astype(np.float64)

    def _cosines(self, rows: Ints) -> Floats:
        words, columns = np.unique(self.rows[rows], return_inverse=True)
        vectors = np.zeros((len(rows), len(words)), np.float32)
        np.add.at(vectors, (np.arange(len(rows))[:, None], columns), self._unit_vectors[rows])
        return vectors @ vectors.T

    @cached_property
    def _idf(self) -> Floats:
        """The last entry is for a word that the archive lacks."""
        return inverse_frequency(np.append(self.spread, 0), self.documents)

    @cached_property
    def _unit_vectors(self) -> Floats:
        weights = self.frequencies * self._idf[self.rows]
        return np.asarray(weights / np.linalg.norm(weights, axis=1, keepdims=True).clip(1e-9))

    @cached_property
    def _postings(self) -> tuple[Ints, Ints, Floats]:
        """Each word's slice of the next two: the profiles that have it, and its weight there."""
        profiles, places = np.nonzero(self.frequencies)
        words = self.rows[profiles, places]
        order = np.argsort(words, kind="stable")
        bounds = np.searchsorted(words[order], np.arange(len(self.words) + 1))
        return bounds, profiles[order].astype(np.int32), self._unit_vectors[profiles, places][order]

    @cached_property
    def _index(self) -> WordIndex:
        return index_words(self.words, self.stems)


@kernel
def _rows(index: WordIndex, stems: Ints, lemmas: Ints) -> Ints:
    return np.array([row_of(index, stems[at], lemmas[at]) for at in range(len(stems))], np.int64)


def term_frequencies(words: Ints) -> tuple[Ints, Floats]:
    """Where each of a text's words first occurs, and its damped count."""
    _, firsts, numbers = np.unique(words, return_index=True, return_inverse=True)
    counts = np.bincount(numbers, 1 + _LEAD_BONUS * np.exp(-np.arange(len(words)) / _LEAD))
    return firsts, 1 + np.log(counts)


def inverse_frequency(spread: Ints, documents: int) -> Floats:
    return np.log((documents + _UNSEEN_DOCUMENTS) / (spread + 1), dtype=np.float32)


def most_telling(weights: Floats) -> Ints:
    """The places of the words that make a profile."""
    return np.argsort(-weights, kind="stable")[:PROFILE]


def slices(bounds: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """The positions from `bounds[row]` to `bounds[row + 1]` for each row in turn, and how many."""
    starts, sizes = bounds[rows], bounds[rows + 1] - bounds[rows]
    return np.arange(sizes.sum()) + np.repeat(starts - np.cumsum(sizes) + sizes, sizes), sizes
