"""A text's best candidates, as a network reads them."""

from typing import NamedTuple

import numpy as np

from kljuc.croatian.noun_phrases import Candidates, first_noun
from kljuc.croatian.roles import CONTENT_ROLES, TokenFeatures
from kljuc.croatian.word_index import WordIndex, row_of
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Floats, Ints, inner, kernel
from kljuc.kernels.sorting import best_first
from kljuc.keyphrases.analysis import Analysis
from kljuc.keyphrases.ranker.word_vectors import WordVectors

SHORTLISTED = 48  # they hold 98% of the chosen phrases that are candidates at all

# How a phrase relates to another: that has all its words; it has all of that one's; that has some.
INSIDE, AROUND, OVERLAPS = range(RELATIONS := 3)


class Shortlist(NamedTuple):
    candidates: Ints  # the best first
    inputs: Floats  # a row each: its features, its noun's vector, and the mean of its words'
    relations: Floats  # relation × one × other, as 0 or 1


def shortlist_of(
    analysis: Analysis, table: Floats, log_odds: Floats, vectors: WordVectors
) -> Shortlist:
    lemma, features = analysis.text.morphology.lemma, analysis.features
    return _shortlist(
        analysis.candidates, features, lemma, table, log_odds, vectors.index, vectors.table
    )


@kernel
def _shortlist(
    candidates: Candidates,
    features: TokenFeatures,
    lemma: Ints,
    table: Floats,
    log_odds: Floats,
    index: WordIndex,
    vectors: Ints,
) -> Shortlist:
    best, columns, width = best_first(log_odds)[:SHORTLISTED], table.shape[1], vectors.shape[1]
    starts, ends = (
        candidates.start[candidates.bounds[best]],
        candidates.end[candidates.bounds[best]],
    )
    inputs = np.zeros((len(best), columns + 2 * width), np.float32)
    for place, row in enumerate(inputs):
        for column in range(columns):
            row[column] = table[best[place], column]
        _add_vectors(features, lemma, starts[place], ends[place], index, vectors, row[columns:])
    relations = np.zeros((RELATIONS, len(best), len(best)), np.float32)
    _relate(features, starts, ends, relations)
    return Shortlist(best, inputs, relations)


@inner
def _add_vectors(
    features: TokenFeatures,
    lemma: Ints,
    start: int,
    end: int,
    index: WordIndex,
    vectors: Ints,
    row: Floats,
) -> None:
    noun, width = first_noun(features.role, start, end), vectors.shape[1]
    share = 1 / max(_shared_words(features, start, end, start, end), 1)
    for token in range(start, end):
        word = row_of(index, features.stem[token], lemma[token])
        if word != MISSING and features.role[token] in CONTENT_ROLES:
            for dimension in range(width):
                row[dimension] += (token == noun) * vectors[word, dimension]
                row[width + dimension] += share * vectors[word, dimension]


@inner
def _relate(features: TokenFeatures, starts: Ints, ends: Ints, relations: Floats) -> None:
    for one, (start, end) in enumerate(zip(starts, ends)):  # noqa: B905
        words = _shared_words(features, start, end, start, end)
        for other in range(len(starts)):
            shared = _shared_words(features, start, end, starts[other], ends[other])
            if shared and other != one:
                if shared == words:
                    relations[INSIDE, one, other] = relations[AROUND, other, one] = 1
                else:
                    relations[OVERLAPS, one, other] = 1


@inner
def _shared_words(
    features: TokenFeatures, start: int, end: int, other_start: int, other_end: int
) -> int:
    """How many of a span's nouns and adjectives the other span has."""
    shared = 0
    for token in range(start, end):
        found = False
        for other in range(other_start, other_end):
            found |= features.stem[other] == features.stem[token]
        shared += found and features.role[token] in CONTENT_ROLES
    return shared
