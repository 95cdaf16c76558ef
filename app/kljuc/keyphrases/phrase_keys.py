"""Analyse phrases that are given as text, outside any document."""

from collections.abc import Sequence

import numpy as np

from kljuc.croatian.stems import stems
from kljuc.croatian.tagged import TaggedText
from kljuc.croatian.tokenized import tokenize_lines
from kljuc.kernels.hashing import slice_keys
from kljuc.kernels.jit import Ints
from kljuc.support.resources import package_digest
from kljuc.taggers.crf.tagger import ANALYSER, shipped_tagger

_AT_ONCE = 20_000  # phrases, which bounds the memory that a large model needs


def tag_phrases(phrases: Sequence[str]) -> tuple[TaggedText, Ints]:
    """As `tokenize_lines`, and tagged."""
    text, bounds = tokenize_lines(phrases)
    return shipped_tagger().choose(text), bounds


def phrase_keys(phrases: Sequence[str]) -> Ints:
    """The key that each phrase would have as a candidate, by today's tagger and stemmer."""
    keys = np.empty(len(phrases), np.int64)
    for start in range(0, len(phrases), _AT_ONCE):
        text, bounds = tag_phrases(phrases[start : start + _AT_ONCE])
        stem = stems(text.tokens, text.spelling, text.morphology)
        keys[start : start + _AT_ONCE] = slice_keys(stem, bounds[:-1], bounds[1:])
    return keys


def analyser_version() -> str:
    """Changes with any of the code or data that a phrase's key depends on."""
    return package_digest(*ANALYSER)
