"""One key for all inflections of a word, by which mentions of a phrase are matched.

The rules may change freely: a model's phrases are keyed again from their text.
"""

import numpy as np

from kljuc.croatian.grammar import NOMINALS, OPEN_CLASSES, Case, Pos
from kljuc.croatian.lemmas import POSSESSIVE_SUFFIXES, declines_as_a_name
from kljuc.croatian.lexicon import COMMON_WORD, LexemeFlags
from kljuc.croatian.tagged import Morphology, agree
from kljuc.croatian.word_lists import read_words
from kljuc.kernels.hashing import EMPTY_KEY, contains, extend, mix, word_index
from kljuc.kernels.jit import Ints, inner, kernel
from kljuc.text.alphabet import VOWELS, plain_key
from kljuc.text.lines import Break
from kljuc.text.tokenizer import WORD_SHAPES, Shape, Spelling, Tokens

ADJECTIVE_ENDINGS = read_words("adjective_endings.txt")
_ENDINGS = word_index([*ADJECTIVE_ENDINGS, "ama"])
_SK = ((ord("s"), ord("k")), (ord("c"), ord("k")))
_POSSESSIVE = tuple((ord(suffix[0]), ord(suffix[1])) for suffix in POSSESSIVE_SUFFIXES)
_LOOSE_ENDS = tuple(map(ord, "eiou-"))  # `Wayde` of `Waydea`, `Messi` of `Messija`
_A, _C, _I, _J, _HYPHEN = map(ord, "acij-")


@kernel
def spellings(tokens: Tokens, bare: Ints) -> tuple[Ints, Ints]:
    """Two keys for each token that do not depend on the tagger: of the whole word, and of the word
    without its ending."""
    whole, roots = np.empty((2, len(tokens.start)), np.int64)
    for token, (start, end) in enumerate(zip(tokens.start, tokens.end)):  # noqa: B905
        whole[token] = plain_key(bare, start, end)
        end = _without_ending(bare, start, end, True)
        roots[token] = _root_key(bare, start, end, bare[end - 2] == _A)
    return whole, roots


@kernel
def stems(tokens: Tokens, spelling: Spelling, morphology: Morphology) -> Ints:
    """Each token's stem, as a key. It is the lemma's key but for adjectives, since `veći` (bigger)
    and `velik` (big) make different phrases, and for unknown names, whose guessed lemma may differ
    from one mention to the next."""
    bare = spelling.bare
    keys = morphology.lemma.astype(np.int64)
    for token, pos in enumerate(morphology.pos):
        start, end, flags = tokens.start[token], tokens.end[token], morphology.flags[token]
        if pos not in OPEN_CLASSES or pos == Pos.VERB or tokens.shape[token] not in WORD_SHAPES:
            continue
        stem_end = end - morphology.strip[token]
        if tokens.shape[token] == Shape.UPPER and pos != Pos.ADJ:
            keys[token] = acronym_stem(tokens, spelling, morphology, token)
            continue
        if is_adjective(tokens, spelling, morphology, token):
            end = _without_ending(bare, start, end, True)
            keys[token] = _root_key(bare, start, end, bare[end - 2] == _A)
        elif not flags & (COMMON_WORD | LexemeFlags.NAME.value) and bare[end - 1] >= _A:
            regular = stem_end < end and (bare[stem_end] in VOWELS or bare[stem_end] == _J)
            end = stem_end if regular and stem_end - start > 1 else end
            end = _without_ending(bare, start, end, stem_end < end)
            while end - start > 3 and (bare[end - 1] in _LOOSE_ENDS or _ends_in_ij(bare, end)):
                end -= 1
            keys[token] = _root_key(bare, start, end, (bare[end - 2], bare[end - 1]) == (_A, _C))
        if flags & LexemeFlags.DISTINCT.value:
            for position in range(start, min(stem_end, end)):
                if spelling.letters[position] != bare[position]:
                    keys[token] = mix(keys[token], spelling.letters[position])
                    break
    return keys


@inner
def is_adjective(tokens: Tokens, spelling: Spelling, morphology: Morphology, token: int) -> bool:
    """Whether a token is an adjective, even one that the tagger took for a name: `Hrvatska` is
    Croatia, but means Croatian in `Hrvatska narodna banka`; `Crohnovom` is a possessive."""
    after, case = token + 1, morphology.case[token]
    if morphology.pos[token] != Pos.PROPN or after == len(morphology.pos):
        return bool(morphology.pos[token] == Pos.ADJ)
    if tokens.before[after] != Break.NONE or morphology.pos[after] not in NOMINALS:
        return False
    start, end = tokens.start[token], tokens.end[token]
    stem_end = _without_ending(spelling.bare, start, end, True)
    suffix = spelling.bare[max(stem_end - 2, start)], spelling.bare[stem_end - 1]
    if tokens.shape[after] != Shape.LOWER:
        given = morphology.flags[after] & LexemeFlags.GIVEN.value
        return bool(suffix in _SK and agree(morphology, token, after) and not given)
    if suffix in _SK:
        return bool(case == Case.NOM and agree(morphology, token, after))
    return bool(suffix in _POSSESSIVE and end - stem_end > 1 and case == morphology.case[after])


@inner
def acronym_stem(tokens: Tokens, spelling: Spelling, morphology: Morphology, token: int) -> int:
    """The key of an acronym without any short suffix after its hyphen: `HDZ` for `HDZ-om`."""
    start, end, flags = tokens.start[token], tokens.end[token], morphology.flags[token]
    for hyphen in range(max(end - 4, start + 2), end - 1):
        if spelling.bare[hyphen] == _HYPHEN and spelling.bare[hyphen + 1] in (*VOWELS, _J):
            return plain_key(spelling.bare, start, hyphen)
    named = declines_as_a_name(flags)
    return int(morphology.lemma[token]) if named else plain_key(spelling.bare, start, end)


@inner
def _without_ending(bare: Ints, start: int, end: int, inflected: bool) -> int:
    for size in (3, 2):
        fits = inflected and end - size > start + 1
        if fits and contains(_ENDINGS, extend(EMPTY_KEY, bare, end - size, end)):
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
