"""The data of the `pmm` and `gmm` engines: each word as a point, by the documents it is in."""

import numpy as np

from kljuc.errors import InvalidInputError
from kljuc.kernels.jit import Floats, Ints
from kljuc.topics.corpus import BowCorpus

_MOST_WORDS = 1_500
_MOST_DIMENSIONS = 20
_FLOOR = 1e-6  # the weight of a word that was too rare to place


def word_points(corpus: BowCorpus, topics: int) -> tuple[Ints, Floats]:
    """The commonest words, and their rows of the transposed document-term matrix: counts are
    damped by a logarithm, projected onto their principal axes and scaled to unit variance."""
    words = np.argsort(-np.bincount(np.concatenate(corpus.documents)), kind="stable")[:_MOST_WORDS]
    if len(words) < max(topics, 2):
        raise InvalidInputError(f"topics: {len(words)} words cannot fill {topics} groups")
    counts = [np.bincount(bag, minlength=len(corpus.words))[words] for bag in corpus.documents]
    matrix = np.log1p(counts).T
    axes, lengths, _ = np.linalg.svd(matrix - matrix.mean(axis=0), full_matrices=False)
    points = (axes * lengths)[:, :_MOST_DIMENSIONS]
    return words, points / (points.std() or 1)


def phi_from(memberships: Floats, words: Ints, corpus: BowCorpus) -> Floats:
    phi = np.full((len(corpus.words), memberships.shape[1]), _FLOOR)
    phi[words] += memberships
    return phi
