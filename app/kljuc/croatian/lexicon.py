"""What is known of a lemma, whatever the text: its flags and how common it is."""

from enum import IntEnum
from typing import NamedTuple

from kljuc.kernels.hashing import mix
from kljuc.kernels.jit import Ints, kernel
from kljuc.kernels.perfect_hash import PerfectHash


class LexemeFlags(IntEnum):
    """Bits, of which one lemma may have several."""

    MASC = 1 << 0  # common nouns, by gender
    FEM = 1 << 1
    NEUT = 1 << 2
    ADJ = 1 << 3
    VERB = 1 << 4
    UNINFLECTED = 1 << 5
    NAME = 1 << 6
    ACRONYM = 1 << 7
    GIVEN = 1 << 8
    SURNAME = 1 << 9
    PLACE = 1 << 10
    STANDARD = 1 << 11  # accepted by the spelling checker
    PREFERRED = 1 << 12  # the treebank's choice among variants, such as `važan` and `važni`
    ENGLISH = 1 << 13
    FLEETING = 1 << 14  # loses its last `a` when inflected: `podatak`, `podatka`
    DISTINCT = 1 << 15  # diacritics alone tell it from another lemma: `koza`, `koža`
    ACCENTED = 1 << 16  # has a spelling with diacritics
    MALE = 1 << 17  # of a given name
    FEMALE = 1 << 18


COMMON_NOUN = LexemeFlags.MASC | LexemeFlags.FEM | LexemeFlags.NEUT
COMMON_WORD = COMMON_NOUN | LexemeFlags.ADJ | LexemeFlags.VERB | LexemeFlags.UNINFLECTED


class Lexicon(NamedTuple):
    """Rows are found by the key of the lemma without diacritics. The last row is all zeros, so
    that `MISSING` reads as an unknown word."""

    rows: PerfectHash
    flags: Ints
    frequency: Ints  # ten times the logarithm of uses per billion words
    endings: PerfectHash  # see `ending_key`
    ending_counts: Ints  # the number of binary digits in the count of such lemmas


ENDING = 4  # letters


@kernel
def ending_key(kind: int, ending: int) -> int:
    """The key of all lemmas of one kind whose last letters have the key `ending`."""
    return mix(ending, kind)
