"""Another analyser's readings, as a bonus in the built-in tagger's lattice."""

import numpy as np

from kljuc.kernels.hashing import MISSING, build_index, combine, find
from kljuc.kernels.jit import Ints, inner, kernel
from kljuc.taggers.crf.decoding import Lattice
from kljuc.taggers.crf.parameters import SCALE
from kljuc.text.alphabet import plain_key
from kljuc.text.tokenizer import Tokens

_BONUS = 0.75 * SCALE


@kernel
def bonus_index(words: Ints, lemmas: Ints, msds: Ints) -> Ints:
    """An index of the lemmas and the MSDs that each word is said to have."""
    keys = np.empty(2 * len(words), np.int64)
    for row, word in enumerate(words):
        keys[2 * row], keys[2 * row + 1] = combine(0, word, lemmas[row]), _msd_key(word, msds[row])
    return build_index(keys)


@inner
def add_bonus(
    index: Ints,
    tokens: Tokens,
    bare: Ints,
    lattice: Lattice,
    lemmas: Ints,
    msd_of: Ints,
    msds: Ints,
) -> None:
    """Raise a reading's score once if the index has its lemma, and again if it has its MSD."""
    for token, start in enumerate(tokens.start):
        word = plain_key(bare, start, tokens.end[token])
        for reading in range(lattice.bounds[token], lattice.bounds[token + 1]):
            lemma = combine(0, word, lemmas[lattice.analysis[reading]])
            for key in (lemma, _msd_key(word, msds[msd_of[reading]])):
                lattice.score[reading] += _BONUS * (find(index, key) != MISSING)


@inner
def _msd_key(word: int, msd: Ints) -> int:
    return combine(1, word, ((msd[0] * 8 + msd[1]) * 4 + msd[2]) * 4 + msd[3])
