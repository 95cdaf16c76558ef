"""Find a text's words in a model's list of lemmas."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kljuc.kernels.hashing import MISSING, build_index, find
from kljuc.kernels.jit import Ints, inner
from kljuc.text.alphabet import plain_keys

NO_STEMS = np.zeros(0, np.int64)


class WordIndex(NamedTuple):
    by_stem: Ints
    by_lemma: Ints


def index_words(lemmas: Sequence[str], stems: Ints) -> WordIndex:
    """`stems` has the key that each word had in its corpus, or is empty."""
    return WordIndex(build_index(stems), build_index(plain_keys(lemmas)))


@inner
def row_of(index: WordIndex, stem: int, lemma: int) -> int:
    """A token's row, or `MISSING`. Its lemma finds it still when the stemmer has changed."""
    row = find(index.by_stem, stem)
    return find(index.by_lemma, lemma) if row == MISSING else row
