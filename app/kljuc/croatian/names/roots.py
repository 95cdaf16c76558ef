"""A key that all cases of a name share, whatever the tagger made of them.

It is coarse: `Marko`, `Marka` and `Marec` have one root. `declension.py` tells them apart.
"""

import numpy as np

from kljuc.kernels.hashing import mix
from kljuc.kernels.jit import Ints, inner, kernel
from kljuc.text.alphabet import VOWELS, plain_key
from kljuc.text.tokenizer import ACRONYMS, Shape, Spelling, Tokens

_SHORTEST = 2  # letters
_A, _E, _J, _HYPHEN = map(ord, "aej-")
# The last two letters of endings, and what a velar among them can turn into: `Požega`, `Požezi`.
_ENDINGS = tuple((ord(pair[0]), ord(pair[1])) for pair in "am em im om eg og ih ez oz is".split())
_VELARS, _SIBILANTS = tuple(map(ord, "kgh")), tuple(map(ord, "czs"))
_Y = ord("y")


@kernel
def roots(tokens: Tokens, spelling: Spelling) -> Ints:
    keys = np.empty(len(tokens.start), np.int64)
    for token in range(len(keys)):
        keys[token] = root(tokens, spelling, token)
    return keys


@inner
def root(tokens: Tokens, spelling: Spelling, token: int) -> int:
    """Without capitals, diacritics, all that could be an ending, and the changes that one makes."""
    bare, start, end = spelling.bare, tokens.start[token], tokens.end[token]
    for hyphen in range(max(end - 4, start + 1), end - 1):
        if bare[hyphen] == _HYPHEN and bare[hyphen + 1] in (*VOWELS, _J):
            return plain_key(bare, start, hyphen)  # `HDZ-a`
    short_acronym = tokens.shape[token] in ACRONYMS and end - start <= 3
    if short_acronym or tokens.shape[token] > Shape.MIXED:
        return plain_key(bare, start, end)
    while end - start > _SHORTEST and _is_in_ending(bare[end - 2], bare[end - 1]):
        end -= 1
    last = bare[end - 1]
    for at in range(len(_VELARS)):
        last = _SIBILANTS[at] if last == _VELARS[at] else last  # `Rijeka`, `Rijeci`
    fleeting = end - start > 3 and bare[end - 2] in (_A, _E)  # `Sisak`, `Siska`
    return mix(plain_key(bare, start, end - 1 - fleeting), last)


@inner
def _is_in_ending(before: int, letter: int) -> bool:
    return letter in (*VOWELS, _Y, _J) or (before, letter) in _ENDINGS
