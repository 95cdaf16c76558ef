"""Tell which terms of a list are names, whatever the list's way with capitals."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from kljuc.croatian.lexicon import COMMON_NOUN, COMMON_WORD, LexemeFlags
from kljuc.croatian.names.gazetteer import TYPES, Hint, look_up, shipped_gazetteer
from kljuc.croatian.names.roots import roots
from kljuc.kernels.jit import Ints
from kljuc.keyphrases.phrase_keys import tag_phrases

_LONGEST_PERSON = 4  # words
_CAREFUL = 10  # terms in lower case for each capitalised noun, in a list whose capitals mean names


class Kind(IntEnum):
    WORD = 0
    NAME = 1
    ACRONYM = 2
    PERSON = 3  # by the full name
    SURNAME = 4


def kinds_of(terms: Sequence[str]) -> Ints:
    """A capital marks a name, but many lists give one to every term. So a capitalised common noun
    is a name if the list is otherwise in lower case; a word if most of its terms are such nouns
    that no gazetteer has; and else whichever the gazetteer says."""
    text, bounds = tag_phrases(terms)
    root, flags = roots(text.tokens, text.spelling), text.morphology.flags
    kinds = np.full(len(terms), Kind.WORD.value)
    listed_nouns, unlisted_nouns = list[int](), list[int]()
    for row, term in enumerate(terms):
        if not term[:1].isupper() or bounds[row] == bounds[row + 1]:
            continue
        tokens, words = slice(*bounds[row : row + 2]), term.split()
        listings = look_up(shipped_gazetteer(), root[tokens])[-1]
        hints = [one.hint for one in listings if one.spelling == term and one.hint < TYPES]
        is_acronym = term.isupper() and len(words) == 1
        is_person = hints[0] == Hint.PERSON if hints else flags[tokens][0] & LexemeFlags.GIVEN
        if is_person and term.istitle() and 1 < len(words) <= _LONGEST_PERSON:
            kinds[row] = Kind.PERSON
            continue
        kinds[row] = Kind.ACRONYM if is_acronym else Kind.NAME
        common = (flags[tokens] & COMMON_WORD).all() and (flags[tokens] & COMMON_NOUN).any()
        if common and not (is_acronym and hints):
            (listed_nouns if hints else unlisted_nouns).append(row)

    in_lower_case = sum(term[:1].islower() for term in terms)
    if _CAREFUL * len(unlisted_nouns) > in_lower_case:
        kinds[unlisted_nouns] = Kind.WORD
    if len(unlisted_nouns) >= in_lower_case + len(listed_nouns):
        kinds[listed_nouns] = Kind.WORD
    return kinds
