"""Another analyser's readings, as a bonus in the built-in tagger's lattice."""

import numpy as np

from kljuc.arrays.hashing import MISSING, build_index, combine, find
from kljuc.arrays.kernel import Floats, Ints, inner, kernel
from kljuc.language.alphabet import plain_key
from kljuc.language.tokens import Tokens


@kernel
def advice(words: Ints, lemmas: Ints, tags: Ints) -> Ints:
    """An index of the lemmas and the tags that each word is said to have."""
    keys = np.empty(2 * len(words), np.int64)
    for row, word in enumerate(words):
        keys[2 * row], keys[2 * row + 1] = combine(0, word, lemmas[row]), _tag_key(word, tags[row])
    return build_index(keys)


@kernel
def support(
    index: Ints, tokens: Tokens, bare: Ints, bounds: Ints, lemmas: Ints, tags: Ints
) -> Floats:
    """For each reading of a lattice, 1 if its lemma is advised, and 1 more if its tag is."""
    found = np.zeros(len(lemmas), np.float32)
    for token, start in enumerate(tokens.start):
        word = plain_key(bare, start, tokens.end[token])
        for reading in range(bounds[token], bounds[token + 1]):
            found[reading] += find(index, combine(0, word, lemmas[reading])) != MISSING
            found[reading] += find(index, _tag_key(word, tags[reading])) != MISSING
    return found


@inner
def _tag_key(word: int, tag: Ints) -> int:
    return combine(1, word, ((tag[0] * 8 + tag[1]) * 4 + tag[2]) * 4 + tag[3])
