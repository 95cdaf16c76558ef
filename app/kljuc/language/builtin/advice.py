"""Another analyser's readings, as a bonus in the built-in tagger's lattice."""

import numpy as np

from kljuc.arrays.hashing import MISSING, build_index, combine, find
from kljuc.arrays.kernel import Ints, inner, kernel
from kljuc.language.alphabet import plain_key
from kljuc.language.builtin.decoding import Lattice
from kljuc.language.builtin.parameters import SCALE
from kljuc.language.tokens import Tokens

_BONUS = 0.75 * SCALE


@kernel
def advice(words: Ints, lemmas: Ints, tags: Ints) -> Ints:
    """An index of the lemmas and the tags that each word is said to have."""
    keys = np.empty(2 * len(words), np.int64)
    for row, word in enumerate(words):
        keys[2 * row], keys[2 * row + 1] = combine(0, word, lemmas[row]), _tag_key(word, tags[row])
    return build_index(keys)


@inner
def favour(
    index: Ints,
    tokens: Tokens,
    bare: Ints,
    lattice: Lattice,
    lemmas: Ints,
    tag_of: Ints,
    tags: Ints,
) -> None:
    """A reading gains once if its lemma is advised, and once more if its tag is."""
    for token, start in enumerate(tokens.start):
        word = plain_key(bare, start, tokens.end[token])
        for reading in range(lattice.bounds[token], lattice.bounds[token + 1]):
            lemma = combine(0, word, lemmas[lattice.analysis[reading]])
            for key in (lemma, _tag_key(word, tags[tag_of[reading]])):
                lattice.score[reading] += _BONUS * (find(index, key) != MISSING)


@inner
def _tag_key(word: int, tag: Ints) -> int:
    return combine(1, word, ((tag[0] * 8 + tag[1]) * 4 + tag[2]) * 4 + tag[3])
