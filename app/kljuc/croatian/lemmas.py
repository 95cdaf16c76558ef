"""Spell a word's lemma from the edit that the tagger chose for it."""

from typing import NamedTuple

from kljuc.croatian.grammar import OPEN_CLASSES, Pos
from kljuc.croatian.lexicon import LexemeFlags
from kljuc.croatian.word_lists import read_words
from kljuc.kernels.hashing import code_points
from kljuc.kernels.jit import Ints, inner, kernel
from kljuc.text.alphabet import Char, spell
from kljuc.text.tokenizer import ACRONYMS, Shape

_ACRONYM_ENDINGS = frozenset(read_words("acronym_endings.txt"))
_NAME_LIKE = (Pos.PROPN, Pos.X)
POSSESSIVE_SUFFIXES = ("ov", "ev", "in")
_HYPHEN, _ZERO, _NINE = map(ord, "-09")


class Edit(NamedTuple):
    """How a word becomes its lemma: letters cut from its front and its end, and a new end."""

    front: int
    strip: int
    add: str


_NO_EDIT = Edit(0, 0, "")


def in_ordinary_case(surface: str, shape: int) -> str:
    """A token as it would be written if the text had no words in capitals."""
    if not surface.isupper():
        return surface
    if shape == Shape.LOWER:
        return surface.lower()
    return surface.title() if shape == Shape.CAPITAL else surface


def lemma_of(word: str, shape: int, pos: int, edit: Edit, flags: int) -> str:
    """The lemma, with a capital only if it is a name's."""
    lemma = word if edit == _NO_EDIT else apply_edit(word, edit)
    if shape == Shape.LOWER:
        return lemma
    if shape in ACRONYMS and (pos != Pos.ADJ or lemma.endswith("-")):
        return _acronym_lemma(word, lemma, flags)
    possessive = pos == Pos.ADJ and len(lemma) > 3 and lemma.endswith(POSSESSIVE_SUFFIXES)
    common = word[1:].islower() and not (pos in _NAME_LIKE or possessive)
    return lemma.lower() if common or pos not in OPEN_CLASSES else lemma


def _acronym_lemma(word: str, edited: str, flags: int) -> str:
    """`HDZ-a`, `INE` and `iPhonea` have a case ending, but `SPI` and `LoRa` only seem to."""
    head, _, ending = word.rpartition("-")
    if (head and ending.lower() in _ACRONYM_ENDINGS) or edited.endswith("-"):
        return head
    if word.isupper():
        return edited.upper() if declines_as_a_name(flags) else word
    inflects = edited != word and ends_like_a_word(spell(code_points(word))[0], 0, len(word))
    return edited if inflects else word


@inner
def ends_like_a_word(chars: Ints, start: int, end: int) -> bool:
    """Whether an acronym ends in three small letters, and so inflects as any word does."""
    small = end - start > 3
    for position in range(end - 3, end if small else 0):
        small &= chars[position] == Char.LOWER
    return bool(small)


@inner
def declines_as_a_name(flags: int) -> bool:
    """Whether an acronym takes endings with no hyphen, as `INA` does in `INE`."""
    return flags & LexemeFlags.NAME.value != 0 and flags & LexemeFlags.NEUT.value == 0


def apply_edit(word: str, edit: Edit) -> str:
    head, number = split_number(word)
    stem = head[edit.front : len(head) - edit.strip]
    lemma = stem + edit.add + number
    return lemma.capitalize() if not stem and word.istitle() else lemma


def split_number(word: str) -> tuple[str, str]:
    """The part of a word that inflects, and the rest; see `inflection_end`."""
    end = inflection_end(code_points(word), 0, len(word)) if word[-1:].isdecimal() else len(word)
    return word[:end], word[end:]


@kernel
def inflection_end(letters: Ints, start: int, end: int) -> int:
    """Where a word takes its case ending: before a hyphenated number (`covida-19`), or last."""
    digits = end
    while digits > start and _ZERO <= letters[digits - 1] <= _NINE:
        digits -= 1
    return digits - 1 if start + 1 < digits < end and letters[digits - 1] == _HYPHEN else end
