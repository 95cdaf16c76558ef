"""Fit the name finder's weights."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from kljuc.croatian.names.finder import SCALE, Weights, part_scores, prepare
from kljuc.croatian.names.gazetteer import TYPES, Gazetteer, empty_gazetteer
from kljuc.croatian.names.lattice import CLOSES, CONTINUES, OPENS, TOKEN_PARTS, Lattice, likelihoods
from kljuc.kernels.hashing import MISSING
from kljuc.kernels.jit import Bools, Floats, Ints, kernel
from kljuc.model_building.marked import Mark, Marked
from kljuc.model_building.weights import ascend, compact, number_features

_EPOCHS, _AVERAGED = 20, 8
_RATE = 0.08
_DROPOUT = 0.3
_WEAKEST = 3


class _Example(NamedTuple):
    lattice: Lattice
    size: int
    parts: Ints
    right: Floats  # span × type
    judged: Bools  # per span: it overlaps no name that the lattice lacks


def train_finder(texts: Iterable[tuple[Marked, Gazetteer]]) -> Weights:
    """Each text comes with a gazetteer that has learnt nothing from it."""
    examples, keys = [], []
    for (text, marks), gazetteer in texts:
        known = gazetteer, empty_gazetteer()
        lattice, clues = prepare(text.tokens, text.spelling, text.morphology, known)
        examples.append(_Example(lattice, len(text), clues.part.copy(), *_labels(lattice, marks)))
        keys.append(clues.key.copy())
    features, rows = number_features(keys)
    shape, random = (len(features) + 1, TYPES), np.random.default_rng(0)
    # What is learnt of one type also counts for all, through weights that they share.
    own, shared, averaged = np.zeros((3, *shape), np.float32)
    own_squares, shared_squares = np.full((2, *shape), 0.1, np.float32)
    for epoch in range(_EPOCHS):
        for number in random.permutation(len(examples)):
            lattice, size, parts, right, judged = examples[number]
            kept = np.where(random.random(len(parts)) < _DROPOUT, MISSING, rows[number])
            scores = part_scores(lattice, size, parts, kept, own, 1.0)
            scores += part_scores(lattice, size, parts, kept, shared, 1.0)
            errors = (right - likelihoods(lattice, size, scores)) * judged[:, None]
            gains = _part_gains(lattice, size, errors)[parts]
            ascend(own, own_squares, kept[:, None], gains, _RATE)
            gains[:] = gains.sum(axis=1, keepdims=True)
            ascend(shared, shared_squares, kept[:, None], gains, _RATE)
        averaged += (own + shared) * (epoch >= _EPOCHS - _AVERAGED) / _AVERAGED
    return Weights(*compact(features, SCALE * (1 - _DROPOUT) * averaged, _WEAKEST))


def _labels(lattice: Lattice, marks: list[Mark]) -> tuple[Floats, Bools]:
    right, judged = (
        np.zeros((len(lattice.start), TYPES), np.float32),
        np.ones(len(lattice.start), np.bool_),
    )
    for start, end, kind, _ in marks:
        same = (lattice.start == start) & (lattice.end == end)
        right[same, kind] = 1
        if not same.any():
            judged &= (lattice.end <= start) | (lattice.start >= end)
    return right, judged


@kernel
def _part_gains(lattice: Lattice, size: int, gains: Floats) -> Floats:
    """Each span's gain, handed to all the parts of its score."""
    parts = np.zeros((TOKEN_PARTS * size + len(gains), TYPES), np.float32)
    for span, start in enumerate(lattice.start):
        last = lattice.end[span] - 1
        for kind in range(TYPES):
            parts[TOKEN_PARTS * start + OPENS, kind] += gains[span, kind]
            for token in range(start + 1, last + 1):
                parts[TOKEN_PARTS * token + CONTINUES, kind] += gains[span, kind]
            parts[TOKEN_PARTS * last + CLOSES, kind] += gains[span, kind]
            parts[TOKEN_PARTS * size + span, kind] = gains[span, kind]
    return parts
