"""The grammatical categories that a token is tagged with, named as in Universal Dependencies.

The tagger's parameters hold these numbers, so add members only at the end.
"""

from enum import IntEnum
from functools import cache
from typing import NamedTuple


class Pos(IntEnum):
    NOUN = 0
    PROPN = 1
    ADJ = 2
    VERB = 3
    ADV = 4
    NUM = 5
    X = 6
    ADP = 7
    AUX = 8
    CCONJ = 9
    SCONJ = 10
    DET = 11
    PRON = 12
    PART = 13
    INTJ = 14
    PUNCT = 15


class Case(IntEnum):
    NONE = 0
    NOM = 1
    GEN = 2
    DAT = 3
    ACC = 4
    VOC = 5
    LOC = 6
    INS = 7


class Gender(IntEnum):
    NONE = 0
    MASC = 1
    FEM = 2
    NEUT = 3


class Number(IntEnum):
    NONE = 0
    SING = 1
    PLUR = 2


class Msd(NamedTuple):
    """A morphosyntactic description. A preposition's `case` is the one that it governs."""

    pos: Pos
    case: Case = Case.NONE
    gender: Gender = Gender.NONE
    number: Number = Number.NONE


@cache
def msd_of(pos: int, case: int, gender: int, number: int) -> Msd:
    return Msd(Pos(pos), Case(case), Gender(gender), Number(number))


NOUNS = (Pos.NOUN, Pos.PROPN)
NOMINALS = (*NOUNS, Pos.ADJ)
INFLECTED = (*NOMINALS, Pos.VERB)
OPEN_CLASSES = (*INFLECTED, Pos.ADV, Pos.NUM, Pos.X)
OBLIQUE_CASES = (Case.GEN, Case.DAT, Case.ACC, Case.VOC, Case.LOC, Case.INS)
