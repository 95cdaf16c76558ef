"""One key for all inflections of a word, by which mentions of a phrase are matched.

Stored models hold these keys, so changing them changes the model format.
"""

import numpy as np

from kljuc.arrays.hashing import EMPTY_KEY, extend, find, mix, word_index
from kljuc.arrays.kernel import Ints, inner, kernel
from kljuc.language.alphabet import VOWELS, plain_key
from kljuc.language.grammar import Case, Pos
from kljuc.language.lexicon import COMMON_WORD, Kind
from kljuc.language.lines import Break
from kljuc.language.tagged import Words, agree
from kljuc.language.tokens import Shape, Spelling, Tokens

ADJECTIVE_ENDINGS = (
    "oga",
    "ega",
    "ome",
    "omu",
    "emu",
    "ima",
    "og",
    "eg",
    "om",
    "em",
    "oj",
    "ih",
    "im",
)
_ENDINGS = word_index([*ADJECTIVE_ENDINGS, "ama"])
_SK = ((ord("s"), ord("k")), (ord("c"), ord("k")))
_LOOSE_ENDS = tuple(map(ord, "eiou-"))  # `Wayde` of `Waydea`, `Messi` of `Messija`
_A, _C, _I, _J, _HYPHEN = map(ord, "acij-")


@kernel
def spellings(tokens: Tokens, bare: Ints) -> tuple[Ints, Ints]:
    """Two keys that owe nothing to the tagger: of each whole word, and of it without an ending."""
    whole, roots = np.empty((2, len(tokens.start)), np.int64)
    for token, (start, end) in enumerate(zip(tokens.start, tokens.end)):  # noqa: B905
        whole[token] = plain_key(bare, start, end)
        end = _without_ending(bare, start, end, True)
        roots[token] = _root_key(bare, start, end, bare[end - 2] == _A)
    return whole, roots


@kernel
def stems(tokens: Tokens, spelling: Spelling, words: Words) -> Ints:
    """The lemma's key is not enough: `veći` is not `velik` in a phrase, and the lemma of an
    unknown name is a guess that may differ from one mention to the next."""
    bare = spelling.bare
    keys = words.lemma.astype(np.int64)
    for token, pos in enumerate(words.pos):
        start, end, kinds = tokens.start[token], tokens.end[token], words.kinds[token]
        if pos > Pos.X or pos == Pos.VERB or tokens.shape[token] >= Shape.NUMBER:
            continue
        stem_end = end - words.strip[token]
        if tokens.shape[token] == Shape.UPPER and pos != Pos.ADJ:
            keys[token] = acronym_key(tokens, spelling, words, token)
            continue
        if is_adjective(tokens, spelling, words, token):
            end = _without_ending(bare, start, end, True)
            keys[token] = _root_key(bare, start, end, bare[end - 2] == _A)
        elif not kinds & (COMMON_WORD | Kind.NAME.value) and bare[end - 1] >= _A:
            regular = stem_end < end and (bare[stem_end] in VOWELS or bare[stem_end] == _J)
            end = stem_end if regular and stem_end - start > 1 else end
            end = _without_ending(bare, start, end, stem_end < end)
            while end - start > 3 and (bare[end - 1] in _LOOSE_ENDS or _ends_in_ij(bare, end)):
                end -= 1
            keys[token] = _root_key(bare, start, end, (bare[end - 2], bare[end - 1]) == (_A, _C))
        if kinds & Kind.DISTINCT.value:
            for position in range(start, min(stem_end, end)):
                if spelling.letters[position] != bare[position]:
                    keys[token] = mix(keys[token], spelling.letters[position])
                    break
    return keys


@inner
def is_adjective(tokens: Tokens, spelling: Spelling, words: Words, token: int) -> bool:
    """Also the `Hrvatska` of `Hrvatska narodna banka`, which a tagger may take for the country."""
    if words.pos[token] != Pos.PROPN or token + 1 == len(words.pos):
        return bool(words.pos[token] == Pos.ADJ)
    end, after = tokens.end[token], token + 1
    adjectival = end > 3 and (spelling.bare[end - 3], spelling.bare[end - 2]) in _SK
    follows = tokens.before[after] == Break.NONE and tokens.shape[after] == Shape.LOWER
    nominative = words.case[token] == Case.NOM and words.pos[after] <= Pos.ADJ
    return bool(adjectival and follows and nominative and agree(words, token, after))


@inner
def acronym_key(tokens: Tokens, spelling: Spelling, words: Words, token: int) -> int:
    """`HDZ-ov` is an adjective; any other short ending after a hyphen only shows the case."""
    start, end, kinds = tokens.start[token], tokens.end[token], words.kinds[token]
    for hyphen in range(max(end - 4, start + 2), end - 1):
        if spelling.bare[hyphen] == _HYPHEN and spelling.bare[hyphen + 1] in (*VOWELS, _J):
            return plain_key(spelling.bare, start, hyphen)
    named = kinds & Kind.NAME.value and not kinds & Kind.NEUT.value
    return int(words.lemma[token]) if named else plain_key(spelling.bare, start, end)


@inner
def _without_ending(bare: Ints, start: int, end: int, inflected: bool) -> int:
    for size in (3, 2):
        fits = inflected and end - size > start + 1
        if fits and find(_ENDINGS, extend(EMPTY_KEY, bare, end - size, end)) >= 0:
            return end - size
    return end - 1 if end - start > 2 and bare[end - 1] in VOWELS else end


@inner
def _ends_in_ij(bare: Ints, end: int) -> bool:
    return bool(bare[end - 1] == _J and bare[end - 2] == _I)


@inner
def _root_key(bare: Ints, start: int, end: int, fleeting: bool) -> int:
    if fleeting and end - start > 3:
        return mix(plain_key(bare, start, end - 2), bare[end - 1])
    return plain_key(bare, start, end)
